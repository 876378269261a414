#include "compiler/variants/covering.h"

#include <algorithm>

namespace shadetrim {
namespace {

// Greedy, one key at a time, as in AETG (Cohen, Dalal, Fredman and Patton 1997).
class PairCover {
 public:
  explicit PairCover(const KeptSet& set)
      : set_(set), covered_(size_t{4} * set.keywordCount * set.keywordCount) {
    const Key varies = set.keywordsEver(true) & set.keywordsEver(false);
    for (uint32_t keyword = 0; keyword < set.keywordCount; ++keyword) {
      if (varies.has(keyword)) varying_.push_back(keyword);
    }
  }

  std::vector<Key> cover() {
    std::vector<Key> keys;
    for (size_t i = 0; i < varying_.size(); ++i) {
      for (size_t j = i; j < varying_.size(); ++j) {
        for (int values = 0; values < 4; ++values)
          coverPair(varying_[i], values & 1, varying_[j], values & 2, keys);
      }
    }
    if (const auto only = nearestKey(set_, {}, {}); only && keys.empty()) keys.push_back(*only);
    return keys;
  }

 private:
  size_t slot(uint32_t a, bool aOn, uint32_t b, bool bOn) const {
    return (size_t{2} * a + aOn) * 2 * set_.keywordCount + size_t{2} * b + bOn;
  }

  // Pairs with keywords that are still open count half: they may or may not come about.
  int gain(uint32_t keyword, bool on, const Key& key, const Key& fixed) const {
    int total = 0;
    for (const uint32_t other : varying_) {
      if (other == keyword) continue;
      const int withOff = !covered_[slot(keyword, on, other, false)];
      const int withOn = !covered_[slot(keyword, on, other, true)];
      total += fixed.has(other) ? 2 * (key.has(other) ? withOn : withOff) : withOff + withOn;
    }
    return total;
  }

  void coverPair(uint32_t a, bool aOn, uint32_t b, bool bOn, std::vector<Key>& keys) {
    if (covered_[slot(a, aOn, b, bOn)] || (a == b && aOn != bOn)) return;
    Key key;
    Key fixed;
    key.set(a, aOn);
    key.set(b, bOn);
    fixed.set(a);
    fixed.set(b);
    if (!nearestKey(set_, key, fixed)) return;
    for (const uint32_t keyword : varying_) {
      if (fixed.has(keyword)) continue;
      key.set(keyword, gain(keyword, true, key, fixed) > gain(keyword, false, key, fixed));
      fixed.set(keyword);
      if (!nearestKey(set_, key, fixed)) key.set(keyword, !key.has(keyword));
    }
    key = *nearestKey(set_, key, fixed);
    for (const uint32_t first : varying_) {
      for (const uint32_t second : varying_)
        covered_[slot(first, key.has(first), second, key.has(second))] = true;
    }
    keys.push_back(key);
  }

  const KeptSet& set_;
  std::vector<uint32_t> varying_;
  std::vector<bool> covered_;
};

}  // namespace

std::vector<Key> coverAllPairs(const KeptSet& set) {
  return PairCover(set).cover();
}

std::optional<Key> nearestKey(const KeptSet& set, const Key& wanted, const Key& fixed) {
  constexpr uint32_t unreachable = maxKeywords + 1;
  std::vector<uint32_t> changes(set.nodes.size(), unreachable);
  changes[KeptSet::kept] = 0;
  const auto changesIf = [&](const KeptSet::Node& node, bool on) {
    const uint32_t below = changes[on ? node.on : node.off];
    if (on == wanted.has(node.keyword)) return below;
    return fixed.has(node.keyword) ? unreachable : std::min(below + 1, unreachable);
  };
  for (size_t i = KeptSet::kept + 1; i < set.nodes.size(); ++i)
    changes[i] = std::min(changesIf(set.nodes[i], false), changesIf(set.nodes[i], true));
  if (changes[set.root] == unreachable) return std::nullopt;
  Key key = wanted;
  for (uint32_t at = set.root; at != KeptSet::kept;) {
    const KeptSet::Node& node = set.nodes[at];
    const bool on = changesIf(node, true) < changesIf(node, false);
    key.set(node.keyword, on);
    at = on ? node.on : node.off;
  }
  return key;
}

}  // namespace shadetrim
