#pragma once

#include <memory>

#include <map>
#include "compiler/hlsl/preprocess/preprocessor.h"
#include "tests/compiler/hlsl/projection.h"

namespace shadetrim::test {

/// A text's tokens and syntax, in all variants of some keywords at once.
struct ParsedSource {
  std::vector<std::string> keywords;
  Conditions conditions;
  Expansion expansion;
  std::vector<hlsl::Syntax> declarations;

  Key keyOf(const std::string& names) const;
  Projection variant(const Key& key) const { return {expansion, conditions, key}; }
  /// The messages of one variant's problems, with their notes.
  std::string errors(const Key& key = {}) const;
};

struct ParseOptions {
  std::vector<std::string> keywords;
  std::optional<Key> only;  // else every combination of the keywords
  MacroDialect dialect = MacroDialect::Fxc;
  bool parses = true;  // else it is only preprocessed
  std::map<std::string, std::string> includes;
};

/// The text is the file a.hlsl. It throws OverBudget.
std::unique_ptr<ParsedSource> parseSource(const std::string& text, const ParseOptions& options = {});

/// K0, K1 and so on.
std::vector<std::string> numberedKeywords(size_t count);
/// Every combination of so many keywords.
std::vector<Key> allKeys(size_t keywordCount);
/// `#if K@`, the text, `#endif`.
std::string optionally(std::string_view text);
/// `opener` for each number below `count`, the core, then `closer` for each from the last to the first.
std::string nested(size_t count, std::string_view opener, std::string_view core, std::string_view closer);
/// `pattern` for each number below `count`, which stands for its `@`.
std::string repeated(size_t count, std::string_view pattern);

}  // namespace shadetrim::test
