#pragma once

#include "compiler/shader/syntax/edits.h"

namespace shadetrim {

/// Rewrites the HLSL that glslang miscompiles or rejects, and refuses what it would miscompile and we cannot
/// rewrite; docs/shaders.md lists both. The declarations must have their types. Code that `edits` has
/// removed is passed over. Returns the functions that the rewritten code calls.
Result<std::string> mendForGlslang(const Expansion& expansion, const std::vector<Syntax>& declarations,
                                   Edits& edits);

}  // namespace shadetrim
