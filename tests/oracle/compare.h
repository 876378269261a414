#pragma once

#include <json/value.h>

#include <span>
#include <vector>

#include "base/error.h"

namespace shadetrim::oracle {

/// A vector with a field of the wrong type or name fails alone.
template <class Work>
auto catchingMalformed(const Work& work) -> decltype(work()) {
  try {
    return work();
  } catch (const std::exception& error) {
    return fail({}, "the vector is malformed: {}", error.what());
  }
}

/// The numbers of a number, a Boolean or nested arrays, in order. "NaN" and "Infinity" are numbers too.
std::vector<double> flatten(const Json::Value& value);

/// Passes if |got - expected| <= abs + rel * |expected| for each expected number. `got` may hold more.
Result<> compareNumbers(std::span<const float> got, const Json::Value& expected,
                        const Json::Value& tolerance);

}  // namespace shadetrim::oracle
