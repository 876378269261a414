#pragma once

#include "preview/verify/verify.h"

// Which variants verify draws.
namespace shadetrim {

/// The kept set of a pass, with the keywords that the engine sets free to take either value.
KeptSet withRuntimeKeywords(const KeptSet& kept, std::span<const Keyword> keywords);

Result<std::vector<Key>> keysToCheck(const VerifySubject& subject, const VerifySubject::Pass& pass,
                                     const VerifyOptions& options);

/// Drops keywords, staying within the set, for as long as `fails` holds. It must hold for `failing`.
Key shrinkFailure(const KeptSet& kept, Key failing, const std::function<bool(const Key&)>& fails);

/// Pairs of kept keys, the first with the keyword and the second as near as can be without it. The smallest
/// variant comes first, since it is the quickest to draw, and then those near `checked`.
std::vector<std::pair<Key, Key>> keysAround(const KeptSet& kept, size_t keyword,
                                            std::span<const Key> checked);

}  // namespace shadetrim
