#pragma once

#include <optional>
#include <vector>

#include "runtime/pack/kept_set.h"

namespace shadetrim {

/// A few keys of the set, among which any two keywords take every pair of values that they take in the whole
/// set. The first keys cover the most pairs.
std::vector<Key> coverAllPairs(const KeptSet& set);

/// A key of the set that agrees with `wanted` on the keywords of `fixed`, and differs from it in as few
/// others as can be.
std::optional<Key> nearestKey(const KeptSet& set, const Key& wanted, const Key& fixed);

}  // namespace shadetrim
