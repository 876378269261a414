#include "tests/support/gpu.h"
#include "tests/support/results.h"
#include "tests/support/skip.h"

namespace shadetrim::test {

const gpu::Device& device() {
  skipWithoutDevice();
  // Never closed: at exit the validation layers may be gone before it.
  static const auto* const shared = new gpu::Device(must(gpu::openDevice()));
  return *shared;
}

}  // namespace shadetrim::test
