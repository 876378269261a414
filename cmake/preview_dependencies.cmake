# What drawing and the viewer link.
find_package(Vulkan REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(tiff REQUIRED IMPORTED_TARGET libtiff-4>=4.5)
pkg_check_modules(exr REQUIRED IMPORTED_TARGET OpenEXR>=3.1)
# Its -pthread would otherwise reach every file that is compiled, and our code needs none.
set_property(TARGET PkgConfig::exr PROPERTY INTERFACE_COMPILE_OPTIONS)
pkg_check_modules(glfw REQUIRED IMPORTED_TARGET glfw3)
find_library(TINYGLTF_LIBRARY tinygltf REQUIRED)
# libimgui.a holds the GLFW and Vulkan back ends, so what they need comes after it.
set(SHADETRIM_PREVIEW_LIBRARIES
    ${TINYGLTF_LIBRARY} PkgConfig::imgui PkgConfig::stb PkgConfig::glfw PkgConfig::tiff PkgConfig::exr Vulkan::Vulkan)

if(WIN32 OR APPLE)
  add_library(shadetrim_without_egl INTERFACE)
  target_compile_definitions(shadetrim_without_egl INTERFACE SHADETRIM_WITHOUT_EGL)
  list(APPEND SHADETRIM_PREVIEW_LIBRARIES shadetrim_without_egl)
  set_source_files_properties(${PROJECT_SOURCE_DIR}/preview/gl/gl_link.cpp PROPERTIES HEADER_FILE_ONLY ON)
else()
  pkg_check_modules(egl REQUIRED IMPORTED_TARGET egl)
  pkg_check_modules(gles REQUIRED IMPORTED_TARGET glesv2)
  list(APPEND SHADETRIM_PREVIEW_LIBRARIES PkgConfig::egl PkgConfig::gles)
endif()
