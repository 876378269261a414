#include "compiler/driver/prune/idle_keywords.h"

#include <algorithm>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"

namespace shadetrim {
namespace {

constexpr std::string_view ditheringKeyword = "_DITHERING";

// The engine, its UI and the pipelines switch these, and newer versions add more of the same families.
bool looksLikeUnitys(const std::string& keyword) {
  static const std::vector<std::string> prefixes = splitWords(
      "UNITY_ STEREO_ SHADOWS_ LIGHTMAP LIGHTPROBE_ DIRLIGHTMAP_ DYNAMICLIGHTMAP_ VERTEXLIGHT_ DIRECTIONAL "
      "POINT SPOT SOFTPARTICLES_ ETC1_ PIXELSNAP_ LOD_FADE_ BILLBOARD_ EDITOR_ HDR_ PROBE_VOLUMES_ "
      "REFLECTION_PROBE_ SCREEN_COORD_ _MAIN_LIGHT_ _ADDITIONAL_LIGHT _REFLECTION_PROBE_ _SCREEN_SPACE_ "
      "_SHADOWS_ _DECAL_ _DEFERRED_ _GBUFFER_ _CLUSTER _USE_DRAW_ _DEPTH_MSAA_ _WRITE_");
  return std::ranges::any_of(prefixes,
                             [&](const std::string& prefix) { return keyword.starts_with(prefix); });
}

bool isAskedFor(const std::string& keyword, const PrunedShader& shader, const BuildPlan& plan) {
  const auto hasIt = [&](const std::vector<std::string>& keywords) {
    return std::ranges::count(keywords, keyword) > 0;
  };
  return std::ranges::any_of(shader.inProject->recorded, hasIt, &RecordedVariant::keywords) ||
         std::ranges::any_of(plan.useOf(*shader.inProject).materials, [&](const UnityMaterial* material) {
           return material->keywords && hasIt(*material->keywords);
         });
}

bool mayBeIdle(const std::string& keyword, const PrunedShader& shader, const UnityProject& project,
               const std::set<std::string>& ofPipeline) {
  if (shader.inProject->stock)
    return keyword == ditheringKeyword && project.scenes.coverage == SceneCoverage::Whole &&
           !project.scenes.hasDitheringCamera;
  // The scripts of a package in the cache are not read.
  return shader.inProject->input.find("/PackageCache/") == std::string::npos &&
         !ofPipeline.contains(keyword) && !looksLikeUnitys(keyword);
}

void addCandidates(PrunedShader& shader, const Pruner& pruner, const std::set<std::string>& ofPipeline,
                   std::map<std::string, IdleKeyword>& candidates) {
  std::map<std::string, Location> found;
  std::set<std::string> needed;
  for (const PrunedPass& pass : shader.passes) {
    const Key built = pass.kept.keywordsEver(true);
    for (const KeywordSet& set : pass.funnel.space.sets) {
      if (set.kind != KeywordKind::MultiCompile) continue;
      // Unity draws with the first entry while no keyword of the set is on.
      if (std::ranges::count(set.entries, "") == 0)
        needed.insert({set.entries[0], set.entries[set.defaultEntry]});
      for (const std::string& keyword :
           pass.funnel.space.namesOf(pass.funnel.space.keyOf(set.entries) & built))
        found.emplace(keyword, set.where);
    }
  }
  for (const auto& [keyword, where] : found) {
    if (needed.contains(keyword) || !mayBeIdle(keyword, shader, *pruner.project, ofPipeline) ||
        isAskedFor(keyword, shader, pruner.plan)) {
      continue;
    }
    IdleKeyword& idle = candidates[keyword];
    idle.keyword = keyword;
    idle.reason = keyword == ditheringKeyword ? "no camera or script asks for dithering"
                                              : "no material or script names it";
    idle.shaders.push_back(&shader);
    if (!shader.inProject->stock) idle.places.push_back(where);
  }
}

// A script may put a name together, as in "_MODE_" + mode.
bool scriptNames(std::string_view script, const std::string& keyword) {
  const auto has = [&](const std::string& text) { return script.find(text) != std::string_view::npos; };
  if (has(keyword) || (keyword == ditheringKeyword && has(".dithering"))) return true;
  const size_t last = keyword.find_last_of('_', keyword.size() - 2);
  if (last == std::string::npos || last == 0) return false;
  const std::string stem = '"' + keyword.substr(0, last + 1);
  return has(stem + '"') || has(stem + '{');
}

}  // namespace

Result<std::vector<IdleKeyword>> findIdleKeywords(Survey& survey) {
  const Pruner& pruner = *survey.pruner;
  const std::set<std::string> ofPipeline = pruner.stock->pipelineKeywords();
  std::map<std::string, IdleKeyword> candidates;
  for (PrunedShader& shader : survey.shaders) {
    if (shader.inProject && pruner.plan.useOf(*shader.inProject).built)
      addCandidates(shader, pruner, ofPipeline, candidates);
  }
  for (const std::string& path : pruner.project->scripts) {
    if (candidates.empty()) break;
    TRY_ASSIGN(const std::string script, peekBytes(path, maxTextFileBytes));
    if (script.find("class ShadetrimStripper") != std::string::npos) continue;
    std::erase_if(candidates, [&](const auto& candidate) { return scriptNames(script, candidate.first); });
  }
  std::vector<IdleKeyword> idle;
  idle.reserve(candidates.size());
  for (auto& [keyword, candidate] : candidates) idle.push_back(std::move(candidate));
  return idle;
}

}  // namespace shadetrim
