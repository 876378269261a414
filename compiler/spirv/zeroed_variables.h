#pragma once

#include "compiler/spirv/declarations.h"

namespace shadetrim {

/// The module with zero as the initializer of each local or private variable of numbers that has none.
Words withVariablesZeroed(std::span<const uint32_t> module);

}  // namespace shadetrim
