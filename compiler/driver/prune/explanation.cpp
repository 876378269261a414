#include "compiler/driver/prune/explanation.h"

#include <algorithm>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "compiler/driver/prune/name_checks.h"
#include "compiler/variants/named_variants.h"

namespace shadetrim {
namespace {

Explanation explainInPass(const PrunedShader& shader, const PrunedPass& pass,
                          const std::vector<std::string>& names) {
  const Funnel& funnel = pass.funnel;
  const Key key = keyInPass(shader.subject.counted(), funnel.space, names);
  Explanation explanation{.shader = shader.subject.counted().name,
                          .pass = funnel.pass,
                          .keywords = funnel.space.namesOf(key),
                          .kept = pass.kept.contains(key & ~funnel.leftToRunTime)};
  for (const std::string& name : names) {
    if (!funnel.space.find(name)) explanation.ignored.push_back(name);
  }
  explanation.reasons = explanation.kept ? reasonsFor(funnel, key, shader.materials, pass.recorded)
                                         : reasonsAgainst(funnel, key);
  if (explanation.reasons.empty()) explanation.reasons.push_back({.text = "--sample did not draw it"});
  return explanation;
}

}  // namespace

Result<std::vector<Explanation>> explainVariant(const Survey& survey, const std::string& variant) {
  std::vector<const Subject*> subjects;
  subjects.reserve(survey.shaders.size());
  for (const PrunedShader& shader : survey.shaders) subjects.push_back(&shader.subject);
  TRY(checkChosenNames({.variants = {variant}}, subjects, survey.pruner->urpRules.aliases));

  const std::vector<std::string> names = parseVariant(variant);
  std::vector<Explanation> explanations;
  size_t fewestIgnored = names.size();
  for (const PrunedShader& shader : survey.shaders) {
    for (const PrunedPass& pass : shader.passes) {
      explanations.push_back(explainInPass(shader, pass, names));
      fewestIgnored = std::min(fewestIgnored, explanations.back().ignored.size());
    }
  }
  if (survey.pruner->choice.passes.empty())
    std::erase_if(explanations, [&](const Explanation& one) { return one.ignored.size() > fewestIgnored; });
  return explanations;
}

Result<WayIntoBuild> explainInclusion(const Pruner& pruner, const std::string& input) {
  const UnityProject& project = *pruner.project;
  std::string name = input;
  if (const std::optional<StockInput> named = parseStockInput(input)) {
    TRY_ASSIGN(const StockShader stock, pruner.stock->findByName(named->name));
    name = stock.fullName();
  }
  const ProjectShader* shader = project.find(input);
  std::vector<std::string> names;
  for (const ProjectShader& candidate : project.shaders) {
    names.push_back(candidate.name);
    if (candidate.name == name && (!shader || pruner.plan.useOf(candidate).built)) shader = &candidate;
  }
  if (shader) return WayIntoBuild{shader->name, chainOfShader(*shader, pruner.plan)};
  const std::string path = isFile(input) ? input : joinPath(project.folder, input);
  if (!isFile(path))
    return fail({input}, "the project has no such file or shader{}", didYouMean(input, names));
  const std::string wanted = absolutePath(path);
  for (const auto& [reached, link] : *project.chains) {
    if (absolutePath(reached) == wanted) return WayIntoBuild{input, chainOfFile(reached, project)};
  }
  return WayIntoBuild{input};
}

}  // namespace shadetrim
