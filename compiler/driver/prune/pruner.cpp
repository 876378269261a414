#include "compiler/driver/prune/pruner.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "compiler/driver/prune/usage.h"
#include "compiler/unity/urp_rules.h"
#include "compiler/variants/emission.h"
#include "compiler/variants/explain.h"
#include "compiler/variants/named_variants.h"
#include "compiler/variants/ranking.h"

namespace shadetrim {
namespace {

PassSelection selectionOfPass(size_t pass, const Funnel& funnel, KeptSet kept) {
  return {pass, funnel.space.keywords, std::move(kept), funnel.diagram.extract(funnel.steps[0].left)};
}

struct ShaderPruning {
  const Pruner& pruner;
  PrunedShader& result;
  Diagnostics& warnings;
  const VariantChoice& choice = pruner.choice;
  const Shader& counted = result.subject.counted();
  const Shader* ours = result.subject.ours;
  bool hasProfile = !choice.profile.empty();

  bool isChosen(const Shader& shader, const Pass& pass) const {
    return std::ranges::any_of(choice.passes,
                               [&](const std::string& name) { return passIsCalled(shader, pass, name); });
  }

  bool isSkipped(const Shader& shader, const Pass& pass, Rule::Scope scope) const {
    const std::vector<const Rule*> rules =
        profileRules({.profile = &pruner.profile, .scope = scope}, shader, pass);
    return std::ranges::count(rules, Rule::Kind::SkipPass, &Rule::kind) > 0;
  }

  /// A profile that says what is emitted stands in for a project, so nothing else prunes that pass.
  bool profileDecidesAlone(const Pass& ownPass) const {
    const std::vector<const Rule*> rules = profileRules({.profile = &pruner.profile}, *ours, ownPass);
    return !pruner.project && std::ranges::count(rules, Rule::Scope::Emitted, &Rule::scope) > 0;
  }

  /// The pass of ours that is emitted for each counted pass.
  std::vector<std::optional<size_t>> counterparts() const {
    std::vector<std::optional<size_t>> found(counted.passes.size());
    for (size_t i = 0; ours && i < found.size(); ++i) {
      const std::optional<size_t> match = result.subject.unity ? counterpartOf(counted.passes[i], *ours) : i;
      if (std::ranges::count(found, match) == 0) found[i] = match;
    }
    return found;
  }

  // Unity has no such pass as PlanarShadow, so it is built only when it is asked for.
  void addOwnChosenPasses() {
    const std::vector<std::optional<size_t>> matched = counterparts();
    for (size_t i = 0; i < ours->passes.size(); ++i) {
      if (isChosen(*ours, ours->passes[i]) && std::ranges::count(matched, i) == 0)
        result.subject.unity->shader.passes.push_back(ours->passes[i]);
    }
  }

  void noteRulesThatDrop(Funnel& funnel) {
    const Step* step = funnel.find(StepKind::Profile);
    const auto note = [&](const std::vector<Clause>& clauses) {
      for (const Clause& clause : clauses) {
        if (clause.rule && !clause.rule->builtIn && !result.rulesThatDrop.contains(clause.rule) &&
            !funnel.diagram.isWithin(funnel.steps[0].left, clause.allows)) {
          result.rulesThatDrop.insert(clause.rule);
        }
      }
    };
    if (!step) return;
    note(step->clauses);
    for (const Step::Alternative& tier : step->tiers) note(tier.clauses);
  }

  Result<> buildFunnels(const std::vector<std::optional<size_t>>& matched) {
    const Pruning all = pruner.pruningOf(result.subject, result.inProject, pruner.plan, result.materials);
    TRY_ASSIGN(std::vector<RecordedUses> recorded,
               sortRecordedVariants(counted, result.inProject, all, result.stale));
    for (size_t i = 0; i < counted.passes.size(); ++i) {
      if (!choice.passes.empty() && !isChosen(counted, counted.passes[i]) &&
          !(matched[i] && isChosen(*ours, ours->passes[*matched[i]]))) {
        continue;
      }
      if (isSkipped(counted, counted.passes[i], all.scope)) continue;
      Pruning ofPass = all;
      ofPass.recorded = &recorded[i].current;
      if (!result.subject.unity && profileDecidesAlone(counted.passes[i])) ofPass.validity = nullptr;
      TRY_ASSIGN(Funnel funnel, buildFunnel(counted, counted.passes[i], ofPass));
      noteRulesThatDrop(funnel);
      warnOfLostMaterials(counted, result.materials, funnel, warnings);
      TRY(checkDiagramSize(funnel, {counted.path}));
      KeptSet kept = funnel.diagram.extract(funnel.kept());
      result.passes.push_back({.pass = i,
                               .funnel = std::move(funnel),
                               .kept = std::move(kept),
                               .recorded = std::move(recorded[i].current),
                               .stale = std::move(recorded[i].stale)});
    }
    return {};
  }

  // What Unity would make of the named variants. They are built even if it would strip them.
  void keepNamedVariants(PrunedPass& pass) {
    std::vector<Key> keys;
    for (const std::string& variant : choice.variants) {
      const Key key = keyInPass(counted, pass.funnel.space, parseVariant(variant));
      if (pass.kept.contains(key & ~pass.funnel.leftToRunTime)) {
        keys.push_back(key & ~pass.funnel.leftToRunTime);
      } else if (const auto reasons = reasonsAgainst(pass.funnel, key);
                 pruner.project && pass.emitted && !reasons.empty()) {
        warn(warnings, {counted.path}, "Unity would strip \"{}\" from pass {}: {}", variant, pass.funnel.pass,
             reasons[0].text);
      }
    }
    pass.kept = KeptSet::fromKeys(pass.kept.keywordCount, std::move(keys));
  }

  Result<> emitNamedVariants(const std::vector<std::optional<size_t>>& matched) {
    const Pruning own{.aliases = pruner.urpRules.aliases,
                      .validity = ours->fromGraph && !pruner.project ? &pruner.libraryRules.rules : nullptr,
                      .profile = hasProfile ? &pruner.profile : nullptr,
                      .mayHold = !pruner.project,
                      .materials = ours->materialKeywords ? &result.materials : nullptr};
    std::vector<Funnel> funnels;
    std::vector<PrunedPass*> emitting;
    for (PrunedPass& pass : result.passes) {
      if (!matched[pass.pass] || pass.funnel.isRemoved()) continue;
      TRY_ASSIGN(Funnel funnel, buildFunnel(*ours, ours->passes[*matched[pass.pass]], own));
      noteRulesThatDrop(funnel);
      funnels.push_back(std::move(funnel));
      emitting.push_back(&pass);
    }
    TRY_ASSIGN(auto keys, findNamedVariants(*ours, funnels, choice.variants, hasProfile, warnings));
    for (size_t i = 0; i < funnels.size(); ++i) {
      if (keys[i].empty()) continue;
      emitting[i]->emitted =
          selectionOfPass(*matched[emitting[i]->pass], funnels[i],
                          KeptSet::fromKeys(funnels[i].space.keywords.size(), std::move(keys[i])));
    }
    return {};
  }

  Result<> emit(PrunedPass& pass, size_t counterpart) {
    if (!result.subject.unity) {
      pass.emitted = selectionOfPass(counterpart, pass.funnel, pass.kept);
      return {};
    }
    const Pruning own{.aliases = pruner.urpRules.aliases,
                      .profile = hasProfile ? &pruner.profile : nullptr,
                      .mayHold = false,
                      .materials = result.materials.empty() ? nullptr : &result.materials,
                      .recorded = &pass.recorded};
    TRY_ASSIGN(Funnel funnel, buildFunnel(*ours, ours->passes[counterpart], own));
    noteRulesThatDrop(funnel);
    TRY_ASSIGN(KeptSet kept, profileDecidesAlone(ours->passes[counterpart])
                                 ? Result<KeptSet>(funnel.diagram.extract(funnel.kept()))
                                 : emittedKeys(pass.funnel, funnel, {ours->path}));
    pass.emitted = selectionOfPass(counterpart, funnel, std::move(kept));
    pass.lacking = lackingKeywords(pass.funnel.space, pass.kept, funnel.space);
    return {};
  }

  Result<> sample(const std::string& pass, std::span<const Keyword> keywords, KeptSet& kept) const {
    if (!choice.sample || *choice.sample >= kept.size()) return {};
    if (*choice.sample > choice.maxVariants)
      return checkVariantLimit(counted.path, pass, keywords, kept, choice.maxVariants);
    kept = KeptSet::fromKeys(kept.keywordCount, sampleKeys(kept, *choice.sample, choice.seed));
    return {};
  }

  Result<> run() {
    if (ours && result.subject.unity) addOwnChosenPasses();
    std::vector<std::optional<size_t>> matched = counterparts();
    for (std::optional<size_t>& own : matched) {
      if (!own) continue;
      const Pass& pass = ours->passes[*own];
      if (isSkipped(*ours, pass, Rule::Scope::Emitted) || (pass.disabled && !isChosen(*ours, pass)))
        own.reset();
    }
    TRY(buildFunnels(matched));
    if (ours && !choice.variants.empty()) TRY(emitNamedVariants(matched));
    for (PrunedPass& pass : result.passes) {
      if (choice.variants.empty()) {
        if (matched[pass.pass] && !pass.funnel.isRemoved()) TRY(emit(pass, *matched[pass.pass]));
      } else if (!result.subject.unity && !pruner.project) {
        pass.kept = pass.emitted ? pass.emitted->kept : KeptSet{pass.kept.keywordCount};
      } else {
        keepNamedVariants(pass);
      }
      TRY(sample(pass.funnel.pass, pass.funnel.space.keywords, pass.kept));
      if (!pass.emitted) continue;
      if (!result.subject.unity && choice.variants.empty()) pass.emitted->kept = pass.kept;
      TRY(sample(pass.funnel.pass, pass.emitted->keywords, pass.emitted->kept));
    }
    return {};
  }
};

}  // namespace

Result<std::unique_ptr<const Pruner>> Pruner::open(const VariantChoice& choice, Sources& sources,
                                                   Diagnostics& diagnostics) {
  auto pruner = std::make_unique<Pruner>();
  pruner->choice = choice;
  TRY_ASSIGN(pruner->profile, readProfile(choice.profile.empty() ? "default" : choice.profile, sources));
  TRY_ASSIGN(pruner->urpRules, readProfile("library/urp", sources));
  TRY_ASSIGN(pruner->libraryRules, readProfile("library/valid", sources));
  if (!choice.project.empty()) {
    TRY_ASSIGN(pruner->stock, StockCatalog::of(sources));
    TRY_ASSIGN(pruner->project, readUnityProject(choice.project, choice.platform, choice.logs, *pruner->stock,
                                                 sources, diagnostics));
    pruner->plan = planBuild(*pruner->project);
  } else if (!choice.logs.empty()) {
    return fail({choice.logs[0]}, "a log is about a project; name that with --project");
  } else if (!choice.platform.empty()) {
    warn(diagnostics, {},
         "--platform has no effect without --project; --profile mobile or desktop prunes a shader alone");
  }
  return std::unique_ptr<const Pruner>(std::move(pruner));
}

Result<std::optional<Subject>> Pruner::subjectOf(const std::string& input, const Shader* ours,
                                                 const LoadOptions& options, Sources& sources,
                                                 Diagnostics& warnings) const {
  Subject subject{ours};
  TRY_ASSIGN(subject.unity, unityViewOf(input, ours, project ? &plan : nullptr, options, sources, warnings));
  if (ours && subject.unity) subject.unity->shader.materialKeywords = ours->materialKeywords;
  return ours || subject.unity ? std::optional(std::move(subject)) : std::nullopt;
}

Result<PrunedShader> Pruner::prune(Subject subject, Diagnostics& warnings) const {
  PrunedShader result{std::move(subject)};
  const Shader& counted = result.subject.counted();
  if (project && !counted.materialKeywords) {
    const bool byGuid = result.subject.unity && !result.subject.unity->guid.empty();
    result.inProject = project->find(byGuid ? result.subject.unity->guid : counted.path);
  }
  if (project || counted.materialKeywords)
    result.materials =
        materialsOf(result.subject.ours ? *result.subject.ours : counted, result.inProject, plan);
  TRY(ShaderPruning{*this, result, warnings}.run());
  return result;
}

Pruning Pruner::pruningOf(const Subject& subject, const ProjectShader* inProject, const BuildPlan& build,
                          const std::vector<MaterialUse>& materials) const {
  Pruning all{.aliases = urpRules.aliases,
              .scope = subject.unity ? Rule::Scope::Kept : Rule::Scope::Emitted,
              .mayHold = !subject.isHidden(),
              .mayList = !subject.isHidden(),
              .materials = materials.empty() ? nullptr : &materials};
  const bool fromGraph = subject.counted().fromGraph;
  if (!choice.profile.empty() || (fromGraph && !project && choice.variants.empty())) all.profile = &profile;
  if (!project) {
    if (fromGraph) all.validity = &libraryRules.rules;
    return all;
  }
  if (checksEachVariant(*build.project)) all.validity = &urpRules.rules;
  if (!build.tiers.empty()) all.settings = &build.tiers;
  const bool instanced =
      subject.counted().materialKeywords || (inProject && build.useOf(*inProject).instanced);
  all.engine = &build.engineRules[instanced ? 1 : 0];
  return all;
}

Selection selectionOf(const PrunedShader& shader, const Pruner& pruner) {
  Selection selection{.options = pruner.profile.options};
  for (const PrunedPass& pass : shader.passes) {
    if (pass.emitted) selection.passes.push_back(*pass.emitted);
  }
  std::ranges::sort(selection.passes, {}, &PassSelection::pass);
  return selection;
}

Result<> checkVariantLimit(const std::string& file, const std::string& pass,
                           std::span<const Keyword> keywords, const KeptSet& kept, uint64_t limit) {
  if (kept.size() <= limit) return {};
  Failure failure =
      fail({file},
           "pass {} keeps {} variants, more than the limit of {}; prune it with --profile, take a "
           "smaller --sample, or raise --max-variants",
           pass, countOf(kept).grouped(), groupDigits(std::to_string(limit)));
  constexpr size_t keywordsShown = 10;
  const std::vector<KeywordCost> ranking = rankKeywords(keywords, kept);
  for (size_t i = 0; i < std::min(ranking.size(), keywordsShown); ++i) {
    failure.diagnostics.push_back(
        {Severity::Note,
         {file},
         fmt::format("fixing {} saves {} if off, {} if on", ranking[i].keyword,
                     ranking[i].savedIfOff.grouped(), ranking[i].savedIfOn.grouped())});
  }
  return failure;
}

}  // namespace shadetrim
