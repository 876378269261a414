#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace shadetrim {

/// A declaration or a function at the top level of preprocessed GLSL, or a directive between them. The views
/// point into the source.
struct GlslItem {
  std::string text;                      // with the white space before it
  std::vector<std::string_view> words;   // those outside any brackets
  std::vector<std::string_view> layout;  // those of its layout qualifiers
  size_t start = 0;                      // of its first word, in `text`
  int64_t line = 0;                      // of that word
  std::string_view file;                 // in quotation marks
  bool hasBraces = false;
  bool isFunction = false;

  bool has(std::string_view word) const;
  bool hasLayout(std::string_view word) const;
  /// Puts the compiler back at the line where the item starts.
  std::string lineDirective() const;
};

using GlslRenames = std::map<std::string_view, std::string>;

/// The items' texts add up to the source, but for the words that are renamed. Layout qualifiers never are.
std::vector<GlslItem> splitGlsl(std::string_view text, const GlslRenames& renames);

}  // namespace shadetrim
