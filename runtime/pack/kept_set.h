#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "runtime/pack/key.h"

namespace shadetrim {

/// A set of keys as a finished, reduced decision diagram (Bryant 1986). Keywords are tested in rising
/// order; one that a path skips may have either value.
struct KeptSet {
  struct Node {
    uint32_t keyword = 0;
    uint32_t off = 0;
    uint32_t on = 0;
  };
  static constexpr uint32_t dropped = 0;
  static constexpr uint32_t kept = 1;

  uint32_t keywordCount = 0;
  std::vector<Node> nodes = std::vector<Node>(2);  // the two terminals, then children before their parents
  uint32_t root = dropped;

  static KeptSet fromKeys(uint32_t keywordCount, std::vector<Key> keys);

  bool contains(const Key& key) const;
  /// UINT64_MAX stands for that many or more.
  uint64_t size() const;
  /// Visits the keys, off before on and keyword 0 first, until `visit` returns false.
  void forEach(const std::function<bool(const Key&)>& visit) const;
  /// Likewise, for the distinct values of `key & mask`.
  void forEachMasked(const Key& mask, const std::function<bool(const Key&)>& visit) const;
  /// The keywords that have the value `on` in at least one key.
  Key keywordsEver(bool on) const;
  bool isWellFormed() const;
};

}  // namespace shadetrim
