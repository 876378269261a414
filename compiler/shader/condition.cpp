#include "compiler/shader/condition.h"

#include <charconv>

#include "base/error.h"

namespace shadetrim {
namespace {

struct Integer {
  uint64_t bits = 0;
  bool isUnsigned = false;
};

Integer divide(Integer a, Integer b, bool remainder) {
  if (a.isUnsigned || b.isUnsigned) return {remainder ? a.bits % b.bits : a.bits / b.bits, true};
  const auto x = int64_t(a.bits);
  const auto y = int64_t(b.bits);
  if (y == -1) return {remainder ? 0 : 0 - a.bits};  // the least integer would overflow
  return {uint64_t(remainder ? x % y : x / y)};
}

Integer applyOperator(std::string_view op, Integer a, Integer b) {
  const bool isUnsigned = a.isUnsigned || b.isUnsigned;
  const bool less = isUnsigned ? a.bits < b.bits : int64_t(a.bits) < int64_t(b.bits);
  const bool equal = a.bits == b.bits;
  if (op == "||") return {a.bits || b.bits};
  if (op == "&&") return {a.bits && b.bits};
  if (op == "==" || op == "!=") return {equal == (op == "==")};
  if (op == "<" || op == ">=") return {less == (op == "<")};
  if (op == "<=" || op == ">") return {(less || equal) == (op == "<=")};
  if (op == "<<") return {a.bits << (b.bits & 63), a.isUnsigned};
  if (op == ">>")
    return {a.isUnsigned ? a.bits >> (b.bits & 63) : uint64_t(int64_t(a.bits) >> (b.bits & 63)),
            a.isUnsigned};
  switch (op[0]) {
    case '|': return {a.bits | b.bits, isUnsigned};
    case '^': return {a.bits ^ b.bits, isUnsigned};
    case '&': return {a.bits & b.bits, isUnsigned};
    case '+': return {a.bits + b.bits, isUnsigned};
    case '-': return {a.bits - b.bits, isUnsigned};
    case '*': return {a.bits * b.bits, isUnsigned};
    default: return b.bits == 0 ? Integer{} : divide(a, b, op == "%");
  }
}

/// `live` is false in an operand whose value is not needed.
class ConditionParser {
 public:
  ConditionParser(TokenSpan line, Macros& macros, std::string& error, int depth)
      : tokens_(macros.expandLine(line)), macros_(macros), error_(error), depth_(depth) {}

  bool evaluate() {
    const Integer value = conditional(true);
    if (position_ < tokens_.size()) refuse(fmt::format("unexpected '{}'", tokens_[position_].text));
    return value.bits != 0;
  }

 private:
  Integer refuse(const std::string& message) {
    if (error_.empty()) error_ = message;
    position_ = tokens_.size();
    return {};
  }

  Token take() { return position_ < tokens_.size() ? tokens_[position_++] : Token{}; }

  bool accept(std::string_view text) {
    const bool found = position_ < tokens_.size() && tokens_[position_].is(text);
    position_ += found;
    return found;
  }

  void expect(std::string_view text) {
    if (!accept(text)) refuse(fmt::format("'{}' is missing", text));
  }

  Integer conditional(bool live) {
    const Integer test = binary(1, live);
    if (!accept("?")) return test;
    ++depth_;
    const Integer yes = conditional(live && test.bits);
    expect(":");
    const Integer no = conditional(live && !test.bits);
    --depth_;
    return {test.bits ? yes.bits : no.bits, yes.isUnsigned || no.isUnsigned};
  }

  Integer binary(int least, bool live) {
    Integer left = unary(live);
    while (position_ < tokens_.size() && binaryPrecedence(tokens_[position_].text) >= least) {
      const std::string_view op = take().text;
      const bool decided = (op == "&&" && !left.bits) || (op == "||" && left.bits);
      const Integer right = binary(binaryPrecedence(op) + 1, live && !decided);
      if (live && (op == "/" || op == "%") && right.bits == 0) return refuse("division by zero");
      left = applyOperator(op, left, right);
    }
    return left;
  }

  Integer unary(bool live) {
    if (depth_ >= maxNesting) return refuse(fmt::format("nested more than {} deep", maxNesting));
    ++depth_;
    const Integer value = operand(live);
    --depth_;
    return value;
  }

  Integer operand(bool live) {
    const Token token = take();
    if (token.is("(")) {
      const Integer value = conditional(live);
      expect(")");
      return value;
    }
    if (token.is("!")) return {unary(live).bits == 0};
    if (token.is("+")) return unary(live);
    if (token.is("-") || token.is("~")) {
      const Integer value = unary(live);
      return {token.is("-") ? 0 - value.bits : ~value.bits, value.isUnsigned};
    }
    if (token.is("defined")) return {isDefined(live)};
    if (token.isName()) {
      if (live) macros_.markTested(token.text);
      if (accept("(")) return refuse(fmt::format("'{}' is not a macro that takes arguments", token.text));
      return {token.kind == TokenKind::KeywordOn || token.is("true")};
    }
    if (token.kind == TokenKind::End) return refuse("a value is missing");
    const std::optional<uint64_t> value = integerLiteral(token.text);
    if (!value) return refuse(fmt::format("'{}' is not an integer", token.text));
    return {*value, token.text.find_first_of("uU") != std::string_view::npos || *value > INT64_MAX};
  }

  bool isDefined(bool live) {
    const bool parenthesized = accept("(");
    const Token name = take();
    if (!name.isName()) refuse("'defined' needs a name");
    if (parenthesized) expect(")");
    if (!live || !error_.empty()) return false;
    const Macro* macro = macros_.find(name.text);
    if (macro && macro->derived) {
      const Token unpainted{name.text, TokenKind::Identifier};
      return ConditionParser({&unpainted, 1}, macros_, error_, depth_).evaluate();
    }
    macros_.markTested(name.text);
    return macro || macros_.isKeywordOn(name.text);
  }

  Tokens tokens_;
  Macros& macros_;
  std::string& error_;
  int depth_;
  size_t position_ = 0;
};

}  // namespace

int binaryPrecedence(std::string_view text) {
  static constexpr std::pair<std::string_view, int> operators[] = {
      {"||", 1}, {"&&", 2}, {"|", 3},  {"^", 4},  {"&", 5}, {"==", 6}, {"!=", 6}, {"<", 7},  {">", 7},
      {"<=", 7}, {">=", 7}, {"<<", 8}, {">>", 8}, {"+", 9}, {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}};
  for (const auto& [spelling, precedence] : operators) {
    if (text == spelling) return precedence;
  }
  return 0;
}

std::optional<uint64_t> integerLiteral(std::string_view text) {
  text = text.substr(0, text.find_last_not_of("uUlL") + 1);
  int base = text.starts_with('0') ? 8 : 10;
  if (text.starts_with("0x") || text.starts_with("0X")) {
    base = 16;
    text.remove_prefix(2);
  }
  uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

Result<bool> evaluateCondition(TokenSpan line, Macros& macros, const Location& where) {
  std::string error;
  const bool value = ConditionParser(line, macros, error, 0).evaluate();
  if (!error.empty()) return fail(where, "cannot evaluate the condition: {}", error);
  return value;
}

}  // namespace shadetrim
