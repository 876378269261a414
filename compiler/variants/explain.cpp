#include "compiler/variants/explain.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace shadetrim {
namespace {

std::vector<Reason> reasonsUndeclared(const KeywordSpace& space, const Key& key) {
  std::vector<Reason> reasons;
  for (const KeywordSet& set : space.sets) {
    const std::vector<std::string> on = space.namesOf(key & space.keyOf(set.entries));
    if (on.size() > 1) {
      reasons.push_back(
          {.text = join(on, " and ") + " are entries of one set, so only one can be on", .where = set.where});
    } else if (on.empty() && std::ranges::count(set.entries, "") == 0) {
      reasons.push_back({.text = fmt::format("one of {} must be on", describeSet(set)), .where = set.where});
    }
  }
  return reasons;
}

bool tierAccepts(const Funnel& funnel, const Step::Alternative& tier, const Key& key) {
  return std::ranges::all_of(
      tier.clauses, [&](const Clause& clause) { return funnel.diagram.contains(clause.allows, key); });
}

void addRulesNaming(const Funnel& funnel, const Key& key, StepKind step, std::span<const Rule* const> rules,
                    std::vector<Reason>& reasons) {
  for (const Rule* rule : rules) {
    const Key named = funnel.space.keyOf(rule->keywordsNamed());
    if (rule->kind == Rule::Kind::Variant ? named == key : !(named & key).empty())
      reasons.push_back({step, true, rule->text, rule->where});
  }
}

void addUsers(const Funnel& funnel, const Key& key, StepKind step, std::span<const MaterialUse> uses,
              std::vector<Reason>& reasons) {
  for (const MaterialUse& use : uses) {
    if ((funnel.space.materialKey(use.keywords) & funnel.setByMaterials) == (key & funnel.setByMaterials))
      reasons.push_back({step, true, use.name + " has its shader_feature keywords", use.where});
  }
}

}  // namespace

std::vector<Reason> reasonsAgainst(const Funnel& funnel, const Key& key, StepKind last) {
  if (!funnel.diagram.contains(funnel.steps[0].left, key)) return reasonsUndeclared(funnel.space, key);
  std::vector<Reason> reasons;
  const Step* recorded = funnel.find(StepKind::Recorded);
  for (const Step& step : funnel.steps) {
    if (step.kind > last || funnel.diagram.contains(step.allows, key)) continue;
    if (step.kind == StepKind::Materials) {
      if (recorded && funnel.diagram.contains(recorded->allows, key)) continue;
      const std::string names = join(funnel.space.namesOf(key & funnel.setByMaterials), " ");
      reasons.push_back(
          {step.kind, false, fmt::format("no material has exactly the keywords \"{}\"", names)});
      continue;
    }
    const auto addBroken = [&](const std::vector<Clause>& clauses, const std::string& prefix) {
      for (const Clause& clause : clauses) {
        if (!funnel.diagram.contains(clause.allows, key))
          reasons.push_back({step.kind, false, prefix + clause.text, clause.where});
      }
    };
    addBroken(step.clauses, "");
    const auto accepts = [&](const Step::Alternative& tier) { return tierAccepts(funnel, tier, key); };
    if (std::ranges::any_of(step.tiers, accepts)) continue;
    for (const Step::Alternative& tier : step.tiers) addBroken(tier.clauses, tier.tier->name + ": ");
  }
  return reasons;
}

std::vector<Reason> reasonsFor(const Funnel& funnel, const Key& key, std::span<const MaterialUse> materials,
                               std::span<const MaterialUse> recorded) {
  std::vector<Reason> reasons;
  for (const Step& step : funnel.steps) {
    addRulesNaming(funnel, key, step.kind, step.rules, reasons);
    for (const Step::Alternative& tier : step.tiers) {
      if (!tierAccepts(funnel, tier, key)) continue;
      reasons.push_back({step.kind, true, tier.tier->name + " accepts it", tier.tier->where});
      addRulesNaming(funnel, key, step.kind, tier.rules, reasons);
    }
    if (step.kind == StepKind::Materials) addUsers(funnel, key, step.kind, materials, reasons);
    if (step.kind == StepKind::Recorded) addUsers(funnel, key, step.kind, recorded, reasons);
  }
  if (reasons.empty()) reasons.push_back({StepKind::Declared, true, "it is declared, and no rule drops it"});
  return reasons;
}

Failure failWithReasons(const Location& where, const std::string& message,
                        const std::vector<Reason>& reasons) {
  Failure failure = fail(where, "{}", message);
  for (const Reason& reason : reasons)
    failure.diagnostics.push_back({Severity::Note, reason.where, reason.text});
  return failure;
}

}  // namespace shadetrim
