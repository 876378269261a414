#pragma once

#include "compiler/hlsl/trim/fold_expression.h"

namespace shadetrim::hlsl::trim {

/// Statements that take the place of the `if` around them, and so get its indentation.
struct LiftedCode {
  uint32_t place = 0;  // the first token of the `if`
  uint32_t begin = 0;
  uint32_t end = 0;
};

/// Resolves the branches that constants decide, and removes the code that this leaves without a purpose.
std::vector<LiftedCode> foldKeywords(const std::vector<Syntax>& declarations, const FoldInput& input,
                                     Edits& edits);

}  // namespace shadetrim::hlsl::trim
