#include "compiler/shader/shaderlab/cursor.h"

namespace shadetrim {

bool LabCursor::accept(std::string_view word) {
  const bool found = peek().text.size() == word.size() && toLower(peek().text) == word;
  if (found) take();
  return found;
}

Failure LabCursor::unexpected(std::string_view wanted) const {
  if (atEnd()) return fail(where(), "the file ends where {} should come", wanted);
  return fail(where(), "expected {}, not '{}'", wanted, peek().text);
}

Result<> LabCursor::expect(std::string_view word) {
  if (!accept(word)) return unexpected(fmt::format("'{}'", word));
  return {};
}

Result<std::string> LabCursor::string() {
  const std::string_view text = peek().text;
  if (peek().kind != TokenKind::String || text.size() < 2 || !text.ends_with('"'))
    return unexpected("a text in quotes");
  take();
  return std::string(text.substr(1, text.size() - 2));
}

Result<float> LabCursor::number() {
  const bool negative = accept("-");
  std::string_view text = peek().text;
  if (text.ends_with('f')) text.remove_suffix(1);
  const std::optional<double> value = parseNumber(text);
  if (!value) return unexpected("a number");
  take();
  return float(negative ? -*value : *value);
}

Result<std::string> LabCursor::skipTo(std::string_view closer) {
  std::string text;
  while (!accept(closer)) {
    if (atEnd()) return unexpected(fmt::format("'{}'", closer));
    text += take().text;
  }
  return text;
}

}  // namespace shadetrim
