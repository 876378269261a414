# Toolchain file for 64-bit Windows with Debian's MinGW-w64. WINDOWS_LIBRARIES in the environment names the
# folder into which cmake/windows/libraries has installed.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

# With --delayload a program starts on a machine that has no Vulkan. That takes LLVM's linker: the delayed imports
# of binutils 2.40 lose floating-point arguments. Debian's cross compiler ignores -fuse-ld, but reads a specs file.
set(CMAKE_AR llvm-ar-19)
set(CMAKE_RANLIB llvm-ranlib-19)
set(CMAKE_EXE_LINKER_FLAGS_INIT
    "-static -specs=${CMAKE_CURRENT_LIST_DIR}/lld.specs -fno-use-linker-plugin -Wl,--gc-sections,--delayload=vulkan-1.dll")

set(CMAKE_FIND_ROOT_PATH $ENV{WINDOWS_LIBRARIES} /usr/x86_64-w64-mingw32)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(PKG_CONFIG_ARGN --static)
set(ENV{PKG_CONFIG_LIBDIR} $ENV{WINDOWS_LIBRARIES}/lib/pkgconfig)
