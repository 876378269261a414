#include "compiler/variants/emission.h"

#include "base/error.h"

namespace shadetrim {

Result<KeptSet> emittedKeys(const Funnel& unity, Funnel& ours, const Location& where) {
  std::vector<std::optional<uint32_t>> renamed;
  Key shared;
  for (const Keyword& keyword : unity.space.keywords) {
    renamed.push_back(ours.space.findStatic(keyword.name));
    if (renamed.back()) shared.set(*renamed.back());
  }
  Diagram& diagram = ours.diagram;
  std::vector<Diagram::Set> limits{
      ours.leftAfter(StepKind::Profile),
      diagram.adopt(unity.diagram.extract(unity.leftAfter(StepKind::Recorded)), renamed)};
  for (const KeywordSet& set : ours.space.sets) {
    const Key inSet = ours.space.keyOf(set.entries);
    limits.push_back((inSet & shared).empty() ? heldKeys(set, ours.namedByProfile, ours.space, diagram)
                                              : diagram.allOff(inSet & ~shared));
  }
  const Diagram::Set emitted = diagram.clearing(diagram.allOf(std::move(limits)), ours.leftToRunTime);
  TRY(checkDiagramSize(ours, where));
  if (emitted == Diagram::nothing)
    return fail(where, "pass {} is pruned to nothing: our library has none of the variants that Unity keeps",
                ours.pass);
  return diagram.extract(emitted);
}

std::vector<std::string> lackingKeywords(const KeywordSpace& unity, const KeptSet& kept,
                                         const KeywordSpace& ours) {
  std::vector<std::string> names = unity.namesOf(kept.keywordsEver(true));
  std::erase_if(names, [&](const std::string& name) { return ours.find(name).has_value(); });
  return names;
}

}  // namespace shadetrim
