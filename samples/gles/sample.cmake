set(shaders ${PROJECT_BINARY_DIR}/samples/gles)
add_custom_command(OUTPUT ${shaders}/clay/clay.h
  COMMAND shadetrim compile ${CMAKE_CURRENT_LIST_DIR}/clay.xml -o ${shaders} --profile mobile --no-cache
          --pass ForwardLit --pass ShadowCaster --variant "REAL_IS_HALF _MAIN_LIGHT_SHADOWS _SHADOWS_SOFT"
          --target essl,header,pack
  COMMAND ${CMAKE_COMMAND} -E touch ${shaders}/clay/clay.h
  DEPENDS shadetrim ${CMAKE_CURRENT_LIST_DIR}/clay.xml VERBATIM)

shadetrim_program(sample-gles FOLDERS samples/gles
  LINK shadetrim::lighting PkgConfig::jsoncpp PkgConfig::egl PkgConfig::gles)
target_sources(sample-gles PRIVATE ${shaders}/clay/clay.h)
target_include_directories(sample-gles SYSTEM PRIVATE ${shaders})
add_dependencies(test-samples sample-gles)
