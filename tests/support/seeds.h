#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

#include "base/text.h"

namespace shadetrim::test {

/// The first seed of a property test, and the one after its last. SHADETRIM_SEEDS="FIRST COUNT" runs others.
inline std::pair<uint32_t, uint32_t> seedRange(uint32_t first, uint32_t count) {
  const char* chosen = std::getenv("SHADETRIM_SEEDS");
  const std::vector<std::string> words = splitWords(chosen ? chosen : "");
  if (words.size() == 2) return {std::stoul(words[0]), std::stoul(words[0]) + std::stoul(words[1])};
  return {first, first + count};
}

}  // namespace shadetrim::test
