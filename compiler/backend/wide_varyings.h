#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "compiler/backend/text_target.h"

namespace shadetrim {

/// Vulkan lets a fragment stage read less of a varying than the vertex stage writes, and a varying's type may
/// differ by variant. The text targets link only equal types, so this gives each varying the width that it
/// has in the pass. HLSL declares unread varyings too, and so also gets the pass's kind of number.
std::vector<uint32_t> withWideVaryings(std::span<const uint32_t> program, const PassReflection& pass,
                                       TextTarget target);

}  // namespace shadetrim
