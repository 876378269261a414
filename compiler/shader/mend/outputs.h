#pragma once

#include "compiler/shader/syntax/edits.h"

namespace shadetrim {

/// Direct3D's compiler converts an `out` or `inout` argument to the parameter's type and back. glslang
/// refuses some such calls and writes invalid code for others, so they go through a function that converts.
/// Returns its definition, to stand before the caller, or nothing if the call is left alone. `number` goes
/// into its name.
std::string convertOutputs(const Syntax& call, size_t number, std::span<const Syntax* const> overloads,
                           TokenSpan tokens, Edits& edits);

}  // namespace shadetrim
