#include "compiler/variants/keyword_space.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace shadetrim {
namespace {

// Graphs often declare keywords that their target's pass has anyway. Those add no variants.
bool repeatsPipelineKeywords(const KeywordSet& set, const Pass& pass) {
  const auto inPipeline = [&](const std::string& entry) {
    return entry.empty() || std::ranges::any_of(pass.keywordSets, [&](const KeywordSet& other) {
             return other.fromPipeline && std::ranges::count(other.entries, entry) > 0;
           });
  };
  return !set.fromPipeline && std::ranges::all_of(set.entries, inPipeline);
}

}  // namespace

std::optional<uint32_t> KeywordSpace::find(const std::string& name) const {
  const auto found = numbers.find(name);
  return found == numbers.end() ? std::nullopt : std::optional(found->second);
}

std::optional<uint32_t> KeywordSpace::findStatic(const std::string& name) const {
  const std::optional<uint32_t> number = find(name);
  return number && dynamic.has(*number) ? std::nullopt : number;
}

Key KeywordSpace::keyOf(std::span<const std::string> names) const {
  Key key;
  for (const std::string& name : names) {
    if (const auto number = findStatic(name)) key.set(*number);
  }
  return key;
}

std::vector<std::string> KeywordSpace::namesOf(const Key& key) const {
  std::vector<std::string> names;
  for (size_t i = 0; i < keywords.size(); ++i) {
    if (key.has(i)) names.push_back(keywords[i].name);
  }
  return names;
}

Key KeywordSpace::entryFor(const KeywordSet& set, const Key& enabled) const {
  auto chosen = std::ranges::find_if(set.entries, [&](const std::string& entry) {
    return !entry.empty() && enabled.has(numbers.at(entry));
  });
  if (chosen == set.entries.end()) chosen = std::ranges::find(set.entries, "");
  return keyOf({chosen == set.entries.end() ? set.entries.begin() : chosen, 1});
}

Key KeywordSpace::materialKey(std::span<const std::string> names) const {
  const Key enabled = keyOf(names);
  Key key;
  for (const KeywordSet& set : sets) {
    if (set.kind == KeywordKind::ShaderFeature) key = key | entryFor(set, enabled);
  }
  return key & ofMaterials;
}

Result<KeywordSpace> makeKeywordSpace(const Shader& shader, const Pass& pass, const KeywordAliases& aliases) {
  KeywordSpace space;
  Key notOfMaterials;
  for (const KeywordSet& set : pass.keywordSets) {
    const bool repeats = shader.fromGraph && repeatsPipelineKeywords(set, pass);
    for (const std::string& entry : set.entries) {
      if (entry.empty()) continue;
      const auto [found, isNew] = space.numbers.emplace(entry, space.keywords.size());
      if (isNew) space.keywords.push_back({entry});
      if (space.keywords.size() > maxKeywords)
        return fail(set.where, "pass {} declares more than the limit of {} keywords", pass.name, maxKeywords);
      const uint32_t number = found->second;
      if (set.onlyStage != Stage::Fragment) space.seenBy[0].set(number);
      if (set.onlyStage != Stage::Vertex) space.seenBy[1].set(number);
      if (repeats) continue;
      (set.kind == KeywordKind::ShaderFeature ? space.ofMaterials : notOfMaterials).set(number);
      if (set.kind == KeywordKind::DynamicBranch) {
        space.dynamic.set(number);
        space.keywords[number].form = KeywordForm::UniformBranch;
      }
    }
    if (!repeats && set.kind != KeywordKind::DynamicBranch && !set.entries.empty()) space.sets.push_back(set);
  }
  space.ofMaterials = space.ofMaterials & ~notOfMaterials;
  for (const auto& [alias, name] : aliases) {
    if (const auto number = space.find(name)) space.numbers.emplace(alias, *number);
  }
  return space;
}

std::string describeSet(const KeywordSet& set) {
  std::vector<std::string> entries = set.entries;
  std::ranges::replace(entries, std::string(), std::string("_"));
  return join(entries, " ");
}

}  // namespace shadetrim
