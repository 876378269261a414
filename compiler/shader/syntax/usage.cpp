#include "compiler/shader/syntax/usage.h"

#include <algorithm>

namespace shadetrim {
namespace {

/// For each `(`, how many arguments stand in it.
std::vector<uint32_t> countArguments(TokenSpan tokens) {
  std::vector<uint32_t> counts(tokens.size() + 1);
  std::vector<uint32_t> open;
  for (uint32_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].kind != TokenKind::Symbol) continue;
    const char c = tokens[i].text[0];
    if (c == '(' || c == '{') {
      counts[i] = i + 1 < tokens.size() && !tokens[i + 1].is(")");
      open.push_back(i);
    } else if (!open.empty() && c == ',') {
      ++counts[open.back()];
    } else if (!open.empty() && (c == ')' || c == '}')) {
      open.pop_back();
    }
  }
  return counts;
}

bool takesArguments(const Syntax& function, size_t count) {
  const std::span<const Syntax> parameters = parametersOf(function);
  if (count >= parameters.size()) return count == parameters.size();
  const std::vector<Syntax>& declarators = parameters[count].children;
  return !declarators.empty() && !declarators[0].children.empty();
}

}  // namespace

std::vector<std::string_view> declaredNames(const Syntax& declaration, TokenSpan tokens) {
  using enum SyntaxKind;
  std::vector<std::string_view> names;
  if (declaration.kind == Function || declaration.kind == Struct)
    names.push_back(tokens[declaration.at].text);
  for (const Syntax& child : declaration.children) {
    if (child.kind == Declarator) names.push_back(tokens[child.at].text);
    if (declaration.kind != Group) continue;
    const std::vector<std::string_view> inner = declaredNames(child, tokens);
    names.insert(names.end(), inner.begin(), inner.end());
  }
  return names;
}

void removeUnused(const std::vector<Syntax>& declarations, std::vector<bool> needed, TokenSpan tokens,
                  Edits& edits) {
  std::unordered_map<std::string_view, std::vector<size_t>> declarers;
  std::vector<size_t> unread;
  for (size_t i = 0; i < declarations.size(); ++i) {
    for (const std::string_view name : declaredNames(declarations[i], tokens)) declarers[name].push_back(i);
    if (needed[i]) unread.push_back(i);
  }
  const auto need = [&](size_t index) {
    if (!needed[index]) unread.push_back(index);
    needed[index] = true;
  };
  const auto sharesCall = [&](size_t index) {
    const uint32_t begin = declarations[index].begin;
    return begin > 0 && tokens[begin].piece != 0 && tokens[begin].piece == tokens[begin - 1].piece;
  };
  const std::vector<uint32_t> arguments = countArguments(tokens);
  while (!unread.empty()) {
    const size_t index = unread.back();
    unread.pop_back();
    const Syntax& reader = declarations[index];
    if (sharesCall(index)) need(index - 1);
    if (index + 1 < declarations.size() && sharesCall(index + 1)) need(index + 1);
    for (uint32_t i = reader.begin; i < reader.end; ++i) {
      if (!tokens[i].isName() || edits.fate(i) != Fate::Kept || (i > 0 && tokens[i - 1].is("."))) continue;
      const auto found = declarers.find(tokens[i].text);
      if (found == declarers.end()) continue;
      const bool called = i + 1 < tokens.size() && tokens[i + 1].is("(");
      const auto fits = [&](size_t other) {
        return declarations[other].kind != SyntaxKind::Function ||
               (called && takesArguments(declarations[other], arguments[i + 1]));
      };
      // Where no overload fits, all stay: the compiler then says what is wrong with the call.
      const bool anyFits = std::ranges::any_of(found->second, fits);
      for (const size_t other : found->second) {
        if (fits(other) || (called && !anyFits)) need(other);
      }
    }
  }
  for (size_t i = 0; i < declarations.size(); ++i) {
    if (!needed[i]) edits.remove(declarations[i]);
  }
}

}  // namespace shadetrim
