#pragma once

#include "compiler/shader/syntax/edits.h"

namespace shadetrim {

/// Statements that take the place of the `if` around them, and so its indentation.
struct LiftedCode {
  uint32_t place = 0;  // tokens
  uint32_t begin = 0;
  uint32_t end = 0;
};

/// Resolves the branches that constants decide, and removes the code that this leaves without a purpose.
/// `offKeywords` are the names that stand for false. The declarations must have their types.
std::vector<LiftedCode> foldKeywords(const std::vector<Syntax>& declarations, TokenSpan tokens,
                                     Language language, const std::set<std::string>& offKeywords,
                                     Edits& edits);

}  // namespace shadetrim
