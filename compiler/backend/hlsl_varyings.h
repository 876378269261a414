#pragma once

#include "compiler/backend/translation.h"

// Direct3D 11 matches two stages by the order and types of their structs, and a program may serve many
// variants. So every program of a pass declares all of its varyings, with the same types.
namespace shadetrim {

/// The program with the varyings that it lacks.
std::vector<uint32_t> withAllVaryings(const Translation& translation);

/// Where the program's varying has another type than the pass's, its struct gets the pass's.
void widenVaryings(std::string& text, const spirv_cross::Compiler& compiler, const PassReflection& pass);

}  // namespace shadetrim
