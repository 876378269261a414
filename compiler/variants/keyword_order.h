#pragma once

#include <span>

#include "compiler/variants/profile.h"

namespace shadetrim {

/// The sets in an order that keeps the diagram small, which can double with each rule that reaches across a
/// point of the order. It is the declared order unless many rules do that.
std::vector<KeywordSet> setsInGoodOrder(const std::vector<KeywordSet>& sets,
                                        std::span<const Rule* const> rules);

}  // namespace shadetrim
