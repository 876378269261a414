#include "runtime/pack/pack_contents.h"

#include <algorithm>
#include <set>

#include "runtime/pack/variant_description.h"

namespace shadetrim {

std::optional<uint32_t> StageModules::moduleFor(const Key& key) const {
  const auto found = std::ranges::lower_bound(choices, key & macroKeywords, {}, &Choice::key);
  if (found == choices.end() || found->key != (key & macroKeywords)) return std::nullopt;
  return found->module;
}

std::vector<std::string> keywordNames(std::span<const Keyword> keywords, const Key& key) {
  std::vector<std::string> names;
  for (size_t i = 0; i < keywords.size(); ++i) {
    if (key.has(i)) names.push_back(keywords[i].name);
  }
  return names;
}

Key variantKeywords(std::span<const Keyword> keywords) {
  Key mask;
  for (size_t i = 0; i < keywords.size(); ++i) mask.set(i, keywords[i].form == KeywordForm::Variant);
  return mask;
}

std::vector<uint32_t> resourcesOf(std::span<const uint32_t> program, const ShaderReflection& reflection) {
  ProgramScanner scanner;
  scanner.scan(program, reflection);
  std::vector<uint32_t> indices;
  for (const ProgramScanner::BoundVariable& variable : scanner.resources())
    indices.push_back(variable.resource);
  indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
  return indices;
}

std::vector<UsedResource> resourcesOfAllVariants(const PackContents& contents) {
  std::set<std::pair<uint32_t, size_t>> modules;  // with their stages
  for (const PassContents& pass : contents.passes) {
    for (size_t stage = 0; stage < pass.stages.size(); ++stage) {
      for (const StageModules::Choice& choice : pass.stages[stage].choices)
        modules.emplace(choice.module, stage);
    }
  }
  std::vector<UsedResource> all;
  all.reserve(contents.reflection.resources.size());
  for (const Resource& resource : contents.reflection.resources) all.push_back({resource});
  for (const auto& [module, stage] : modules) {
    for (const uint32_t index : resourcesOf(contents.modules[module].words, contents.reflection)) {
      if (static_cast<Stage>(stage) == Stage::Vertex) {
        all[index].inVertex = true;
      } else {
        all[index].inFragment = true;
      }
    }
  }
  std::erase_if(all, [](const UsedResource& used) { return !used.inVertex && !used.inFragment; });
  return all;
}

Variant describeVariant(const ShaderReflection& reflection, size_t pass, const Key& key,
                        std::span<const uint32_t> vertex, std::span<const uint32_t> fragment) {
  VariantDescriber describer;
  return describer.describe(reflection, {static_cast<uint32_t>(pass), key.words}, vertex, fragment).copy();
}

}  // namespace shadetrim
