#include "compiler/shader/syntax/syntax.h"

#include <algorithm>

#include "base/error.h"

namespace shadetrim {

std::optional<HlslType> builtinType(std::string_view name) {
  using enum BaseType;
  static constexpr std::pair<std::string_view, BaseType> scalars[] = {
      {"float", Float},      {"half", Float},       {"int", Int},     {"uint", Uint},    {"bool", Bool},
      {"min16float", Float}, {"min10float", Float}, {"fixed", Float}, {"double", Float}, {"min16int", Int},
      {"min12int", Int},     {"min16uint", Uint},   {"dword", Uint}};
  const auto isSize = [](char c) { return c >= '1' && c <= '4'; };
  for (const auto& [scalar, base] : scalars) {
    if (!name.starts_with(scalar)) continue;
    const std::string_view size = name.substr(scalar.size());
    if (size.empty()) return HlslType{base, 0, 1};
    if (size.size() == 1 && isSize(size[0])) return HlslType{base, 0, uint8_t(size[0] - '0')};
    if (size.size() == 3 && isSize(size[0]) && size[1] == 'x' && isSize(size[2]))
      return HlslType{base, uint8_t(size[0] - '0'), uint8_t(size[2] - '0')};
  }
  return std::nullopt;
}

std::string typeName(const HlslType& type) {
  constexpr const char* scalars[] = {"", "bool", "int", "uint", "float"};
  assert(type.isNumeric());
  const char* scalar = scalars[size_t(type.base)];
  if (type.rows != 0) return fmt::format("{}{}x{}", scalar, type.rows, type.width);
  return type.width == 1 ? scalar : fmt::format("{}{}", scalar, type.width);
}

HlslType commonType(const HlslType& a, const HlslType& b) {
  HlslType type;
  if (a.isNumeric() && b.isNumeric()) {
    type.base = std::max(a.base, b.base);
  } else if (a.base == BaseType::Float || b.base == BaseType::Float) {
    type.base = BaseType::Float;
  }
  type.rows = a.rows && b.rows ? std::min(a.rows, b.rows) : std::max(a.rows, b.rows);
  if (type.rows != 0 && !(a.rows && b.rows)) {
    type.width = a.rows ? a.width : b.width;
  } else {
    type.width = a.width == 1 ? b.width : b.width == 1 ? a.width : std::min(a.width, b.width);
  }
  type.constant = a.constant && b.constant;
  return type;
}

bool hasQualifier(const Syntax& declaration, TokenSpan tokens, std::string_view word) {
  return std::any_of(&tokens[declaration.begin], &tokens[declaration.at],
                     [&](const Token& token) { return token.is(word); });
}

bool isOutput(const Syntax& parameter, TokenSpan tokens) {
  return hasQualifier(parameter, tokens, "out") || hasQualifier(parameter, tokens, "inout");
}

std::span<const Syntax> parametersOf(const Syntax& function) {
  return std::span(function.children).subspan(1, function.children.size() - (bodyOf(function) ? 2 : 1));
}

const Syntax* bodyOf(const Syntax& function) {
  return function.children.back().kind == SyntaxKind::Variables ? nullptr : &function.children.back();
}

std::span<const Syntax> dimensionsOf(const Syntax& declarator) {
  return std::span(declarator.children)
      .first(declarator.children.size() - (initializerOf(declarator) ? 1 : 0));
}

const Syntax* initializerOf(const Syntax& declarator) {
  if (declarator.children.empty() || declarator.children.back().kind == SyntaxKind::Dimension) return nullptr;
  return &declarator.children.back();
}

bool isAmong(std::string_view word, std::string_view list) {
  if (word.empty()) return false;
  for (size_t at = list.find(word); at != std::string_view::npos; at = list.find(word, at + 1)) {
    const size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

}  // namespace shadetrim
