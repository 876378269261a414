#include "compiler/variants/ranking.h"

#include <algorithm>

namespace shadetrim {

std::vector<KeywordSaving> rankKeywords(std::span<const Keyword> keywords, const KeptSet& set) {
  const Count total = countOf(set);
  const std::vector<Count> withOn = countsWithKeywordOn(set);
  std::vector<KeywordSaving> ranking;
  for (size_t i = 0; i < keywords.size(); ++i) {
    if (withOn[i] != Count{} && withOn[i] != total)
      ranking.push_back({keywords[i].name, withOn[i], total - withOn[i]});
  }
  std::stable_sort(ranking.begin(), ranking.end(),
                   [](const KeywordSaving& a, const KeywordSaving& b) { return a.best() > b.best(); });
  return ranking;
}

}  // namespace shadetrim
