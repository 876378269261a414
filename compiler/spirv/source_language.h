#pragma once

#include "shadetrim/register_shifts.h"

namespace shadetrim {

enum class Language { Hlsl, Glsl, Spirv };  // for Spirv, Pass::source holds the module's bytes

}  // namespace shadetrim
