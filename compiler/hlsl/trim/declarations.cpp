#include "compiler/hlsl/trim/declarations.h"

#include <algorithm>

namespace shadetrim::hlsl::trim {
namespace {

void addDeclaredNames(const Syntax& node, TokenSpan tokens, std::vector<std::string_view>& names) {
  using enum SyntaxKind;
  if (node.kind == Template) return addDeclaredNames(node.children.back(), tokens, names);
  // A member that is defined outside its struct is needed wherever the struct is.
  if (node.kind == Function || node.kind == Declarator) {
    const Syntax* scope = node.find(Scope);
    names.push_back(tokens[scope ? scope->at : node.at].text);
  } else if (node.kind == Struct || node.kind == Enum || node.kind == Namespace || node.kind == Using) {
    names.push_back(tokens[node.at].text);
  }
  if (node.kind != Variables && node.kind != Type && node.kind != Enum && node.kind != Buffer &&
      node.kind != Namespace)
    return;
  for (const Syntax& child : node.children) addDeclaredNames(child, tokens, names);
}

}  // namespace

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

bool hasQualifier(const Syntax& type, TokenSpan tokens, std::string_view word) {
  return std::ranges::any_of(type.children, [&](const Syntax& child) {
    return child.kind == SyntaxKind::Qualifier && tokens[child.at].is(word);
  });
}

bool takesArguments(const Syntax& function, size_t count) {
  const std::span<const Syntax> parameters = function.all(SyntaxKind::Variables);
  if (count >= parameters.size()) return count == parameters.size();
  const Syntax* declarator = parameters[count].find(SyntaxKind::Declarator);
  return declarator && initializerOf(*declarator);
}

bool isFreeFunction(const Syntax& declaration) {
  return declaration.kind == SyntaxKind::Function && !declaration.find(SyntaxKind::Scope);
}

std::vector<std::string_view> declaredNames(const Syntax& declaration, TokenSpan tokens) {
  std::vector<std::string_view> names;
  addDeclaredNames(declaration, tokens, names);
  return names;
}

std::vector<uint32_t> countArguments(TokenSpan tokens) {
  std::vector<uint32_t> counts(tokens.size() + 1);
  std::vector<uint32_t> open;
  for (uint32_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].kind != TokenKind::Symbol) continue;
    const char c = tokens[i].text[0];
    if (c == '(' || c == '{' || c == '[') {
      counts[i] = i + 1 < tokens.size() && !tokens[i + 1].is(")");
      open.push_back(i);
    } else if (!open.empty() && c == ',') {
      ++counts[open.back()];
    } else if (!open.empty() && (c == ')' || c == '}' || c == ']')) {
      open.pop_back();
    }
  }
  return counts;
}

}  // namespace shadetrim::hlsl::trim
