#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "shadetrim/result.h"

namespace shadetrim {

constexpr int maxExpressionDepth = 200;

/// A Boolean expression over keywords, in postfix order.
struct KeywordExpression {
  enum class Operation { Keyword, True, False, Not, And, Or, Implies, Same, Differ };
  struct Term {
    Operation operation = Operation::True;
    std::string keyword;
  };

  std::vector<Term> terms;

  std::vector<std::string> keywords() const;
  bool holds(const std::set<std::string>& on) const;
};

/// A name such as `_FOAM`, or one with a value, such as `TAPS=4`.
bool isKeywordName(std::string_view text);

/// From tight to loose: `not` or `!`; `==` and `!=`; `and` or `&&`; `or` or `||`; `implies` or `->`.
Result<KeywordExpression> parseKeywordExpression(std::string_view text, const Location& where);

}  // namespace shadetrim
