#include "compiler/driver/check/keyword_effects.h"

#include <algorithm>

#include "compiler/driver/pass_templates.h"
#include "compiler/hlsl/compile/stage_layouts.h"
#include "compiler/ir/static_values.h"

namespace shadetrim {
namespace {

// A decision is a condition on which the program depends. Each value that the keywords decide is taken whole,
// so that `A || B` is one decision and not two.
void addDecisionsOfCode(ir::Module& module, Conditions& conditions, std::set<Condition>& decisions) {
  std::vector<ir::Id> pending;
  std::vector<bool> isSeen(module.size());
  const auto addOperandsOf = [&](ir::Id id) {
    ir::forEachValue(module, id, [&](ir::Id operand) {
      if (module[operand].has(ir::Floating) && !isSeen[operand]) pending.push_back(operand);
      isSeen[operand] = true;
    });
  };
  for (const ir::Function& function : module.functions)
    ir::forEachInstruction(module, function.body, addOperandsOf);
  ir::StaticValues values(module, conditions);
  while (!pending.empty()) {
    const ir::Id id = pending.back();
    pending.pop_back();
    const std::vector<ir::StaticValues::Outcome>& outcomes = values.outcomesOf(id);
    for (const ir::StaticValues::Outcome& outcome : outcomes) decisions.insert(outcome.when);
    if (outcomes.empty()) addOperandsOf(id);
  }
}

std::set<Condition> decisionsOfStage(hlsl::LoweredStage& lowered, Stage stage, PreprocessedPass& pass) {
  std::set<Condition> decisions = {lowered.hasLegacyPosition};
  const hlsl::StageLayouts layouts(lowered, stage, pass.expansion, pass.conditions);
  for (const hlsl::StageLayouts::Dependence& dependence : layouts.dependences())
    decisions.insert(dependence.when);
  // Direct3D links the stages by the order of their varyings, so those that nothing reads count too.
  for (const hlsl::LoweredStage::Slot& slot : lowered.slots) decisions.insert(slot.when);
  addDecisionsOfCode(lowered.module, pass.conditions, decisions);
  return decisions;
}

Key keywordsTestedBy(const PreprocessedPass& pass) {
  std::set<Condition> tests;
  for (const Token& token : pass.expansion.tokens) tests.insert({token.when, token.value});
  Key tested;
  for (const Condition test : tests) tested = tested | pass.conditions.keywordsOf(test);
  return tested;
}

// A stage that no longer sees a set has none of its keywords on, even if the set has no such entry.
Diagram::Set withEachSetOff(Diagram& diagram, Diagram::Set declared, const Pass& pass,
                            std::span<const Keyword> keywords) {
  for (const KeywordSet& set : pass.keywordSets)
    declared = diagram.either(declared, diagram.clearing(declared, keyOfEntries(set.entries, keywords)));
  return declared;
}

}  // namespace

Key keyOfEntries(std::span<const std::string> entries, std::span<const Keyword> keywords) {
  Key key;
  for (size_t i = 0; i < keywords.size(); ++i) key.set(i, std::ranges::count(entries, keywords[i].name) > 0);
  return key;
}

std::optional<KeywordEffects> KeywordEffects::of(const Pass& pass, const PassInput& input,
                                                 const KeptSet& declared) {
  KeywordEffects effects(declared.keywordCount);
  Diagram& diagram = effects.diagram_;
  effects.universe_ = diagram.ignoring(withEachSetOff(diagram, diagram.adopt(declared), pass, input.keywords),
                                       ~variantKeywords(input.keywords));
  if (diagram.overflowed() || effects.universe_ == Diagram::nothing) return std::nullopt;
  const std::unique_ptr<PreprocessedPass> preprocessed =
      preprocessVariants(input, diagram.extract(effects.universe_));
  bool isComplete = false;
  preprocessed->withinBudget([&] { isComplete = effects.collect(input, *preprocessed); });
  return isComplete ? std::optional(std::move(effects)) : std::nullopt;
}

bool KeywordEffects::collect(const PassInput& input, PreprocessedPass& pass) {
  Conditions& conditions = pass.conditions;
  findNamesInCode(input, pass.expansion);
  const bool lacksCode = std::ranges::any_of(pass.expansion.problems, &Problem::spoilsCode);
  hlsl::CompileOptions options = compileOptionsOf(input);
  options.checksUnreached = true;
  hlsl::CompiledPass compiled;
  hlsl::compilePass(pass.expansion, conditions, options, compiled);
  Condition brokenInEither = never;
  for (const Problem& problem : compiled.problems)
    brokenInEither = conditions.either(brokenInEither, problem.when);
  std::set<Condition> ofTokens;
  for (const Token& token : pass.expansion.tokens) ofTokens.insert(token.when);

  if (lacksCode) mayBeReadByMissingCode_ = ~keywordsTestedBy(pass);

  for (const Stage stage : {Stage::Vertex, Stage::Fragment}) {
    const auto index = static_cast<size_t>(stage);
    if (!input.hasStage(stage)) continue;
    if (!compiled.stages[index]) return false;
    const auto add = [&](Condition when, Diagram::Set among) {
      when = conditions.inStage(when, stage);
      decisions_[index].push_back(
          {diagram_.adopt(conditions.variantsOf(when)), conditions.keywordsOf(when), among});
    };
    const Condition broken = conditions.inStage(brokenInEither, stage);
    add(broken, universe_);
    const Diagram::Set unbroken =
        diagram_.both(universe_, diagram_.complement(decisions_[index].back().when));
    for (const Condition when : decisionsOfStage(*compiled.stages[index], stage, pass)) add(when, unbroken);
    // Unity's compilers also refuse errors in functions that a stage never calls, so those decide too.
    add(conditions.inStage(brokenInEither, stage == Stage::Vertex ? Stage::Fragment : Stage::Vertex),
        unbroken);
    for (const Problem& problem : compiled.program.unreachedProblems) add(problem.when, unbroken);
    // Code that only broken variants have will matter once they are mended.
    for (const Condition when : ofTokens) {
      const Condition inStage = conditions.inStage(when, stage);
      if (conditions.isPossible(inStage) && conditions.implies(inStage, broken)) add(when, universe_);
    }
  }
  std::vector<Problem> unreached = compiled.program.unreachedProblems;
  std::erase_if(unreached, [&](const Problem& problem) {
    return pass.expansion.describe(problem)[0].where.file != input.file();
  });
  unreachedErrors_ = errorsOf(unreached, pass);
  return true;
}

void KeywordEffects::findNamesInCode(const PassInput& input, const Expansion& expansion) {
  constexpr std::string_view suffix = "_KEYWORD_DECLARED";
  for (const Token& token : expansion.tokens) {
    if (token.isName() && expansion.keywords.contains(token.text)) namedInCode_.emplace(token.text);
  }
  for (const auto& file : expansion.lexedFiles) {
    if (file->text == input.source.predefined) continue;
    for (const Token& token : file->tokens) {
      if (token.text.ends_with(suffix))
        namedInCode_.emplace(token.text.substr(0, token.text.size() - suffix.size()));
    }
  }
}

bool KeywordEffects::areAlike(Stage stage, const Key& set, const Key& one, const Key& other) {
  if (one != other && !((one | other) & mayBeReadByMissingCode_).empty()) return false;
  const auto given = [&](Diagram::Set when, const Key& values) {
    return diagram_.ignoring(diagram_.both(when, diagram_.matching({values}, set)), set);
  };
  const auto differs = [&](const Decision& decision) {
    if ((decision.keywords & set).empty()) return false;
    const Diagram::Set withOther = given(decision.when, other);
    const Diagram::Set difference =
        diagram_.choose(given(decision.when, one), diagram_.complement(withOther), withOther);
    return diagram_.intersects(diagram_.both(difference, diagram_.matching({one}, set)), decision.among);
  };
  return std::ranges::none_of(decisions_[static_cast<size_t>(stage)], differs) && !diagram_.overflowed();
}

}  // namespace shadetrim
