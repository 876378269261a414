#include "compiler/variants/named_variants.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "compiler/variants/explain.h"

namespace shadetrim {
namespace {

bool lacksAnEntry(const Funnel& funnel, const Key& key) {
  return std::ranges::any_of(funnel.space.sets, [&](const KeywordSet& set) {
    return (funnel.space.keyOf(set.entries) & (key | funnel.leftToRunTime)).empty() &&
           std::ranges::count(set.entries, "") == 0;
  });
}

// Our library compiles combinations that URP never asks for, so one that is named outright is only remarked
// on.
bool isTolerated(const Funnel& funnel, const Key& key) {
  if (!funnel.diagram.contains(funnel.steps[0].left, key)) return false;
  return std::ranges::all_of(funnel.find(StepKind::Valid)->clauses, [&](const Clause& clause) {
    return clause.rule || funnel.diagram.contains(clause.allows, key);
  });
}

}  // namespace

std::span<const std::string> engineKeywords() {
  static const std::vector<std::string> names{"STEREO_INSTANCING_ON", "STEREO_MULTIVIEW_ON",
                                              "STEREO_CUBEMAP_RENDER_ON", "UNITY_SINGLE_PASS_STEREO"};
  return names;
}

std::vector<std::string> parseVariant(const std::string& text) {
  std::vector<std::string> names = splitWords(text, " \t\r\n,");
  std::erase(names, "_");
  return names;
}

Key keyInPass(const Shader& shader, const KeywordSpace& space, const std::vector<std::string>& names) {
  Key key = space.keyOf(names);
  const Key ofMaterial = shader.materialKeywords ? space.keyOf(*shader.materialKeywords) : Key{};
  for (const KeywordSet& set : space.sets) {
    const Key inSet = space.keyOf(set.entries);
    if ((key & inSet).empty() && shader.materialKeywords) key = key | space.entryFor(set, ofMaterial);
    if ((key & inSet).empty() && shader.fromGraph && std::ranges::count(set.entries, "") == 0)
      key = key | space.keyOf({&set.entries[set.defaultEntry], 1});
  }
  return key;
}

Result<std::vector<std::vector<Key>>> findNamedVariants(const Shader& shader, std::span<const Funnel> funnels,
                                                        const std::vector<std::string>& variants,
                                                        bool mustBeKept, Diagnostics& warnings) {
  const StepKind last = mustBeKept ? StepKind::Forms : StepKind::Valid;
  std::vector<std::vector<Key>> keys(funnels.size());
  for (const std::string& variant : variants) {
    const std::vector<std::string> names = parseVariant(variant);
    std::optional<Failure> incomplete;
    std::vector<std::string> onlyInSkipped;
    std::vector<const KeywordSpace*> placed;
    for (size_t i = 0; i < funnels.size(); ++i) {
      const Funnel& funnel = funnels[i];
      const Key named = keyInPass(shader, funnel.space, names);
      const Key key = named & ~funnel.leftToRunTime;
      if (!funnel.diagram.contains(funnel.leftAfter(last), key)) {
        const std::vector<Reason> reasons = reasonsAgainst(funnel, named, last);
        if (mustBeKept || !isTolerated(funnel, key)) {
          const std::string message = fmt::format("pass {} has no variant \"{}\"", funnel.pass, variant);
          if (!lacksAnEntry(funnel, key)) return failWithReasons({shader.path}, message, reasons);
          if (!incomplete) incomplete = failWithReasons({shader.path}, message, reasons);
          std::ranges::copy(funnel.space.namesOf(funnel.space.keyOf(names)),
                            std::back_inserter(onlyInSkipped));
          continue;
        }
        warn(warnings, {shader.path}, "a pipeline never asks pass {} for \"{}\": {}", funnel.pass, variant,
             reasons.at(0).text);
      }
      keys[i].push_back(key);
      placed.push_back(&funnel.space);
    }
    for (const KeywordSpace* space : placed)
      std::erase_if(onlyInSkipped, [&](const std::string& name) { return space->find(name).has_value(); });
    if (incomplete && (placed.empty() || !onlyInSkipped.empty())) return *incomplete;
  }
  return keys;
}

}  // namespace shadetrim
