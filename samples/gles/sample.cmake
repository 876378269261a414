set(shaders ${PROJECT_BINARY_DIR}/samples/gles)
shadetrim_program(sample-gles FOLDERS samples/gles
  LINK shadetrim::lighting PkgConfig::jsoncpp PkgConfig::egl PkgConfig::gles)
shadetrim_add_pack(sample-gles INPUT ${CMAKE_CURRENT_LIST_DIR}/clay.xml OUTPUT_DIR ${shaders} PROFILE mobile
  TARGETS essl header pack
  OPTIONS --no-cache --pass ForwardLit --pass ShadowCaster --variant "REAL_IS_HALF _MAIN_LIGHT_SHADOWS _SHADOWS_SOFT")
target_include_directories(sample-gles SYSTEM PRIVATE ${shaders})
add_dependencies(test-samples sample-gles)
