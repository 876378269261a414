#include "compiler/keywords/expression.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "base/error.h"
#include "base/text.h"

namespace shadetrim {
namespace {

using Operation = KeywordExpression::Operation;

struct BinaryOperator {
  std::string_view word;
  std::string_view sign;
  Operation operation;
  int tightness;
};

constexpr std::array<BinaryOperator, 5> binaryOperators{{{"implies", "->", Operation::Implies, 1},
                                                         {"or", "||", Operation::Or, 2},
                                                         {"and", "&&", Operation::And, 3},
                                                         {"==", "==", Operation::Same, 4},
                                                         {"xor", "!=", Operation::Differ, 4}}};

const BinaryOperator* findBinaryOperator(std::string_view token) {
  for (const BinaryOperator& candidate : binaryOperators) {
    if (token == candidate.word || token == candidate.sign) return &candidate;
  }
  return nullptr;
}

struct ExpressionParser {
  std::string_view rest;
  const Location& where;
  KeywordExpression expression{};

  std::string_view peek() {
    rest = trimSpace(rest);
    size_t length = 0;
    while (length < rest.size() &&
           (rest[length] == '_' || std::isalnum(rest[length] & 0xFF) || rest[length] & 0x80))
      ++length;
    const bool hasValue =
        length > 0 && rest.substr(length).starts_with('=') && !rest.substr(length).starts_with("==");
    if (hasValue)
      length =
          std::min({rest.find_first_of(" \t\r\n()&|!=", length + 1), rest.find("->", length), rest.size()});
    if (length == 0) length = findBinaryOperator(rest.substr(0, 2)) ? 2 : 1;
    return rest.substr(0, length);
  }

  std::string_view take() {
    const std::string_view token = peek();
    rest.remove_prefix(token.size());
    return token;
  }

  Failure expected(std::string_view what, std::string_view token) const {
    if (token.empty()) return fail(where, "the expression ends where {} should stand", what);
    return fail(where, "the expression has '{}' where {} should stand", token, what);
  }

  Result<> parseOperand(int depth) {
    if (depth > maxExpressionDepth)
      return fail(where, "the expression nests deeper than the limit of {}", maxExpressionDepth);
    const std::string_view token = take();
    if (token == "not" || token == "!") {
      TRY(parseOperand(depth + 1));
      expression.terms.push_back({Operation::Not});
    } else if (token == "(") {
      TRY(parseChain(1, depth + 1));
      if (const std::string_view closing = take(); closing != ")") return expected("')'", closing);
    } else if (token == "true" || token == "false") {
      expression.terms.push_back({token == "true" ? Operation::True : Operation::False});
    } else if (isKeywordName(token) && !findBinaryOperator(token)) {
      expression.terms.push_back({Operation::Keyword, std::string(token)});
    } else {
      return expected("a keyword", token);
    }
    return {};
  }

  Result<> parseChain(int loosest, int depth) {
    TRY(parseOperand(depth));
    for (const BinaryOperator* next; (next = findBinaryOperator(peek())) && next->tightness >= loosest;) {
      take();
      const bool groupsRight = next->operation == Operation::Implies;
      TRY(parseChain(groupsRight ? next->tightness : next->tightness + 1, depth + 1));
      expression.terms.push_back({next->operation});
    }
    return {};
  }
};

}  // namespace

std::vector<std::string> KeywordExpression::keywords() const {
  std::vector<std::string> names;
  for (const Term& term : terms) {
    if (term.operation == Operation::Keyword) names.push_back(term.keyword);
  }
  return names;
}

bool KeywordExpression::holds(const std::set<std::string>& on) const {
  std::vector<bool> stack;
  for (const Term& term : terms) {
    if (term.operation < Operation::Not) {
      stack.push_back(term.operation == Operation::True || on.contains(term.keyword));
      continue;
    }
    const bool right = stack.back();
    if (term.operation != Operation::Not) stack.pop_back();
    const bool left = stack.back();
    switch (term.operation) {
      case Operation::Not: stack.back() = !right; break;
      case Operation::And: stack.back() = left && right; break;
      case Operation::Or: stack.back() = left || right; break;
      case Operation::Implies: stack.back() = !left || right; break;
      case Operation::Same: stack.back() = left == right; break;
      default: stack.back() = left != right;
    }
  }
  return stack.back();
}

bool isKeywordName(std::string_view text) {
  return isIdentifier(text.substr(0, text.find('='))) && !text.ends_with('=');
}

Result<KeywordExpression> parseKeywordExpression(std::string_view text, const Location& where) {
  ExpressionParser parser{text, where};
  TRY(parser.parseChain(1, 0));
  if (!parser.peek().empty()) return parser.expected("'and', 'or' or 'implies'", parser.peek());
  return std::move(parser.expression);
}

}  // namespace shadetrim
