#include "tests/compiler/hlsl/parsed_source.h"

#include <algorithm>

#include "base/text.h"

namespace shadetrim::test {

Key ParsedSource::keyOf(const std::string& names) const {
  Key key;
  for (const std::string& name : splitWords(names))
    key.set(std::ranges::find(keywords, name) - keywords.begin());
  return key;
}

std::string ParsedSource::errors(const Key& key) const {
  std::string text;
  for (const Problem& problem : expansion.problems) {
    if (variant(key).has(problem.when)) text += Failure{expansion.describe(problem)}.message() + '\n';
  }
  return text;
}

std::unique_ptr<ParsedSource> parseSource(const std::string& text, const ParseOptions& options) {
  const auto count = static_cast<uint32_t>(options.keywords.size());
  const KeptSet universe = options.only ? KeptSet::fromKeys(count, {*options.only})
                                        : KeptSet{.keywordCount = count, .root = KeptSet::kept};
  auto parsed = std::make_unique<ParsedSource>(ParsedSource{options.keywords, Conditions(universe)});
  Sources sources;
  for (const auto& [name, included] : options.includes) sources.provide(name, included);
  PreprocessorInput input{.file = {"a.hlsl"}, .source = text, .dialect = options.dialect};
  for (uint32_t i = 0; i < count; ++i)
    input.keywords.push_back({options.keywords[i], parsed->conditions.keyword(i)});
  input.findInclude = [&](const std::string& name, const SourceFile&) {
    return options.includes.contains(name) ? std::optional(SourceFile{name}) : std::nullopt;
  };
  input.describeMissingInclude = [](const std::string& name) { return "cannot find " + name; };
  runPreprocessor(input, parsed->conditions, sources, parsed->expansion);
  if (options.parses) parsed->declarations = hlsl::parseDeclarations(parsed->expansion, parsed->conditions);
  return parsed;
}

std::vector<std::string> numberedKeywords(size_t count) {
  return splitWords(repeated(count, "K@ "));
}

std::vector<Key> allKeys(size_t keywordCount) {
  std::vector<Key> keys(size_t{1} << keywordCount);
  for (size_t bits = 0; bits < keys.size(); ++bits) {
    for (size_t i = 0; i < keywordCount; ++i) {
      if (((bits >> i) & 1) != 0) keys[bits].set(i);
    }
  }
  return keys;
}

std::string repeated(size_t count, std::string_view pattern) {
  std::string text;
  for (size_t i = 0; i < count; ++i) text += replaceAll(pattern, "@", std::to_string(i));
  return text;
}

std::string optionally(std::string_view text) {
  return "\n#if K@\n" + std::string(text) + "\n#endif\n";
}

std::string nested(size_t count, std::string_view opener, std::string_view core, std::string_view closer) {
  std::string text = repeated(count, opener).append(core);
  for (size_t i = count; i-- > 0;) text += replaceAll(closer, "@", std::to_string(i));
  return text;
}

}  // namespace shadetrim::test
