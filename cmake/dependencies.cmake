find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(tinyxml2 REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(TBB REQUIRED)
find_package(Vulkan REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(jsoncpp REQUIRED IMPORTED_TARGET jsoncpp)

# Debian's libshaderc.so holds half of another glslang and crashes beside the real one.
pkg_check_modules(shaderc REQUIRED IMPORTED_TARGET shaderc_combined)
find_package(SPIRV-Tools REQUIRED)
find_package(SPIRV-Tools-opt REQUIRED)
find_package(glslang REQUIRED)
set(SHADETRIM_FRONTEND_LIBRARIES
    PkgConfig::shaderc glslang::SPIRV glslang::glslang glslang::glslang-default-resource-limits SPIRV-Tools-opt)

# The other SPIRV-Cross packages need the core one found first.
foreach(part core glsl hlsl msl)
  find_package(spirv_cross_${part} REQUIRED)
endforeach()

pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(glfw REQUIRED IMPORTED_TARGET glfw3)
pkg_check_modules(egl REQUIRED IMPORTED_TARGET egl)
pkg_check_modules(gles REQUIRED IMPORTED_TARGET glesv2)
find_library(TINYGLTF_LIBRARY tinygltf REQUIRED)
# libimgui.a holds the GLFW and Vulkan back ends, so what they need comes after it.
set(SHADETRIM_PREVIEW_LIBRARIES
    ${TINYGLTF_LIBRARY} PkgConfig::imgui PkgConfig::stb PkgConfig::glfw PkgConfig::egl PkgConfig::gles
    Vulkan::Vulkan)
