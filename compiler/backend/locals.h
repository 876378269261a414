#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "compiler/backend/text_target.h"

namespace shadetrim {

/// The local variables of a program's text.
struct Locals {
  /// By id. A result gets a variable if the source names it, or it is read more than once or in another
  /// block.
  std::vector<bool> hasVariable;
  /// Those of a loop's step, which are declared before the loop.
  struct OfLoop {
    uint32_t header = 0;
    uint32_t type = 0;
    uint32_t id = 0;
  };
  std::vector<OfLoop> ofLoops;
  /// By label: whether the block declares a variable.
  std::vector<bool> declaresAny;
  /// Composites that are read again, so that a part cannot be inserted into them in place.
  std::vector<uint32_t> copiedForInsertion;
  /// By id. Each is a name of the source, or of the value that it goes into, and a number. No word that a
  /// target reserves has that form. Empty where no name is known or needed.
  std::vector<std::string> names;
};

Locals findLocals(std::span<const uint32_t> program, TextTarget target);

}  // namespace shadetrim
