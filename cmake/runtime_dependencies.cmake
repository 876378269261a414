# What the runtime links. The installed package includes this file too.
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(Vulkan REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
