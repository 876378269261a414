#include "compiler/variants/counting.h"

#include <boost/multiprecision/cpp_int.hpp>
#include <random>
#include <set>

#include "base/text.h"

namespace shadetrim {
namespace {

// Room for 2^256 variants in each of 2^64 passes.
using Wide = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<
    320, 320, boost::multiprecision::unsigned_magnitude, boost::multiprecision::unchecked, void>>;

Wide toWide(const Count& count) {
  return Wide(count.digits.c_str());
}

// The number of ways from each node to the terminal `kept`.
class PathCounts {
 public:
  explicit PathCounts(const KeptSet& set) : set_(set), below_(set.nodes.size()) {
    below_[KeptSet::kept] = 1;
    for (size_t i = KeptSet::kept + 1; i < set.nodes.size(); ++i) {
      const KeptSet::Node& node = set.nodes[i];
      below_[i] = from(node.off, node.keyword + 1) + from(node.on, node.keyword + 1);
    }
  }

  uint32_t level(uint32_t node) const {
    return node <= KeptSet::kept ? set_.keywordCount : set_.nodes[node].keyword;
  }
  /// Over the keywords from `first` on; each that is skipped on the way to the node doubles the count.
  Wide from(uint32_t node, uint32_t first) const { return below_[node] << (level(node) - first); }
  Wide total() const { return from(set_.root, 0); }

  Key keyAt(Wide rank) const {
    Key key;
    uint32_t node = set_.root;
    for (uint32_t keyword = 0; keyword < set_.keywordCount; ++keyword) {
      const KeptSet::Node next =
          level(node) == keyword ? set_.nodes[node] : KeptSet::Node{keyword, node, node};
      const Wide withOff = from(next.off, keyword + 1);
      const bool on = rank >= withOff;
      if (on) rank -= withOff;
      key.set(keyword, on);
      node = on ? next.on : next.off;
    }
    return key;
  }

 private:
  const KeptSet& set_;
  std::vector<Wide> below_;
};

// By rejection, which gives the same numbers with every standard library.
Wide drawUpTo(const Wide& most, std::mt19937_64& random) {
  if (most == 0) return most;
  const size_t bits = msb(most) + 1;
  const Wide mask = (Wide(1) << bits) - 1;
  while (true) {
    Wide drawn;
    for (size_t filled = 0; filled < bits; filled += 64) drawn = drawn << 64 | random();
    drawn &= mask;
    if (drawn <= most) return drawn;
  }
}

}  // namespace

std::string Count::grouped() const {
  return groupDigits(digits);
}

double Count::approximately() const {
  return *parseNumber(digits);
}

Count Count::operator+(const Count& other) const {
  return {(toWide(*this) + toWide(other)).str()};
}

Count Count::operator-(const Count& other) const {
  return *this < other ? Count{} : Count{(toWide(*this) - toWide(other)).str()};
}

std::strong_ordering Count::operator<=>(const Count& other) const {
  return digits.size() == other.digits.size() ? digits <=> other.digits
                                              : digits.size() <=> other.digits.size();
}

Count countOf(const KeptSet& set) {
  return {PathCounts(set).total().str()};
}

// One sweep from the root: an edge carries (ways to reach it) x (ways to go on) keys, and half of those have
// each keyword that it skips.
std::vector<Count> countsWithKeywordOn(const KeptSet& set) {
  const PathCounts paths(set);
  std::vector<Wide> reaching(set.nodes.size());
  std::vector<Wide> tested(set.keywordCount);
  std::vector<Wide> skipsBegun(set.keywordCount + 1);
  std::vector<Wide> skipsEnded(set.keywordCount + 1);
  const auto followEdge = [&](const Wide& ways, uint32_t first, uint32_t node) {
    Wide keys = ways * paths.from(node, first);
    reaching[node] += ways << (paths.level(node) - first);
    skipsBegun[first] += keys >> 1;
    skipsEnded[paths.level(node)] += keys >> 1;
    return keys;
  };
  followEdge(1, 0, set.root);
  for (size_t i = set.nodes.size() - 1; i > KeptSet::kept; --i) {
    const KeptSet::Node& node = set.nodes[i];
    followEdge(reaching[i], node.keyword + 1, node.off);
    tested[node.keyword] += followEdge(reaching[i], node.keyword + 1, node.on);
  }
  std::vector<Count> counts;
  Wide skipping;
  for (uint32_t keyword = 0; keyword < set.keywordCount; ++keyword) {
    skipping = skipping + skipsBegun[keyword] - skipsEnded[keyword];
    counts.push_back({(tested[keyword] + skipping).str()});
  }
  return counts;
}

// Floyd's sampling (Bentley 1987) draws once for each key that it returns.
std::vector<Key> sampleKeys(const KeptSet& set, uint64_t wanted, uint64_t seed) {
  const PathCounts paths(set);
  const Wide total = paths.total();
  std::mt19937_64 random(seed);
  std::set<Wide> ranks;
  for (Wide last = total > wanted ? total - wanted : Wide(0); last < total; ++last) {
    if (!ranks.insert(drawUpTo(last, random)).second) ranks.insert(last);
  }
  std::vector<Key> keys;
  keys.reserve(ranks.size());
  for (const Wide& rank : ranks) keys.push_back(paths.keyAt(rank));
  return keys;
}

}  // namespace shadetrim
