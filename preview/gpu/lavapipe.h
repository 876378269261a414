#pragma once

#include "shadetrim/pack.h"

namespace shadetrim::gpu {

/// Lavapipe 22.3 notes the uniforms that decide branches in a table with a wrong stride. Those of a stage's
/// fourth uniform buffer, and of any after its tenth, land on data that it needs, and it crashes. This gives
/// the third buffer a spare descriptor and makes storage buffers of the late ones; the variant draws the
/// same.
void avoidLavapipeOverrun(Variant& variant);

/// Lavapipe's LLVM 15 aborts on 16-bit arithmetic where the CPU has AVX-512, unless its vectors are narrow.
/// Call this before the process opens its first device.
void prepareLavapipeForHalfArithmetic();

}  // namespace shadetrim::gpu
