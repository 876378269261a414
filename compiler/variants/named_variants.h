#pragma once

#include "compiler/variants/funnel.h"

namespace shadetrim {

/// The keywords of one `--variant`, without those that the engine adds by itself.
std::vector<std::string> parseVariant(const std::string& text);

/// What the names mean in one pass, as when an engine switches them on: the pass sees those that it declares.
/// A set of which they name nothing follows the input material, or a graph's default if it has no off entry.
Key keyInPass(const Shader& shader, const KeywordSpace& space, const std::vector<std::string>& names);

/// For each funnel, the keys of the named variants. A pass that cannot form one without a further keyword
/// goes without it; any other variant that the steps up to `last` drop is an error.
Result<std::vector<std::vector<Key>>> findNamedVariants(const Shader& shader,
                                                        std::span<Funnel* const> funnels,
                                                        const std::vector<std::string>& variants,
                                                        StepKind last, Diagnostics& warnings);

}  // namespace shadetrim
