# Debian 12's dtl 1.20 assigns to a member in a const function, which Clang 19 refuses. The build takes a copy
# of its headers without that `const`.
find_path(DTL_FOLDER dtl.hpp PATH_SUFFIXES dtl REQUIRED)
file(GLOB dtl_headers RELATIVE ${DTL_FOLDER} ${DTL_FOLDER}/*.hpp)
foreach(header IN LISTS dtl_headers)
  file(READ ${DTL_FOLDER}/${header} dtl_text)
  string(REPLACE "enableTrivial () const" "enableTrivial ()" dtl_text "${dtl_text}")
  file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/dtl-headers/dtl/${header} CONTENT "${dtl_text}")
endforeach()
string(STRIP "${CMAKE_INCLUDE_SYSTEM_FLAG_CXX}" system_include_flag)
set_source_files_properties(${PROJECT_SOURCE_DIR}/compiler/hlsl/trim/diff.cpp
  PROPERTIES COMPILE_OPTIONS ${system_include_flag}${PROJECT_BINARY_DIR}/dtl-headers)
