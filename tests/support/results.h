#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <stdexcept>

#include "shadetrim/result.h"
#include "tests/support/paths.h"

namespace shadetrim::test {

using testing::HasSubstr;

/// The value; a failure ends the test with its diagnostics.
template <class T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(result.failure().message());
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

/// The diagnostics of a result that should have failed.
template <class T>
std::string errorOf(const Result<T>& result) {
  return result ? "(it succeeded)" : result.failure().message();
}

}  // namespace shadetrim::test

#define SKIP_WITHOUT_CORPUS() \
  if (shadetrim::test::corpusPath().empty()) GTEST_SKIP() << "SHADETRIM_CORPUS is not set"
