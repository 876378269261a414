#include "compiler/shader/mend/leniency.h"

#include <ranges>

#include <algorithm>

namespace shadetrim {
namespace {

bool mayBeVector(const Syntax& value, TokenSpan tokens) {
  if (value.type.isNumeric()) return value.type.rows == 0 && value.type.width > 1;
  return value.kind == SyntaxKind::Call && value.children[0].kind == SyntaxKind::Member &&
         isAmong(tokens[value.children[0].at].text, "Sample SampleLevel SampleBias SampleGrad Load");
}

bool mayTake(std::span<const Syntax> parameters, std::span<const Syntax> arguments) {
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (i == parameters.size()) return false;
    const HlslType& given = arguments[i].type;
    if (parameters[i].type.isMatrix() && given.isNumeric() && given.rows == 0 && given.width > 1)
      return false;
  }
  return true;
}

void collectUndeclared(const Syntax& node, TokenSpan tokens, std::set<std::string_view>& names) {
  if (node.kind == SyntaxKind::Name && node.type.base == BaseType::Unknown)
    names.insert(tokens[node.at].text);
  for (const Syntax& child : node.children) collectUndeclared(child, tokens, names);
}

bool declaresLoopVariable(const Syntax& statement) {
  return statement.kind == SyntaxKind::Loop && statement.children[0].kind == SyntaxKind::Variables &&
         statement.children[0].children.size() == 1 && statement.children[0].type.isNumeric();
}

}  // namespace

void truncateArguments(const Syntax& call, std::span<const Syntax* const> overloads, TokenSpan tokens,
                       Edits& edits) {
  const std::span<const Syntax> arguments = std::span(call.children).subspan(1);
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (!mayBeVector(arguments[i], tokens)) continue;
    bool toScalar = false;
    bool toOther = false;
    for (const Syntax* overload : overloads) {
      const std::span<const Syntax> parameters = parametersOf(*overload);
      if (!mayTake(parameters, arguments)) continue;
      const HlslType& type = parameters[i].type;
      const bool scalar =
          type.isNumeric() && type.rows == 0 && type.width == 1 && !isOutput(parameters[i], tokens);
      (scalar ? toScalar : toOther) = true;
    }
    if (toScalar && !toOther) edits.wrap(arguments[i].begin, arguments[i].end, "(", ").x");
  }
}

void extendLoopVariables(const Syntax& block, TokenSpan tokens, Edits& edits) {
  if (std::ranges::none_of(block.children, declaresLoopVariable)) return;
  std::set<std::string_view> undeclared;
  for (const auto& statement : std::views::reverse(block.children)) {
    if (edits.isRemoved(statement)) continue;
    if (declaresLoopVariable(statement)) {
      const Syntax& variables = statement.children[0];
      const uint32_t name = variables.children[0].at;
      if (undeclared.erase(tokens[name].text) != 0) {
        edits.wrap(statement.begin, statement.end, edits.textOf(variables.begin, name + 1) + "; ", "");
        edits.remove(variables.begin, name, Fate::Unwrapped);
      }
    }
    collectUndeclared(statement, tokens, undeclared);
  }
}

}  // namespace shadetrim
