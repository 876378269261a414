#include "compiler/variants/keyword_order.h"

#include <algorithm>
#include <numeric>

namespace shadetrim {
namespace {

constexpr int harmlessOpenRules = 12;

/// Which rules tie which sets together, as sets are placed one after another.
class RuleTies {
 public:
  RuleTies(const std::vector<KeywordSet>& sets, std::span<const Rule* const> rules)
      : rulesOfSet_(sets.size()) {
    std::map<std::string, size_t> setOfKeyword;
    for (size_t i = 0; i < sets.size(); ++i) {
      for (const std::string& entry : sets[i].entries) setOfKeyword.emplace(entry, i);
    }
    std::set<std::set<size_t>> ties;
    for (const Rule* rule : rules) {
      if (rule->kind != Rule::Kind::Condition && rule->kind != Rule::Kind::HowMany) continue;
      std::set<size_t> tied;
      for (const std::string& name : rule->keywordsNamed()) {
        if (const auto found = setOfKeyword.find(name); found != setOfKeyword.end())
          tied.insert(found->second);
      }
      if (tied.size() < 2 || !ties.insert(tied).second) continue;
      for (const size_t set : tied) rulesOfSet_[set].push_back(sizes_.size());
      sizes_.push_back(tied.size());
    }
    placed_.resize(sizes_.size());
  }

  /// The rules that the set would open, less those that it would close.
  int change(size_t set) const {
    int opened = 0;
    for (const size_t rule : rulesOfSet_[set])
      opened += (placed_[rule] == 0) - (placed_[rule] + 1 == sizes_[rule]);
    return opened;
  }

  void place(size_t set) {
    open_ += change(set);
    mostOpen_ = std::max(mostOpen_, open_);
    for (const size_t rule : rulesOfSet_[set]) ++placed_[rule];
  }

  int mostOpen() const { return mostOpen_; }

 private:
  std::vector<std::vector<size_t>> rulesOfSet_;
  std::vector<size_t> sizes_;
  std::vector<size_t> placed_;
  int open_ = 0;
  int mostOpen_ = 0;
};

}  // namespace

std::vector<KeywordSet> setsInGoodOrder(const std::vector<KeywordSet>& sets,
                                        std::span<const Rule* const> rules) {
  if (rules.size() <= harmlessOpenRules || sets.size() > maxKeywords) return sets;
  RuleTies greedy(sets, rules);
  RuleTies declared = greedy;
  for (size_t set = 0; set < sets.size(); ++set) declared.place(set);
  if (declared.mostOpen() <= harmlessOpenRules) return sets;

  std::vector<size_t> waiting(sets.size());
  std::iota(waiting.begin(), waiting.end(), size_t{0});
  std::vector<KeywordSet> ordered;
  while (!waiting.empty()) {
    const auto next = std::ranges::min_element(waiting, {}, [&](size_t set) { return greedy.change(set); });
    greedy.place(*next);
    ordered.push_back(sets[*next]);
    waiting.erase(next);
  }
  return greedy.mostOpen() < declared.mostOpen() ? ordered : sets;
}

}  // namespace shadetrim
