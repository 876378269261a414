#pragma once

#include "compiler/variants/funnel.h"

// From the variants that Unity builds of its pass to those that we build of ours.
namespace shadetrim {

/// Unity's kept variants without the keywords that our pass lacks. Keywords that only our pass has stay at
/// their default, unless the profile or a material asks for them.
Result<KeptSet> emittedKeys(const Funnel& unity, Funnel& ours, const Location& where);

std::vector<std::string> lackingKeywords(const KeywordSpace& unity, const KeptSet& kept,
                                         const KeywordSpace& ours);

}  // namespace shadetrim
