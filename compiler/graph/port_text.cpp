#include "compiler/graph/port_text.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/formats/xml.h"
#include "base/text.h"
#include "compiler/graph/graph.h"

namespace shadetrim {
namespace {

bool startsLikeLiteral(std::string_view text) {
  text = trimSpace(text);
  if (text == "true" || text == "false" || text.starts_with("srgb ") || text.starts_with("linear "))
    return true;
  return !text.empty() && std::string_view("0123456789+-.").find(text[0]) != std::string_view::npos;
}

bool namesComponents(std::string_view text) {
  return text.size() <= 4 && (text.find_first_not_of("xyzw") == std::string_view::npos ||
                              text.find_first_not_of("rgba") == std::string_view::npos);
}

std::string afterDot(const std::string& part) {
  return part.empty() ? part : "." + part;
}

std::string textOfLiteral(const LiteralValue& literal) {
  switch (literal.kind) {
    case LiteralValue::Kind::Boolean: return literal.numbers[0] != 0 ? "true" : "false";
    case LiteralValue::Kind::SrgbColor: return "srgb " + formatNumbers(literal.numbers);
    case LiteralValue::Kind::LinearColor: return "linear " + formatNumbers(literal.numbers);
    default: return formatNumbers(literal.numbers);
  }
}

}  // namespace

bool canNameWireSource(std::string_view name) {
  return !name.empty() && !startsLikeLiteral(name) && name[0] != '@' &&
         name.find('.') == std::string_view::npos;
}

Result<LiteralValue> parseLiteral(std::string_view text, const Location& where, std::string_view what) {
  using enum LiteralValue::Kind;
  text = trimSpace(text);
  if (text == "true" || text == "false") return LiteralValue{{text == "true" ? 1.0F : 0.0F}, Boolean};
  LiteralValue literal;
  if (text.starts_with("srgb ")) literal.kind = SrgbColor;
  if (text.starts_with("linear ")) literal.kind = LinearColor;
  TRY_ASSIGN(const std::vector<double> numbers,
             parseNumberList(literal.kind == Plain ? text : text.substr(text.find(' ')), where, what));
  literal.numbers.assign(numbers.begin(), numbers.end());
  const auto hasOneComma = [](const std::string& word) { return splitWords(word, ",").size() == 2; };
  literal.hasComma = text.find(',') != std::string_view::npos;
  literal.commaMayBeDecimal =
      text.find('.') == std::string_view::npos && std::ranges::any_of(splitWords(text), hasOneComma);
  if (!std::ranges::all_of(literal.numbers, [](float number) { return std::isfinite(number); }))
    return fail(where, "{} is '{}', which is too large for a float", what, text);
  return literal;
}

Result<PortValue> parsePortValue(std::string_view text, const Location& where, std::string_view what) {
  if (startsLikeLiteral(text)) {
    TRY_ASSIGN(LiteralValue literal, parseLiteral(text, where, what));
    return PortValue(std::move(literal));
  }
  std::vector<std::string> path = splitWords(trimSpace(text), ".");
  if (path.empty()) return fail(where, "{} is empty", what);
  std::string components;
  if (path.size() > 1 && namesComponents(path.back())) {
    components = std::move(path.back());
    path.pop_back();
  }
  const bool isBuiltin = path[0].starts_with('@');
  if (path.size() > (isBuiltin ? 1U : 2U))
    return fail(where, "{} is '{}', which does not end in 1 to 4 components of xyzw or rgba", what, text);
  if (isBuiltin) return PortValue(BuiltinValue{path[0].substr(1), components});
  path.resize(2);
  return PortValue(Wire{path[0], path[1], components});
}

std::string toText(const PortValue& value) {
  if (const auto* literal = std::get_if<LiteralValue>(&value)) return textOfLiteral(*literal);
  if (const auto* wire = std::get_if<Wire>(&value))
    return wire->from + afterDot(wire->output) + afterDot(wire->components);
  if (const auto* builtin = std::get_if<BuiltinValue>(&value))
    return "@" + builtin->name + afterDot(builtin->components);
  if (const auto* option = std::get_if<OptionValue>(&value)) return option->text;
  return {};
}

}  // namespace shadetrim
