#pragma once

#include "compiler/shader/syntax/edits.h"

namespace shadetrim {

/// The names that a declaration gives the code after it.
std::vector<std::string_view> declaredNames(const Syntax& declaration, TokenSpan tokens);

/// Removes each declaration that is neither `needed` nor named by the code that stays. Overloads are told
/// apart by the number of their parameters. Declarations that one macro call makes stay or go together.
void removeUnused(const std::vector<Syntax>& declarations, std::vector<bool> needed, TokenSpan tokens,
                  Edits& edits);

}  // namespace shadetrim
