#pragma once

#include <cstdint>
#include <string>

namespace shadetrim::test {

/// Whether a function that a loop's increment calls may discard. `glslc -O` can crash on that.
enum class Increments { MayDiscard, NeverDiscard };

/// A fragment shader of the keywords A, B and C and the buffer `_Input`, which puts keywords into all
/// kinds of control flow. Every loop ends and all its arithmetic is exact, so two right builds agree to the
/// bit.
std::string generateShader(uint32_t seed, Increments increments);

}  // namespace shadetrim::test
