#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace shadetrim {

/// 128 bits of XXH3: enough to stand for the content.
struct Hash {
  uint64_t high = 0;
  uint64_t low = 0;

  auto operator<=>(const Hash&) const = default;
  std::string hex() const;
};

Hash hashOf(std::string_view bytes);

inline std::string_view bytesOf(std::span<const uint32_t> words) {
  return {reinterpret_cast<const char*>(words.data()), words.size_bytes()};
}

}  // namespace shadetrim
