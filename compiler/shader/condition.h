#pragma once

#include "compiler/shader/macros.h"

namespace shadetrim {

/// The value of what follows `#if`. Marks the keywords that it reads, but not those that `&&`, `||` or `?:`
/// pass over.
Result<bool> evaluateCondition(TokenSpan line, Macros& macros, const Location& where);

/// How tightly a binary operator of C binds, from 1 for `||` to 10 for `*`; 0 for any other text.
int binaryPrecedence(std::string_view text);

/// The value of a decimal, octal or hexadecimal integer, with any suffix.
std::optional<uint64_t> integerLiteral(std::string_view text);

}  // namespace shadetrim
