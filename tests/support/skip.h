#pragma once

#include <string>

// GTEST_SKIP only returns from the function that holds it. These end the test from any depth.
namespace shadetrim::test {

[[noreturn]] void skipTest(const std::string& reason);
/// Skips if SHADETRIM_DEVICE is `none`. A device that is merely missing is a failure.
void skipWithoutDevice();

}  // namespace shadetrim::test
