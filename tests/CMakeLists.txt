find_package(GTest REQUIRED)
include(GoogleTest)

if(WIN32)
  set(system windows)
else()
  set(system posix)
endif()
shadetrim_library(test_support FILES tests/support/*.cpp tests/support/system/*_${system}.cpp
  LINK shadetrim_preview GTest::gmock GTest::gtest_main)
set_property(SOURCE support/paths.cpp PROPERTY COMPILE_DEFINITIONS
  SHADETRIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SHADETRIM_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
  SHADETRIM_PROGRAM_SUFFIX="${CMAKE_EXECUTABLE_SUFFIX}")

# Test code itself is never hot, and optimizing GoogleTest's macros is slow.
target_compile_options(shadetrim_test_support PUBLIC -O0)

# One program for each folder that holds tests: tests/compiler/graph gives test-compiler-graph.
file(GLOB_RECURSE test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(TRANSFORM test_files REPLACE "/[^/]*$" "" OUTPUT_VARIABLE test_folders)
list(REMOVE_DUPLICATES test_folders)
if(WIN32)
  list(FILTER test_folders EXCLUDE REGEX "^(library|preview|runtime/vulkan|samples)")  # nearly all of these draw
endif()
foreach(folder IN LISTS test_folders)
  string(REPLACE "/" "-" name test-${folder})
  shadetrim_program(${name} FILES tests/${folder}/*.cpp LINK shadetrim_test_support)
  add_dependencies(${name} shadetrim)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 900)
endforeach()

if(WIN32)
  return()
endif()

shadetrim_program(shadetrim-oracle FOLDERS tests/oracle LINK shadetrim_test_support)

# One program for each folder of benchmarks: tests/bench/compile gives bench-compile.
find_package(benchmark REQUIRED)
file(GLOB bench_mains CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/bench bench/*/main.cpp)
list(TRANSFORM bench_mains REPLACE "/main.cpp$" "" OUTPUT_VARIABLE bench_folders)
foreach(folder IN LISTS bench_folders)
  shadetrim_program(bench-${folder} FOLDERS tests/bench/${folder} LINK shadetrim_test_support benchmark::benchmark)
  add_dependencies(bench-${folder} shadetrim)
endforeach()

# Without libFuzzer it is only compiled, so that it keeps up with the readers.
add_library(fuzz_readers OBJECT)
shadetrim_sources(fuzz_readers FOLDERS tests/fuzz LINK shadetrim_compiler)
if(SHADETRIM_FUZZ)
  foreach(library base formats pack compiler)
    target_compile_options(shadetrim_${library} PRIVATE -fsanitize=fuzzer-no-link)
  endforeach()
  add_executable(shadetrim-fuzz)
  target_link_libraries(shadetrim-fuzz PRIVATE fuzz_readers -fsanitize=fuzzer)
endif()
