#include "runtime/pack/kept_set.h"

#include <random>
#include <set>

#include "tests/support/results.h"

namespace shadetrim::test {

TEST(KeptSet, HoldsExactlyTheKeysThatItWasMadeFrom) {
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    const uint32_t keywords = random() % 7;
    const auto keyOf = [](uint64_t bits) { return Key{{bits}}; };
    const Key mask = keyOf(random() % (1U << keywords));
    std::set<Key> keys;
    std::set<Key> masked;
    for (uint32_t count = random() % 40; count > 0; --count) keys.insert(keyOf(random() % (1U << keywords)));
    for (const Key& key : keys) masked.insert(key & mask);
    const KeptSet kept = KeptSet::fromKeys(keywords, {keys.begin(), keys.end()});

    std::multiset<Key> visited;
    const auto visit = [&](const Key& key) { return visited.insert(key) != visited.end(); };
    EXPECT_TRUE(kept.isWellFormed());
    EXPECT_EQ(kept.size(), keys.size());
    kept.forEach(visit);
    EXPECT_TRUE(std::ranges::equal(visited, keys));
    visited.clear();
    kept.forEachMasked(mask, visit);
    EXPECT_TRUE(std::ranges::equal(visited, masked));
    for (uint64_t bits = 0; bits < 1U << keywords; ++bits)
      EXPECT_EQ(kept.contains(keyOf(bits)), keys.contains(keyOf(bits)));
  }
}

TEST(KeptSet, ItsSizeStopsAtTheLargestInteger) {
  EXPECT_EQ((KeptSet{.keywordCount = 63, .root = KeptSet::kept}).size(), uint64_t{1} << 63);
  EXPECT_EQ((KeptSet{.keywordCount = 256, .root = KeptSet::kept}).size(), UINT64_MAX);
}

}  // namespace shadetrim::test
