#pragma once

#include "compiler/backend/translation.h"

namespace shadetrim {

/// Direct3D 11 matches two stages by the order and types of their structs, and a program may serve many
/// variants. So this adds the varyings of the pass that the program lacks.
std::vector<uint32_t> withAllVaryings(const Translation& translation);

}  // namespace shadetrim
