# shadetrim_add_pack(<target> INPUT <file> OUTPUT_DIR <folder> [PROFILE <name or file>] [TARGETS <target>...]
#                    [OPTIONS <more arguments of `shadetrim compile`>...])
#
# Compiles one graph or shader into <folder>/<stem>/ before <target> is built, and again whenever it, an include
# or a sub-graph changes. If there is no such target, one is made. TARGETS is `pack` unless given.
function(shadetrim_add_pack target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "INPUT;OUTPUT_DIR;PROFILE" "TARGETS;OPTIONS")
  if(NOT arg_INPUT OR NOT arg_OUTPUT_DIR OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: shadetrim_add_pack(<target> INPUT <file> OUTPUT_DIR <folder> [PROFILE <profile>])")
  endif()
  cmake_path(ABSOLUTE_PATH arg_INPUT NORMALIZE)
  cmake_path(ABSOLUTE_PATH arg_OUTPUT_DIR BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} NORMALIZE)
  cmake_path(GET arg_INPUT STEM LAST_ONLY stem)
  if(NOT arg_TARGETS)
    set(arg_TARGETS pack)
  endif()
  list(JOIN arg_TARGETS "," targets)
  if(arg_PROFILE)
    list(APPEND arg_OPTIONS --profile ${arg_PROFILE})
  endif()

  set(manifest ${arg_OUTPUT_DIR}/${stem}/manifest.json)
  string(MD5 id ${manifest})
  set(depfile ${CMAKE_CURRENT_BINARY_DIR}/shadetrim-${id}.d)
  # Named, so that what includes the header is compiled again in the same build.
  set(header)
  if("header" IN_LIST arg_TARGETS)
    set(header ${arg_OUTPUT_DIR}/${stem}/${stem}.h)
  endif()
  # An unchanged manifest is not rewritten, and Make would take it for out of date ever after.
  add_custom_command(OUTPUT ${manifest}
    BYPRODUCTS ${header}
    COMMAND shadetrim::shadetrim compile ${arg_INPUT} -o ${arg_OUTPUT_DIR} --target ${targets} --depfile ${depfile}
            ${arg_OPTIONS}
    COMMAND ${CMAKE_COMMAND} -E touch_nocreate ${manifest}
    DEPENDS ${arg_INPUT} shadetrim::shadetrim
    DEPFILE ${depfile}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Compiling the variants of ${stem}" VERBATIM)
  if(TARGET ${target})
    add_custom_target(${target}-pack-${id} DEPENDS ${manifest})
    add_dependencies(${target} ${target}-pack-${id})
  else()
    add_custom_target(${target} ALL DEPENDS ${manifest})
  endif()
endfunction()
