#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>

namespace shadetrim {

constexpr size_t maxKeywords = 256;

/// The keywords that are on in a variant: bit i stands for keyword i of the pass.
struct Key {
  std::array<uint64_t, maxKeywords / 64> words{};

  bool has(size_t keyword) const { return (words[keyword / 64] >> (keyword % 64) & 1) != 0; }
  void set(size_t keyword, bool on = true) {
    const uint64_t bit = uint64_t{1} << (keyword % 64);
    words[keyword / 64] = on ? words[keyword / 64] | bit : words[keyword / 64] & ~bit;
  }
  bool empty() const { return *this == Key{}; }

  Key operator&(Key other) const {
    for (size_t i = 0; i < words.size(); ++i) other.words[i] &= words[i];
    return other;
  }
  Key operator|(Key other) const {
    for (size_t i = 0; i < words.size(); ++i) other.words[i] |= words[i];
    return other;
  }
  Key operator~() const {
    Key inverse;
    for (size_t i = 0; i < words.size(); ++i) inverse.words[i] = ~words[i];
    return inverse;
  }

  auto operator<=>(const Key&) const = default;
};

}  // namespace shadetrim
