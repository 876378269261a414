#pragma once

#include <string>
#include <string_view>

namespace shadetrim {

/// A float literal without a suffix. The value must be finite.
void appendShortestNumber(std::string& text, float value);

/// Shader text with each 32-bit float literal in the shortest form that reads back as the same number.
std::string withShortestNumbers(std::string_view text);

}  // namespace shadetrim
