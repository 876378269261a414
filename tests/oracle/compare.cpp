#include "tests/oracle/compare.h"

#include <cmath>

#include "base/error.h"

namespace shadetrim::oracle {

std::vector<double> flatten(const Json::Value& value) {
  if (value == "NaN" || value == "Infinity" || value == "-Infinity") return {std::stod(value.asString())};
  if (!value.isArray()) return {value.asDouble()};
  std::vector<double> numbers;
  for (const Json::Value& element : value) {
    const std::vector<double> inner = flatten(element);
    numbers.insert(numbers.end(), inner.begin(), inner.end());
  }
  return numbers;
}

Result<> compareNumbers(std::span<const float> got, const Json::Value& expected,
                        const Json::Value& tolerance) {
  const std::vector<double> wanted = flatten(expected);
  if (expected.isNull() || wanted.empty()) return fail({}, "no value is expected");
  if (wanted.size() > got.size()) return fail({}, "expected {} numbers, got {}", wanted.size(), got.size());
  for (size_t i = 0; i < wanted.size(); ++i) {
    const double allowed = tolerance["abs"].asDouble() + tolerance["rel"].asDouble() * std::abs(wanted[i]);
    if (std::isnan(got[i]) || std::abs(got[i] - wanted[i]) > allowed)
      return fail({}, "component {} is {}, expected {} within {:.2g}", i, got[i], wanted[i], allowed);
  }
  return {};
}

}  // namespace shadetrim::oracle
