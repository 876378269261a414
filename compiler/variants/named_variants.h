#pragma once

#include "compiler/variants/funnel.h"

namespace shadetrim {

/// Those that Unity adds to every shader by itself. They pass through: no rule judges a variant by them.
std::span<const std::string> engineKeywords();

/// The keywords of one `--variant`.
std::vector<std::string> parseVariant(const std::string& text);

/// What the names mean in one pass, as when an engine switches them on: the pass sees those that it declares.
/// A set of which they name nothing follows the input material, or a graph's default if it has no off entry.
Key keyInPass(const Shader& shader, const KeywordSpace& space, const std::vector<std::string>& names);

/// For each funnel, the keys of the named variants. A pass that cannot form one without a further keyword
/// goes without it. A variant that cannot exist is an error, and so is one that is pruned if it `mustBeKept`.
Result<std::vector<std::vector<Key>>> findNamedVariants(const Shader& shader, std::span<const Funnel> funnels,
                                                        const std::vector<std::string>& variants,
                                                        bool mustBeKept, Diagnostics& warnings);

}  // namespace shadetrim
