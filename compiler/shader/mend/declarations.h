#pragma once

#include "compiler/shader/syntax/edits.h"

namespace shadetrim {

/// Our library has functions that URP lacks, so a shader may define one of the same signature. The library's
/// then gets another name, and each side keeps calling its own.
void renameLibraryRivals(const std::vector<Syntax>& declarations, const Expansion& expansion, Edits& edits);

/// Which of the engine's textures and samplers a shader must declare differs between versions of URP. Removes
/// the declarations that repeat the library's, and those of values that it computes in place of a uniform.
void removeRepeatedResources(const std::vector<Syntax>& declarations, const Expansion& expansion,
                             Edits& edits);

/// glslang takes `half` for `float`, so overloads that differ only in precision collide. Removes all but the
/// most precise.
void removeCollidingOverloads(const std::vector<Syntax>& declarations, TokenSpan tokens, Edits& edits);

/// Mends the parameters of a function: `uniform`, VFACE, and legacy samplers.
void mendParameters(const Syntax& function, TokenSpan tokens, Edits& edits);

/// Turns `sampler2D name` into a texture and its sampler. `separator` goes between the two.
void splitLegacySamplers(const Syntax& variables, std::string_view separator, TokenSpan tokens, Edits& edits);

/// The first `row_major` or `column_major` in a struct that a ConstantBuffer<> holds; glslang flips it.
std::optional<uint32_t> flippedMatrixOrder(const std::vector<Syntax>& declarations, TokenSpan tokens);

}  // namespace shadetrim
