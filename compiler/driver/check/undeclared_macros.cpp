#include "compiler/driver/check/undeclared_macros.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/files.h"
#include "base/text.h"
#include "compiler/driver/pass_input.h"

namespace shadetrim {
namespace {

// Another compiler or platform defines these.
bool isPlatformMacro(std::string_view name) {
  static const std::vector<std::string> prefixes = splitWords("__ GL_ SHADER_ UNITY_ PLATFORM_");
  return name.ends_with("_KEYWORD_DECLARED") ||
         std::ranges::any_of(prefixes, [&](const std::string& prefix) { return name.starts_with(prefix); });
}

bool isInPipelinePackage(const std::string& path, const Shader& shader) {
  return path != shader.path && std::ranges::any_of(shader.pipelinePackages, [&](const auto& package) {
           return absolutePath(path).starts_with(absolutePath(package.second.folder + "/"));
         });
}

// Apart from case, underscores and a last `ON`, they may differ by one letter or by two that are swapped.
// Other digits make no typo, since keywords come in numbered families.
bool isTypoOf(const std::string& name, const std::string& keyword) {
  constexpr size_t shortestWithTypo = 4;
  std::string a = replaceAll(toUpper(name), "_", "");
  std::string b = replaceAll(toUpper(keyword), "_", "");
  if (a == b || a + "ON" == b || a == b + "ON") return true;
  if (std::max(a.size(), b.size()) < shortestWithTypo) return false;
  const auto common = static_cast<size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  a.erase(0, common);
  b.erase(0, common);
  while (!a.empty() && !b.empty() && a.back() == b.back()) {
    a.pop_back();
    b.pop_back();
  }
  const bool isSwap = a.size() == 2 && b == std::string{a[1], a[0]};
  return isSwap || (a.size() <= 1 && b.size() <= 1 && !parseInteger(a + b));
}

}  // namespace

bool declaresKeywords(const Shader& shader) {
  return std::ranges::any_of(shader.passes, [](const Pass& pass) { return !pass.keywordSets.empty(); });
}

std::vector<UndeclaredMacro> findUndeclaredMacros(const Shader& shader, const Selection& selection,
                                                  Sources& sources) {
  std::set<std::string> keywords;
  for (const Pass& pass : shader.passes) {
    for (const KeywordSet& set : pass.keywordSets) {
      for (const std::string& entry : set.entries) keywords.insert(entry.substr(0, entry.find('=')));
    }
  }
  keywords.erase("");
  std::vector<UndeclaredMacro> found;
  std::set<std::string> seen = keywords;
  for (const PassSelection& selected : selection.passes) {
    if (shader.fromGraph || shader.passes[selected.pass].refusal || selected.possible.size() == 0) continue;
    const PassInput input = inputOfPass(shader, selected, selection.options, sources);
    const std::unique_ptr<PreprocessedPass> pass = preprocessVariants(input, selected.possible);
    // Without the rest of the source, a name may only seem to have no definition.
    if (pass->overflow) continue;
    for (const Token& token : pass->expansion.unknownTestedNames) {
      const SourceFile& file = pass->expansion.files[token.file];
      const std::string name(token.text);
      if (file.builtin || isPlatformMacro(name) || seen.contains(name)) continue;
      const auto nearest =
          std::ranges::find_if(keywords, [&](const std::string& keyword) { return isTypoOf(name, keyword); });
      if ((!keywords.empty() && nearest == keywords.end()) || isInPipelinePackage(file.path, shader))
        continue;
      seen.insert(name);
      found.push_back({name, pass->expansion.locate(token), keywords.empty() ? "" : *nearest});
    }
  }
  return found;
}

Diagnostic describeUndeclared(const UndeclaredMacro& macro) {
  const std::string hint =
      macro.nearKeyword.empty()
          ? fmt::format("if it is a keyword, add `#pragma multi_compile _ {0}` or --keywords \"_ {0}\"",
                        macro.name)
          : fmt::format("did you mean '{}'?", macro.nearKeyword);
  return {Severity::Warning, macro.where,
          fmt::format("{} is tested, but never defined or declared; {}", macro.name, hint)};
}

Diagnostics noteUndeclaredKeywords(const Shader& shader, const Selection& selection, Sources& sources) {
  if (declaresKeywords(shader)) return {};
  const std::vector<UndeclaredMacro> macros = findUndeclaredMacros(shader, selection, sources);
  if (macros.empty()) return {};
  std::vector<std::string> names;
  Count variants{"1"};
  for (const UndeclaredMacro& macro : macros) {
    names.push_back(macro.name);
    variants = variants + variants;
  }
  return {{Severity::Note, macros[0].where,
           fmt::format("tested but never declared: {}. Declaring each as a keyword, as with `#pragma "
                       "multi_compile _ {}` or --keywords \"_ {}\", would give {} variants",
                       join(names, ", "), names[0], names[0], variants.grouped())}};
}

}  // namespace shadetrim
