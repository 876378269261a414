// The build defines this where it links mimalloc.
#ifdef SHADETRIM_MIMALLOC
#include <mimalloc.h>

namespace shadetrim {
namespace {

// Faulting its memory in page by page is a sixth of a short run.
void askForLargePages(int, char**, char**) {
  mi_option_enable(mi_option_large_os_pages);
}

// The libraries allocate before `main` starts, and only this list runs before they do.
[[gnu::section(".preinit_array"), gnu::used]] constexpr auto beforeTheLibraries = &askForLargePages;

}  // namespace
}  // namespace shadetrim
#endif
