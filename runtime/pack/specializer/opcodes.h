#pragma once

#include "runtime/pack/specializer/template.h"

namespace shadetrim {

struct OpcodeShape {
  Role role = Role::Unsupported;
  bool hasType = false;
  bool hasResult = false;
  uint8_t leastOperands = 0;
  uint8_t literals = 0;  // as in Instruction
};

/// Covers what declares or computes; control flow and annotations are read by their own code.
OpcodeShape shapeOf(uint32_t op);

}  // namespace shadetrim
