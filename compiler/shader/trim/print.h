#pragma once

#include "compiler/shader/trim/fold.h"

namespace shadetrim {

enum class PrintedDirectives {
  None,
  Macros,  // the definitions of those that the code uses
  All,     // also the pragmas that name the entry points, GLSL's extensions, and each file's opening comment
};

/// The source as it was written, with the edits made. A macro call stays as it is unless an edit falls
/// inside its expansion. Unless the directives are None, a comment names each file where its code starts.
std::string printSource(const Expansion& expansion, const Edits& edits, const std::vector<LiftedCode>& lifted,
                        PrintedDirectives directives);

}  // namespace shadetrim
