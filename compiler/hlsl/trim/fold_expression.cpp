#include "compiler/hlsl/trim/fold_expression.h"

#include <algorithm>

#include "base/error.h"
#include "compiler/hlsl/preprocess/if_expression.h"
#include "compiler/hlsl/trim/declarations.h"

namespace shadetrim::hlsl::trim {
namespace {

std::optional<int64_t> foldOperator(std::string_view op, int64_t a, int64_t b) {
  if (op == "==" || op == "!=") return (a == b) == (op == "==");
  if (op == "<" || op == ">=") return (a < b) == (op == "<");
  if (op == ">" || op == "<=") return (a > b) == (op == ">");
  if (op == "+" && a + b <= INT32_MAX) return a + b;
  if (op == "*" && a * b <= INT32_MAX) return a * b;
  return std::nullopt;
}

const Syntax& withoutParentheses(const Syntax& node) {
  return node.kind == SyntaxKind::Parentheses ? withoutParentheses(node.children[0]) : node;
}

std::vector<const Syntax*> operandsOf(const Syntax& chain) {
  std::vector<const Syntax*> operands = {chain.children.data()};
  for (const Syntax& link : chain.all(SyntaxKind::Link)) operands.push_back(link.children.data());
  return operands;
}

}  // namespace

void ExpressionFolder::noteEffects(const Syntax& declaration) {
  using enum SyntaxKind;
  bool effect = false;
  if (declaration.kind == Function) {
    // A function of GLSL may write any global.
    effect = !bodyOf(declaration) || input_.isGlsl;
    for (uint32_t i = declaration.at + 1; i < declaration.end; ++i) {
      const std::string_view word = tokens_[i].text;
      effect |= edits_.isKept(i) && tokens_[i].isName() &&
                (isOneOf(word, {"out", "inout", "discard", "clip"}) || effectful_.contains(word));
    }
    effect = effect || writesGlobal(declaration);
  } else if (declaration.kind == Variables) {
    const Syntax& type = declaration.children[0];
    effect = text(declaration).starts_with("RW") || hasQualifier(type, tokens_, "groupshared") ||
             (hasQualifier(type, tokens_, "static") && !hasQualifier(type, tokens_, "const"));
  }
  if (!isFreeFunction(declaration)) noteMembers(declaration, true);
  if (!effect) return;
  for (const std::string_view name : declaredNames(declaration, tokens_)) effectful_.insert(name);
}

// Collects the globals. Methods, templates and the functions of a namespace are all assumed to have effects.
void ExpressionFolder::noteMembers(const Syntax& node, bool inGlobalScope) {
  if (node.kind == SyntaxKind::Function) {
    effectful_.insert(text(node));
    return;
  }
  const bool areGlobal = inGlobalScope && node.kind != SyntaxKind::Struct;
  if (areGlobal && node.kind == SyntaxKind::Declarator) globals_.insert(text(node));
  for (const Syntax& child : node.children) noteMembers(child, areGlobal);
}

bool ExpressionFolder::writesGlobal(const Syntax& node) const {
  using enum SyntaxKind;
  if (writes(node)) {
    const Syntax* target = node.children.data();
    while (target->kind == Member || target->kind == Index || target->kind == Parentheses)
      target = target->children.data();
    if (globals_.contains(text(*target)) && edits_.isKept(node.at)) return true;
  }
  return std::ranges::any_of(node.children, [&](const Syntax& child) { return writesGlobal(child); });
}

bool ExpressionFolder::writes(const Syntax& node) const {
  using enum SyntaxKind;
  return node.kind == Assignment || node.kind == Postfix ||
         (node.kind == Prefix && isOneOf(text(node), {"++", "--"}));
}

bool ExpressionFolder::isPure(const Syntax& node) const {
  using enum SyntaxKind;
  if (writes(node) || node.kind == Opaque) return false;
  if (node.kind == Call) {
    const std::string_view callee = text(node.children[0]);
    if (effectful_.contains(callee) || callee.starts_with("atomic") || callee.starts_with("imageAtomic") ||
        callee.starts_with("Interlocked") ||
        isOneOf(callee, {"clip", "sincos", "modf", "frexp", "GetDimensions", "IncrementCounter",
                         "DecrementCounter", "Consume"}))
      return false;
  }
  return std::ranges::all_of(node.children, [&](const Syntax& child) { return isPure(child); });
}

bool ExpressionFolder::isKeyword(uint32_t token) const {
  return tokens_[token].kind == TokenKind::KeywordOn || input_.offKeywords.contains(tokens_[token].text);
}

std::optional<int64_t> ExpressionFolder::constantOfChain(const Syntax& chain) const {
  if (isOneOf(text(chain), {"&&", "||"})) {
    const bool decisive = text(chain) == "||";
    bool allKnown = true;
    bool decided = false;
    for (const Syntax* operand : operandsOf(chain)) {
      const std::optional<int64_t> value = constantOf(*operand);
      allKnown &= value.has_value();
      decided |= value && (*value != 0) == decisive;
      if (!value && (typeOf(*operand).width > 1 || !isPure(*operand))) return std::nullopt;
    }
    if (!decided && !allKnown) return std::nullopt;
    return decided == decisive;
  }
  std::optional<int64_t> value = constantOf(chain.children[0]);
  for (size_t i = 1; value && i < chain.children.size(); ++i) {
    const std::optional<int64_t> right = constantOf(chain.children[i].children[0]);
    value = right ? foldOperator(text(chain.children[i]), *value, *right) : std::nullopt;
  }
  return value;
}

std::optional<int64_t> ExpressionFolder::constantOf(const Syntax& node) const {
  using enum SyntaxKind;
  if (node.kind == Name && node.children.empty()) {
    if (tokens_[node.at].kind == TokenKind::KeywordOn || text(node) == "true") return 1;
    if (isKeyword(node.at) || text(node) == "false") return 0;
  } else if (node.kind == Literal) {
    if (typeOf(node).base == BaseType::Int) return integerLiteral(text(node));
  } else if (node.kind == Parentheses) {
    return constantOf(node.children[0]);
  } else if (node.kind == Prefix && text(node) == "!") {
    if (const std::optional<int64_t> value = constantOf(node.children[0])) return *value == 0;
  } else if (node.kind == Chain) {
    return constantOfChain(node);
  }
  return std::nullopt;
}

void ExpressionFolder::fold(const Syntax& node, ValueUse use) {
  using enum SyntaxKind;
  if (const std::optional<int64_t> value = constantOf(node)) {
    bool hasKeyword = false;
    for (uint32_t i = node.begin; i < node.end; ++i) hasKeyword |= isKeyword(i);
    const Syntax& inner = withoutParentheses(node);
    const bool isNumber =
        use == ValueUse::Arithmetic || (inner.kind == Chain && typeOf(inner).base != BaseType::Bool);
    if (hasKeyword) edits_.replace(node, isNumber ? std::to_string(*value) : *value != 0 ? "true" : "false");
    return;
  }
  if (node.kind == Chain && isOneOf(text(node), {"&&", "||"})) return foldLogic(node, use);
  if (node.kind == Conditional && foldConditional(node, use)) return;
  for (const Syntax& child : node.children) {
    const bool first = &child == node.children.data();
    ValueUse inner = ValueUse::Arithmetic;
    if (node.kind == Parentheses) inner = use;
    if (node.kind == Call || node.kind == List || node.kind == Conditional) inner = ValueUse::Argument;
    if (node.kind == Assignment && text(node) == "=") inner = ValueUse::Converted;
    if ((node.kind == Conditional && first) || (node.kind == Prefix && text(node) == "!"))
      inner = ValueUse::Condition;
    fold(child, inner);
    if (node.kind == Member && constantOf(child) && edits_.isChanged(child.begin))
      edits_.wrap(child.begin, child.begin + 1, "(", ")");
  }
  if (node.kind == Parentheses && leavesOneTerm(node.children[0])) {
    edits_.remove(node.begin, node.begin + 1, Removal::CodeOnly);
    edits_.remove(node.end - 1, node.end, Removal::CodeOnly);
  }
}

/// Whether it is a `?:` that was resolved to something that needs no parentheses.
bool ExpressionFolder::leavesOneTerm(const Syntax& node) const {
  using enum SyntaxKind;
  if (node.kind != Conditional || edits_.isKept(node.at)) return false;
  const Syntax& taken = node.children[constantOf(node.children[0]) != 0 ? 1 : 2];
  return (taken.kind == Name || taken.kind == Call || taken.kind == Member) && !edits_.isChanged(taken.begin);
}

/// Leaves out the operands that decide nothing: the `true` of `true && x`.
void ExpressionFolder::foldLogic(const Syntax& chain, ValueUse use) {
  const auto isNeutral = [&](const Syntax* operand) {
    const std::optional<int64_t> value = constantOf(*operand);
    return value && (*value != 0) == (text(chain) == "&&");
  };
  const std::vector<const Syntax*> operands = operandsOf(chain);
  const auto others = operands.size() - std::ranges::count_if(operands, isNeutral);
  const bool staysBoolean = others > 1 || use == ValueUse::Condition ||
                            typeOf(**std::ranges::find_if_not(operands, isNeutral)).base == BaseType::Bool;
  bool anyKept = false;
  for (const Syntax* operand : operands) {
    if (staysBoolean && isNeutral(operand)) {
      // It takes the operator before it along, or the one after it if it now stands first.
      const uint32_t before = anyKept ? 1 : 0;
      edits_.remove(operand->begin - before, operand->end + 1 - before, Removal::CodeOnly);
    } else {
      anyKept = true;
      fold(*operand, ValueUse::Condition);
    }
  }
}

// Replaces a `?:` by the side that a constant chooses. False if it has to stay.
bool ExpressionFolder::foldConditional(const Syntax& node, ValueUse use) {
  const std::optional<int64_t> test = constantOf(node.children[0]);
  if (!test) return false;
  const Syntax& taken = node.children[*test != 0 ? 1 : 2];
  const Syntax& other = node.children[*test != 0 ? 2 : 1];
  if (!isPure(other)) return false;
  // The arm that goes has a say in the type: `(K ? 1 : 0.5) / 2` is not `1 / 2`.
  const bool widestBase = typeOf(taken).base >= BaseType::Float ||
                          (typeOf(other).isNumeric() && typeOf(taken).base >= typeOf(other).base);
  const bool sameWidth = typeOf(other).width == 1 || typeOf(taken).base == BaseType::Struct ||
                         (typeOf(taken).width != 0 && typeOf(taken).width == typeOf(other).width);
  const bool asItIs = use == ValueUse::Converted || (widestBase && sameWidth);
  if (!asItIs && (!typeOf(node).isNumeric() || typeOf(taken).width == 0 || typeOf(other).width == 0))
    return false;
  edits_.remove(node.begin, taken.begin, Removal::CodeOnly);
  edits_.remove(taken.end, node.end, Removal::CodeOnly);
  fold(taken, use);
  if (asItIs) return true;
  const InferredType type = commonType(typeOf(taken), typeOf(other));
  const std::string name = typeName(type);
  edits_.wrap(taken.begin, taken.end,
              type.width == 1 && type.rows == 0 ? name + '(' : fmt::format("({})(", name), ")");
  return true;
}

}  // namespace shadetrim::hlsl::trim
