#pragma once

#include <cstdint>
#include <string>

namespace shadetrim::test {

/// A fragment shader of the keywords A, B and C and the uniform `uint4 _Input`, which puts keywords into all
/// kinds of control flow. Every loop ends and all its arithmetic is exact, so two right builds agree to the
/// bit.
std::string generateShader(uint32_t seed);

}  // namespace shadetrim::test
