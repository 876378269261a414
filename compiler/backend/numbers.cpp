#include "compiler/backend/numbers.h"

#include <array>
#include <charconv>

namespace shadetrim {

void appendShortestNumber(std::string& text, float value) {
  std::array<char, 32> buffer{};
  const std::string_view shortest(buffer.data(),
                                  std::to_chars(buffer.data(), buffer.data() + buffer.size(), value).ptr);
  text.append(shortest);
  if (shortest.find_first_of(".e") == std::string_view::npos) text += ".0";
}

std::string withShortestNumbers(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  const auto isDigit = [&](size_t at) { return at < text.size() && text[at] >= '0' && text[at] <= '9'; };
  size_t copied = 0;
  // In generated text, only a number has a digit after a point.
  for (size_t point = text.find('.'); point != std::string_view::npos; point = text.find('.', point + 1)) {
    if (!isDigit(point + 1)) continue;
    size_t start = point;
    while (start > copied && isDigit(start - 1)) --start;
    float value = 0;
    const auto [stop, error] = std::from_chars(text.data() + start, text.data() + text.size(), value);
    const auto end = static_cast<size_t>(stop - text.data());
    const bool isDouble = end < text.size() && (text[end] == 'l' || text[end] == 'L');
    constexpr size_t alwaysShortest = 8;  // characters: seven digits and the point
    if (error != std::errc() || isDouble || end - start <= alwaysShortest) continue;

    result.append(text.substr(copied, start - copied));
    appendShortestNumber(result, value);
    copied = end;
  }
  result.append(text.substr(copied));
  return result;
}

}  // namespace shadetrim
