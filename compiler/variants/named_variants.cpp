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

std::vector<std::string> parseVariant(const std::string& text) {
  std::vector<std::string> names = splitWords(text, " \t\r\n,");
  std::erase(names, "_");
  return names;
}

Key keyInPass(const Shader& shader, const KeywordSpace& space, const std::vector<std::string>& names) {
  Key key = space.keyOf(names);
  const Key ofMaterial = shader.materialKeywords ? space.materialKey(*shader.materialKeywords) : Key{};
  for (const KeywordSet& set : space.sets) {
    const Key inSet = space.keyOf(set.entries);
    if ((key & inSet).empty()) key = key | (ofMaterial & inSet);
    if ((key & inSet).empty() && shader.fromGraph && std::ranges::count(set.entries, "") == 0)
      key = key | space.keyOf({&set.entries[set.defaultEntry], 1});
  }
  return key;
}

Result<std::vector<std::vector<Key>>> findNamedVariants(const Shader& shader,
                                                        std::span<Funnel* const> funnels,
                                                        const std::vector<std::string>& variants,
                                                        StepKind last, Diagnostics& warnings) {
  std::vector<std::vector<Key>> keys(funnels.size());
  for (const std::string& variant : variants) {
    const std::vector<std::string> names = parseVariant(variant);
    std::optional<Failure> incomplete;
    std::vector<std::string> unplaced = names;
    bool found = false;
    for (size_t i = 0; i < funnels.size(); ++i) {
      const Funnel& funnel = *funnels[i];
      const Key named = keyInPass(shader, funnel.space, names);
      const Key key = named & ~funnel.leftToRunTime;
      if (!funnel.diagram.contains(funnel.leftAfter(last), key)) {
        const std::vector<Reason> reasons = reasonsAgainst(funnel, named, last);
        if (last != StepKind::Valid || !isTolerated(funnel, key)) {
          const std::string message = fmt::format("pass {} has no variant \"{}\"", funnel.pass, variant);
          Failure failure = failWithReasons({shader.path}, message, reasons);
          if (!lacksAnEntry(funnel, key)) return failure;
          if (!incomplete) incomplete = std::move(failure);
          continue;
        }
        warn(warnings, {shader.path}, "a pipeline never asks pass {} for \"{}\": {}", funnel.pass, variant,
             reasons.at(0).text);
      }
      keys[i].push_back(key);
      std::erase_if(unplaced, [&](const std::string& name) { return funnel.space.find(name).has_value(); });
      found = true;
    }
    if (incomplete && (!found || !unplaced.empty())) return *incomplete;
  }
  return keys;
}

}  // namespace shadetrim
