#pragma once

#include <memory>
#include <optional>
#include <set>

#include "compiler/driver/prune/unity_view.h"
#include "compiler/unity/build_plan.h"
#include "compiler/variants/funnel.h"
#include "compiler/variants/selection.h"

namespace shadetrim {

/// A shader to prune. At least one of its two forms is there.
struct Subject {
  const Shader* ours = nullptr;    // what `compile` builds
  std::optional<UnityView> unity;  // what Unity builds, where that differs

  bool isHidden() const { return unity && unity->isHidden; }
  const Shader& counted() const { return unity ? unity->shader : *ours; }
};

struct PrunedPass {
  size_t pass = 0;  // of the counted shader
  Funnel funnel;
  KeptSet kept;  // the funnel's, or what --variant and --sample chose
  std::optional<PassSelection> emitted;
  std::vector<std::string> lacking;   // kept keywords that the emitted pass does not have
  std::vector<MaterialUse> recorded;  // entries of collections that add variants
  std::vector<MaterialUse> stale;     // and those that the settings contradict
};

struct PrunedShader {
  Subject subject;
  const ProjectShader* inProject = nullptr;
  std::vector<MaterialUse> materials;
  std::vector<PrunedPass> passes;
  Diagnostics stale;
  std::set<const Rule*> rulesThatDrop;
};

/// The profile, the project and the library's rules, read once for all shaders. What it returns points into
/// it.
struct Pruner {
  VariantChoice choice;
  Profile profile;                      // the chosen one, or else `default`
  Profile urpRules;                     // what URP strips everywhere
  Profile libraryRules;                 // what no pipeline asks our library for
  const StockCatalog* stock = nullptr;  // with a project
  std::optional<UnityProject> project;
  BuildPlan plan;  // of the project

  static Result<std::unique_ptr<const Pruner>> open(const VariantChoice& choice, Sources& sources,
                                                    Diagnostics& diagnostics);

  /// `ours` is null for an input that cannot be compiled; the result is then nothing if it cannot be counted
  /// either.
  Result<std::optional<Subject>> subjectOf(const std::string& input, const Shader* ours,
                                           const LoadOptions& options, Sources& sources,
                                           Diagnostics& warnings) const;
  Result<PrunedShader> prune(Subject subject, Diagnostics& warnings) const;
  /// All that prunes the counted passes of a shader under `build`, but for recorded variants. It points into
  /// `materials`; `inProject` is of `build`'s project, or null.
  Pruning pruningOf(const Subject& subject, const ProjectShader* inProject, const BuildPlan& build,
                    const std::vector<MaterialUse>& materials) const;
};

/// The emitted passes.
Selection selectionOf(const PrunedShader& shader, const Pruner& pruner);

/// Fails, with the keywords to blame, if the set has more variants than may be listed or built.
Result<> checkVariantLimit(const std::string& file, const std::string& pass,
                           std::span<const Keyword> keywords, const KeptSet& kept, uint64_t limit);

}  // namespace shadetrim
