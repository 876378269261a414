#include "compiler/variants/ranking.h"

#include <algorithm>

namespace shadetrim {

std::vector<KeywordCost> rankKeywords(std::span<const Keyword> keywords, const KeptSet& set) {
  const Count total = countOf(set);
  const std::vector<Count> withOn = countsWithKeywordOn(set);
  std::vector<KeywordCost> ranking;
  for (size_t i = 0; i < keywords.size(); ++i) {
    if (withOn[i] != Count{} && withOn[i] != total)
      ranking.push_back({keywords[i].name, withOn[i], total - withOn[i]});
  }
  sortByCost(ranking);
  return ranking;
}

// Fixing a rare keyword on would save most, but nobody wants it in every variant.
void sortByCost(std::vector<KeywordCost>& ranking) {
  std::stable_sort(ranking.begin(), ranking.end(), [](const KeywordCost& a, const KeywordCost& b) {
    return a.savedIfOff == b.savedIfOff ? a.instructions > b.instructions : a.savedIfOff > b.savedIfOff;
  });
}

}  // namespace shadetrim
