# find_package(shadetrim) gives the tool, shadetrim_add_pack() and all libraries. With `COMPONENTS runtime` it
# leaves out shadetrim::compiler, and so does not look for glslang or any other of its dependencies.
include(${CMAKE_CURRENT_LIST_DIR}/runtime_dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/runtime_targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/add_pack.cmake)

if(NOT shadetrim_FIND_COMPONENTS OR compiler IN_LIST shadetrim_FIND_COMPONENTS)
  include(${CMAKE_CURRENT_LIST_DIR}/compiler_dependencies.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/compiler_targets.cmake)
endif()
