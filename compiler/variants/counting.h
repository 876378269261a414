#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <vector>

#include "runtime/pack/kept_set.h"

namespace shadetrim {

/// An exact number of variants.
struct Count {
  std::string digits = "0";

  /// As 1,234,567.
  std::string grouped() const;
  double approximately() const;

  Count operator+(const Count& other) const;
  /// Zero if `other` is the larger.
  Count operator-(const Count& other) const;
  bool operator==(const Count&) const = default;
  std::strong_ordering operator<=>(const Count& other) const;
};

Count countOf(const KeptSet& set);

/// For each keyword, the number of keys that have it on.
std::vector<Count> countsWithKeywordOn(const KeptSet& set);

/// `wanted` different keys, drawn uniformly; all of them if the set has no more.
std::vector<Key> sampleKeys(const KeptSet& set, uint64_t wanted, uint64_t seed);

}  // namespace shadetrim
