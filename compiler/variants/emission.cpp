#include "compiler/variants/emission.h"

#include "base/error.h"

namespace shadetrim {

Result<KeptSet> emittedKeys(const Funnel& unity, Funnel& ours, const Location& where) {
  std::vector<std::optional<uint32_t>> renamed;
  Key shared;
  Key ofPipeline;  // those of them that materials do not decide in Unity
  for (const Keyword& keyword : unity.space.keywords) {
    const std::optional<uint32_t> number = ours.space.findStatic(keyword.name);
    if (number) {
      shared.set(*number);
      ofPipeline.set(*number, !unity.setByMaterials.has(renamed.size()));
    }
    renamed.push_back(number);
  }
  Diagram& diagram = ours.diagram;
  std::vector<Diagram::Set> limits{
      ours.leftAfter(StepKind::Profile),
      diagram.adopt(unity.diagram.extract(unity.leftAfter(StepKind::Recorded)), renamed)};
  const Step* asked = ours.find(StepKind::Recorded);
  if (!asked) asked = ours.find(StepKind::Materials);
  if (asked) limits.push_back(diagram.ignoring(asked->allows, ofPipeline));
  const bool followsMaterials = asked || unity.find(StepKind::Settings);
  for (const KeywordSet& set : ours.space.sets) {
    const Key inSet = ours.space.keyOf(set.entries);
    if (followsMaterials && (inSet & ~ours.space.ofMaterials).empty()) continue;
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
