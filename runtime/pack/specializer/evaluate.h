#pragma once

#include <array>
#include <optional>

#include "runtime/pack/specializer/workspace.h"

namespace shadetrim {

/// A constant scalar or vector of Booleans (0 or 1) or 32-bit numbers, as bits.
struct Components {
  std::array<uint32_t, 4> bits{};
  uint32_t count = 0;  // 0: the value is no such constant

  explicit operator bool() const { return count != 0; }
  bool allAre(uint32_t wanted) const {
    return count != 0 &&
           std::all_of(bits.begin(), bits.begin() + count, [&](uint32_t b) { return b == wanted; });
  }
};

/// 1 for a scalar, 0 for a type that Components cannot hold.
uint32_t componentCount(const Workspace& workspace, Value type);
Components componentsOf(const Workspace& workspace, Value value);
/// 0 if the type does not have that many such components.
Value makeConstant(Workspace& workspace, Value type, const Components& components);

/// The constant that an instruction with constant operands gives. 0 if it is left to the GPU: the operation
/// is inexact there, or its result is undefined or not finite.
Value evaluate(Workspace& workspace, Value value);

/// The value that an instruction can be replaced by, or the instruction itself, perhaps made cheaper.
Value simplify(Workspace& workspace, Value value);

}  // namespace shadetrim
