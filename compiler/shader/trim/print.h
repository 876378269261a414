#pragma once

#include "compiler/shader/trim/fold.h"

namespace shadetrim {

enum class PrintedDirectives {
  None,
  Macros,  // the definitions of those that the code uses
  All,     // also the pragmas that name the entry points, and #version and its kin
};

/// The source as it was written, with the edits made. A macro call stays as it is unless an edit falls
/// inside its expansion.
std::string printSource(const Expansion& expansion, const Edits& edits, const std::vector<LiftedCode>& lifted,
                        PrintedDirectives directives);

}  // namespace shadetrim
