#pragma once

#include <span>

#include "compiler/variants/counting.h"
#include "shadetrim/reflection.h"

namespace shadetrim {

/// The variants that fixing one keyword would save.
struct KeywordSaving {
  std::string keyword;
  Count ifOff;
  Count ifOn;

  const Count& best() const { return ifOff < ifOn ? ifOn : ifOff; }
};

/// The keywords that vary in the set, the dearest first.
std::vector<KeywordSaving> rankKeywords(std::span<const Keyword> keywords, const KeptSet& set);

}  // namespace shadetrim
