#pragma once

#include "compiler/variants/funnel.h"

namespace shadetrim {

/// Why one step keeps or drops a variant.
struct Reason {
  StepKind step = StepKind::Declared;
  bool keeps = false;
  std::string text;
  Location where;
};

/// Every reason for which the steps up to `last` drop the key; none if they keep it.
std::vector<Reason> reasonsAgainst(const Funnel& funnel, const Key& key, StepKind last = StepKind::Forms);

/// What lets a kept key through: the tiers that accept it, the rules that speak of its keywords, and the
/// materials and recorded entries that ask for it.
std::vector<Reason> reasonsFor(const Funnel& funnel, const Key& key, std::span<const MaterialUse> materials,
                               std::span<const MaterialUse> recorded);

/// An error that quotes the reasons as notes.
Failure failWithReasons(const Location& where, const std::string& message,
                        const std::vector<Reason>& reasons);

}  // namespace shadetrim
