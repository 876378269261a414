#pragma once

#include <optional>
#include <span>

#include "compiler/variants/counting.h"
#include "shadetrim/reflection.h"

namespace shadetrim {

/// The variants that fixing one keyword would save.
struct KeywordCost {
  std::string keyword;
  Count savedIfOff;
  Count savedIfOn;
  std::optional<double> instructions;  // that switching it on adds to a variant, on average, where measured
};

/// The keywords that vary in the set, sorted by cost.
std::vector<KeywordCost> rankKeywords(std::span<const Keyword> keywords, const KeptSet& set);

/// Those that save most if fixed off come first, and among equals those that add most instructions.
void sortByCost(std::vector<KeywordCost>& ranking);

}  // namespace shadetrim
