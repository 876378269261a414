#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace shadetrim {

std::string toLower(std::string_view text);
std::string toUpper(std::string_view text);
std::string_view trimSpace(std::string_view text);
/// The non-empty runs between separators.
std::vector<std::string> splitWords(std::string_view text, std::string_view separators = " \t\r\n");
std::string join(std::span<const std::string> parts, std::string_view separator);
std::string replaceAll(std::string_view text, std::string_view from, std::string_view to);
bool isIdentifier(std::string_view text);

/// The whole text as a number, whatever the locale.
std::optional<double> parseNumber(std::string_view text);
std::optional<int64_t> parseInteger(std::string_view text);

/// 1234567 as 1,234,567.
std::string groupDigits(std::string_view digits);

/// `1 file`, `1,200 files`.
std::string counted(uint64_t count, std::string_view noun);

/// `; did you mean 'x'?` for the nearest of the known names, or nothing if none is near.
std::string didYouMean(std::string_view name, std::span<const std::string> known);

}  // namespace shadetrim
