#include "runtime/pack/kept_set.h"

#include <algorithm>
#include <span>
#include <unordered_map>

namespace shadetrim {
namespace {

uint32_t levelOf(const KeptSet& set, uint32_t node) {
  return node <= KeptSet::kept ? set.keywordCount : set.nodes[node].keyword;
}

uint32_t follow(const KeptSet& set, uint32_t node, uint32_t keyword, bool on) {
  if (levelOf(set, node) != keyword) return node;
  return on ? set.nodes[node].on : set.nodes[node].off;
}

class SetBuilder {
 public:
  explicit SetBuilder(KeptSet& set) : set_(set) {}

  uint32_t build(std::span<Key> keys, uint32_t keyword) {
    if (keys.empty()) return KeptSet::dropped;
    if (keyword == set_.keywordCount) return KeptSet::kept;
    const auto firstOn =
        std::partition(keys.begin(), keys.end(), [&](const Key& key) { return !key.has(keyword); });
    const uint32_t off = build({keys.begin(), firstOn}, keyword + 1);
    const uint32_t on = build({firstOn, keys.end()}, keyword + 1);
    return off == on ? off : nodeFor({keyword, off, on});
  }

 private:
  // Nodes are listed under their later child. That is mostly one just made, with no parent to compare yet.
  uint32_t nodeFor(const KeptSet::Node& wanted) {
    const uint32_t child = std::max(wanted.off, wanted.on);
    const auto made = static_cast<uint32_t>(set_.nodes.size());
    uint32_t& first = firstParents_[child];
    if (first != KeptSet::dropped) {
      const KeptSet::Node& node = set_.nodes[first];
      if (node.keyword == wanted.keyword && node.off == wanted.off && node.on == wanted.on) return first;
      const uint64_t children = uint64_t{wanted.off} << 32 | wanted.on;
      const auto [entry, isNew] = otherParents_[wanted.keyword].try_emplace(children, made);
      if (!isNew) return entry->second;
    } else {
      first = made;
    }
    set_.nodes.push_back(wanted);
    firstParents_.push_back(KeptSet::dropped);
    return made;
  }

  KeptSet& set_;
  std::vector<uint32_t> firstParents_ = std::vector<uint32_t>(set_.nodes.size());
  std::vector<std::unordered_map<uint64_t, uint32_t>> otherParents_{set_.keywordCount};  // by keyword
};

// Walks all the nodes that a masked prefix leads to at once, so each masked key is visited once.
struct MaskedWalk {
  const KeptSet& set;
  const Key& mask;
  const std::function<bool(const Key&)>& visit;
  std::vector<std::vector<uint32_t>> frontiers = std::vector<std::vector<uint32_t>>(set.keywordCount + 1);
  Key key{};

  bool descend(uint32_t keyword) {
    if (frontiers[keyword].empty()) return true;
    if (keyword == set.keywordCount) return visit(key);
    if (!mask.has(keyword)) return advance(keyword, true, true);
    key.set(keyword, false);
    if (!advance(keyword, true, false)) return false;
    key.set(keyword, true);
    return advance(keyword, false, true);
  }

  bool advance(uint32_t keyword, bool takeOff, bool takeOn) {
    std::vector<uint32_t>& next = frontiers[keyword + 1];
    next.clear();
    for (const uint32_t node : frontiers[keyword]) {
      if (takeOff) next.push_back(follow(set, node, keyword, false));
      if (takeOn) next.push_back(follow(set, node, keyword, true));
    }
    std::erase(next, KeptSet::dropped);
    if (next.size() > 1) {
      std::ranges::sort(next);
      next.erase(std::unique(next.begin(), next.end()), next.end());
    }
    return descend(keyword + 1);
  }
};

uint64_t doubledTimes(uint64_t count, uint32_t times) {
  if (count == 0) return 0;
  return times >= 64 || count > UINT64_MAX >> times ? UINT64_MAX : count << times;
}

}  // namespace

KeptSet KeptSet::fromKeys(uint32_t keywordCount, std::vector<Key> keys) {
  KeptSet set{.keywordCount = keywordCount};
  set.root = SetBuilder(set).build(keys, 0);
  return set;
}

bool KeptSet::contains(const Key& key) const {
  uint32_t node = root;
  while (node > kept) node = key.has(nodes[node].keyword) ? nodes[node].on : nodes[node].off;
  return node == kept;
}

uint64_t KeptSet::size() const {
  std::vector<uint64_t> counts(nodes.size());
  counts[kept] = 1;
  const auto countFrom = [&](uint32_t node, uint32_t level) {
    return doubledTimes(counts[node], levelOf(*this, node) - level);
  };
  for (size_t i = kept + 1; i < nodes.size(); ++i) {
    const uint64_t off = countFrom(nodes[i].off, nodes[i].keyword + 1);
    counts[i] = off + std::min(countFrom(nodes[i].on, nodes[i].keyword + 1), UINT64_MAX - off);
  }
  return countFrom(root, 0);
}

void KeptSet::forEach(const std::function<bool(const Key&)>& visit) const {
  forEachMasked(~Key{}, visit);
}

void KeptSet::forEachMasked(const Key& mask, const std::function<bool(const Key&)>& visit) const {
  if (root == dropped) return;
  MaskedWalk walk{*this, mask, visit};
  walk.frontiers[0] = {root};
  walk.descend(0);
}

Key KeptSet::keywordsEver(bool on) const {
  std::vector<Key> below(nodes.size());
  const auto keywordsFrom = [&](uint32_t node, uint32_t level) {
    Key keywords = below[node];
    for (; node != dropped && level < levelOf(*this, node); ++level) keywords.set(level);
    return keywords;
  };
  for (size_t i = kept + 1; i < nodes.size(); ++i) {
    const Node& node = nodes[i];
    below[i] = keywordsFrom(node.off, node.keyword + 1) | keywordsFrom(node.on, node.keyword + 1);
    below[i].set(node.keyword, (on ? node.on : node.off) != dropped);
  }
  return keywordsFrom(root, 0);
}

bool KeptSet::isWellFormed() const {
  if (keywordCount > maxKeywords || nodes.size() < 2 || root >= nodes.size()) return false;
  for (size_t i = kept + 1; i < nodes.size(); ++i) {
    const Node& node = nodes[i];
    if (node.off >= i || node.on >= i || node.off == node.on) return false;
    if (node.keyword >= std::min(levelOf(*this, node.off), levelOf(*this, node.on))) return false;
  }
  return true;
}

}  // namespace shadetrim
