#pragma once

#include <concepts>
#include <type_traits>

namespace shadetrim {

template <std::unsigned_integral Number>
constexpr Number roundUp(Number value, std::type_identity_t<Number> multiple) {
  return (value + multiple - 1) / multiple * multiple;
}

}  // namespace shadetrim
