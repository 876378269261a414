#include "compiler/variants/selection.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/text.h"
#include "compiler/variants/named_variants.h"
#include "compiler/variants/ranking.h"

namespace shadetrim {
namespace {

bool isChosenPass(const Pass& pass, const VariantChoice& choice) {
  return choice.passes.empty() || std::ranges::any_of(choice.passes, [&](const std::string& name) {
           return passIsCalled(pass, name);
         });
}

Result<> checkNames(const std::vector<const Shader*>& shaders, const VariantChoice& choice,
                    const KeywordAliases& aliases) {
  std::set<std::string> passes;
  std::set<std::string> keywords;
  std::vector<std::string> unknownPasses = choice.passes;
  for (const Shader* shader : shaders) {
    for (const Pass& pass : shader->passes) {
      passes.insert(pass.name);
      std::erase_if(unknownPasses, [&](const std::string& name) { return passIsCalled(pass, name); });
      for (const KeywordSet& set : pass.keywordSets) keywords.insert(set.entries.begin(), set.entries.end());
    }
  }
  const Location where{shaders.size() == 1 ? shaders[0]->path : ""};
  if (!unknownPasses.empty()) {
    const std::vector<std::string> known(passes.begin(), passes.end());
    return fail(where, "there is no pass '{}', only {}{}", unknownPasses[0], join(known, ", "),
                didYouMean(unknownPasses[0], known));
  }
  for (const std::string& variant : choice.variants) {
    for (const std::string& name : parseVariant(variant)) {
      if (keywords.contains(name) || (aliases.contains(name) && keywords.contains(aliases.at(name))))
        continue;
      const std::vector<std::string> known(keywords.begin(), keywords.end());
      return fail(where, "no pass declares the keyword '{}'{}", name, didYouMean(name, known));
    }
  }
  return {};
}

Failure tooManyVariants(const Shader& shader, const PassSelection& selection, uint64_t limit) {
  constexpr size_t keywordsShown = 10;
  Failure failure =
      fail({shader.path},
           "pass {} keeps {} variants, more than the limit of {}; prune it with --profile, take a "
           "--sample, or raise --max-variants",
           shader.passes[selection.pass].name, countOf(selection.kept).grouped(),
           groupDigits(std::to_string(limit)));
  const std::vector<KeywordSaving> ranking = rankKeywords(selection.keywords, selection.kept);
  for (size_t i = 0; i < std::min(ranking.size(), keywordsShown); ++i) {
    failure.diagnostics.push_back({Severity::Note,
                                   {shader.path},
                                   fmt::format("fixing {} saves {} if off, {} if on", ranking[i].keyword,
                                               ranking[i].ifOff.grouped(), ranking[i].ifOn.grouped())});
  }
  return failure;
}

Result<Selection> selectOne(const Shader& shader, const VariantChoice& choice, const Profile& library,
                            const Profile& profile, Diagnostics& warnings) {
  const std::vector<MaterialUse> material{
      {"the material", {shader.path}, shader.materialKeywords.value_or(std::vector<std::string>{})}};
  const bool usesProfile = !choice.profile.empty() || (shader.fromGraph && choice.variants.empty());
  const Pruning pruning{.aliases = library.aliases,
                        .validity = shader.fromGraph ? &library.rules : nullptr,
                        .profile = usesProfile ? &profile : nullptr,
                        .materials = shader.materialKeywords ? &material : nullptr};
  Selection selection{.options = profile.options};
  std::vector<Funnel> funnels;
  for (size_t i = 0; i < shader.passes.size(); ++i) {
    if (!isChosenPass(shader.passes[i], choice)) continue;
    TRY_ASSIGN(Funnel funnel, buildFunnel(shader, shader.passes[i], pruning));
    selection.passes.push_back({i, funnel.space.keywords, funnel.diagram.extract(funnel.kept())});
    funnels.push_back(std::move(funnel));
  }
  std::vector<Funnel*> pointers;
  for (Funnel& funnel : funnels) pointers.push_back(&funnel);
  TRY_ASSIGN(const auto named, findNamedVariants(shader, pointers, choice.variants,
                                                 usesProfile ? StepKind::Forms : StepKind::Valid, warnings));
  for (size_t i = 0; i < funnels.size(); ++i) {
    KeptSet& kept = selection.passes[i].kept;
    if (!choice.variants.empty()) kept = KeptSet::fromKeys(kept.keywordCount, named[i]);
    if (std::min(kept.size(), choice.sample.value_or(UINT64_MAX)) > choice.maxVariants)
      return tooManyVariants(shader, selection.passes[i], choice.maxVariants);
    if (choice.sample && *choice.sample < kept.size())
      kept = KeptSet::fromKeys(kept.keywordCount, sampleKeys(kept, *choice.sample, choice.seed));
  }
  std::erase_if(selection.passes,
                [](const PassSelection& pass) { return pass.kept.root == KeptSet::dropped; });
  return selection;
}

}  // namespace

std::vector<Result<Selection>> selectVariants(const std::vector<const Shader*>& shaders,
                                              const VariantChoice& choice, Sources& sources,
                                              Diagnostics& warnings) {
  const Result<Profile> library = readProfile("library/valid", sources);
  const Result<Profile> profile = readProfile(choice.profile.empty() ? "default" : choice.profile, sources);
  const Result<> ready = !library   ? library.failure()
                         : !profile ? profile.failure()
                                    : checkNames(shaders, choice, library->aliases);
  std::vector<Result<Selection>> selections;
  for (const Shader* shader : shaders)
    selections.push_back(ready ? selectOne(*shader, choice, *library, *profile, warnings) : ready.failure());
  return selections;
}

Result<Selection> selectVariants(const Shader& shader, const VariantChoice& choice, Sources& sources,
                                 Diagnostics& warnings) {
  return std::move(selectVariants(std::vector{&shader}, choice, sources, warnings)[0]);
}

}  // namespace shadetrim
