#include "tests/support/skip.h"

#include <gtest/gtest.h>

#include <cstdlib>

namespace shadetrim::test {

void skipTest(const std::string& reason) {
  [&] { GTEST_SKIP() << reason; }();
  // GoogleTest takes this exception for an outcome that it has been told of.
  throw testing::AssertionException({testing::TestPartResult::kSkip, __FILE__, __LINE__, reason.c_str()});
}

void skipWithoutDevice() {
  const char* device = std::getenv("SHADETRIM_DEVICE");
  if (device && std::string(device) == "none") skipTest("it draws, and SHADETRIM_DEVICE is none");
}

}  // namespace shadetrim::test
