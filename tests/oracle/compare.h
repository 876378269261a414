#pragma once

#include <json/value.h>

#include <span>
#include <vector>

#include "shadetrim/result.h"

namespace shadetrim::oracle {

/// The numbers of a number, a Boolean or nested arrays, in order.
std::vector<double> flatten(const Json::Value& value);

/// Passes if |got - expected| <= abs + rel * |expected| for each expected number. `got` may hold more.
Result<> compareNumbers(std::span<const float> got, const Json::Value& expected,
                        const Json::Value& tolerance);

}  // namespace shadetrim::oracle
