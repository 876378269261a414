#pragma once

#include <span>

#include "compiler/shader/shader.h"
#include "runtime/pack/kept_set.h"

// From what a draw asks for to one variant of a pass.
namespace shadetrim {

struct KeywordRequest {
  std::vector<std::string> named;   // by the user: on, or off after a `-`. They must be met
  std::vector<std::string> wished;  // by the renderer; a pass that lacks one does without
  bool defaults = true;             // a graph's keywords take their defaults
  bool nothingElse = false;         // a variant with a keyword that nobody asked for will not do

  auto operator<=>(const KeywordRequest&) const = default;
};

/// What one pass can be drawn with.
struct PassOffer {
  PassReflection pass;
  std::optional<KeptSet> kept;     // none: any variant can be compiled
  const Shader* shader = nullptr;  // null for compiled output, as is `source`
  const Pass* source = nullptr;
};

/// Takes an entry of each keyword set as Unity does, then the nearest variant that is kept. `where` names
/// the shader in diagnostics.
Result<Key> pickVariant(const PassOffer& offer, const KeywordRequest& request, const Location& where,
                        Diagnostics& warnings);

/// The kept key for which the costs of the keywords that differ from `wanted` add up to the least.
Key nearestKeptKey(const KeptSet& kept, Key wanted, std::span<const uint64_t> costs);

}  // namespace shadetrim
