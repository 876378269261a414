# A project of its own: copy this folder anywhere. It uses an installed shadetrim, or fetches one if
# SHADETRIM_GIT_URL is given.
cmake_minimum_required(VERSION 3.25)
project(shadetrim_sample LANGUAGES C CXX)

if(SHADETRIM_GIT_URL)
  set(SHADETRIM_GIT_TAG main CACHE STRING "The branch, tag or commit to fetch")
  include(FetchContent)
  FetchContent_Declare(shadetrim GIT_REPOSITORY ${SHADETRIM_GIT_URL} GIT_TAG ${SHADETRIM_GIT_TAG})
  FetchContent_MakeAvailable(shadetrim)
else()
  find_package(shadetrim REQUIRED)
endif()

# Writes shaders/triangle/triangle.pack.
shadetrim_add_pack(triangle_pack INPUT ${CMAKE_CURRENT_SOURCE_DIR}/triangle.hlsl
                   OUTPUT_DIR ${CMAKE_CURRENT_BINARY_DIR}/shaders)

add_executable(sample-vulkan main.cpp)
target_link_libraries(sample-vulkan PRIVATE shadetrim::vulkan shadetrim::lighting)
add_dependencies(sample-vulkan triangle_pack)
