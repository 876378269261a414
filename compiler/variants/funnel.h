#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler/variants/clauses.h"

namespace shadetrim {

/// A material, or an entry of a recorded collection: something that asks for shader_feature keywords.
struct MaterialUse {
  std::string name;
  Location where;
  std::vector<std::string> keywords;
};

/// Everything that prunes a pass. What is null or empty takes no part.
struct Pruning {
  KeywordAliases aliases;
  const std::vector<Rule>* validity = nullptr;
  const std::vector<Tier>* settings = nullptr;
  const Profile* profile = nullptr;
  const std::vector<MaterialUse>* materials = nullptr;
  const std::vector<MaterialUse>* recorded = nullptr;
};

enum class StepKind { Declared, Valid, Settings, Profile, Materials, Recorded, Forms, Chosen };

/// A variant passes a step if it meets all its clauses and, if there are tiers, all those of one tier.
struct Step {
  struct Alternative {
    const Tier* tier = nullptr;
    std::vector<Clause> clauses;
  };

  StepKind kind = StepKind::Declared;
  std::vector<Clause> clauses;
  std::vector<Alternative> tiers;
  Diagram::Set allows = Diagram::everything;  // by this step alone
  Diagram::Set left = Diagram::everything;    // after it and those before
};

/// The variants of one pass after each step of pruning. It points into what it was pruned by.
struct Funnel {
  std::string pass;
  std::string lightMode;
  std::array<bool, 2> hasStage{};
  KeywordSpace space;
  Diagram diagram;
  std::vector<Step> steps;
  Key setByMaterials;  // the keywords that materials decide
  Key leftToRunTime;   // constants and branches: off in every key from the step Forms on

  Diagram::Set kept() const { return steps.back().left; }
  const Step* find(StepKind kind) const;
  /// What is left after this step, or after the last one before it that took part.
  Diagram::Set leftAfter(StepKind kind) const;
  /// The different programs that a stage needs for these variants.
  Diagram::Set inStage(Diagram::Set set, Stage stage);
};

/// Fails if the rules are too tangled or leave nothing.
Result<Funnel> buildFunnel(const Shader& shader, const Pass& pass, const Pruning& pruning);

/// To be asked after the last operation on the diagram, before its results are trusted.
Result<> checkDiagramSize(const Funnel& funnel, const Location& where);

}  // namespace shadetrim
