#pragma once

#include "compiler/shader/syntax/edits.h"

// What Direct3D's compiler lets pass, and so users' code holds, but glslang refuses.
namespace shadetrim {

/// A vector given to a scalar parameter stands for its first component.
void truncateArguments(const Syntax& call, std::span<const Syntax* const> overloads, TokenSpan tokens,
                       Edits& edits);

/// The variable of a `for` loop lives to the end of the block, if later code needs it.
void extendLoopVariables(const Syntax& block, TokenSpan tokens, Edits& edits);

}  // namespace shadetrim
