#include "compiler/driver/pass_input.h"

#include <algorithm>

#include "base/archive.h"
#include "base/error.h"
#include "compiler/shader/expand_pass.h"
#include "runtime/pack/pack_contents.h"

namespace shadetrim {
namespace {

KeptSet withRuntimeKeywords(const PassInput& input, const KeptSet& kept) {
  Key runtime;
  for (uint32_t i = 0; i < input.keywords.size(); ++i)
    runtime.set(i, input.keywords[i].form != KeywordForm::Variant);
  if (runtime.empty()) return kept;
  Diagram diagram(kept.keywordCount);
  Diagram::Set universe = diagram.ignoring(diagram.adopt(kept), runtime);
  for (const Key& set : input.exclusiveSets) {
    std::vector<Key> entries = {{}};
    for (uint32_t i = 0; i < kept.keywordCount; ++i) {
      if (set.has(i)) entries.emplace_back().set(i);
    }
    universe = diagram.both(universe, diagram.matching(entries, set));
  }
  return diagram.extract(universe);
}

std::unique_ptr<PreprocessedPass> preprocessIn(const PassInput& input, const KeptSet& universe) {
  auto pass = std::make_unique<PreprocessedPass>(universe);
  if (input.language == Language::Spirv) return pass;
  Conditions& conditions = pass->conditions;
  PreprocessorInput source = input.source;
  for (uint32_t i = 0; i < input.keywords.size(); ++i) {
    const auto [inVertex, inFragment] = input.uses[i].isSeen;
    const Condition seen = inVertex == inFragment
                               ? Condition{inVertex}
                               : conditions.stage(inVertex ? Stage::Vertex : Stage::Fragment);
    source.keywords.push_back(
        {input.keywords[i].name, conditions.both(conditions.keyword(i), seen), input.uses[i].onlyInCode});
  }
  // A pass with one stage is never read as the other.
  const bool hasBoth = input.hasStage(Stage::Vertex) == input.hasStage(Stage::Fragment);
  for (const Stage stage : {Stage::Vertex, Stage::Fragment})
    source.flags.emplace_back(stageMacro(stage),
                              hasBoth ? conditions.stage(stage) : Condition{input.hasStage(stage)});
  source.findInclude = [&](const std::string& name, const SourceFile& from) {
    const std::optional<SourceFile> found = input.source.findInclude(name, from);
    if (found) pass->includes.push_back({from, name, *found});
    return found;
  };
  pass->withinBudget([&] { runPreprocessor(source, conditions, *input.sources, pass->expansion); });
  return pass;
}

/// Writes each condition once, as the nodes that it is made of.
class ConditionWriter {
 public:
  ConditionWriter(const Conditions& conditions, ArchiveWriter& archive)
      : conditions_(conditions), archive_(archive) {}

  uint32_t numberOf(Condition condition) {
    if (condition <= always) return condition;
    if (const auto known = numbers_.find(condition); known != numbers_.end()) return known->second;
    const KeptSet::Node node = conditions_.top(condition);
    const uint32_t off = numberOf(node.off);
    const uint32_t on = numberOf(node.on);
    archive_(std::string("condition"), node.keyword, off, on);
    return numbers_.emplace(condition, numbers_.size() + 2).first->second;
  }

 private:
  const Conditions& conditions_;
  ArchiveWriter& archive_;
  std::unordered_map<Condition, uint32_t> numbers_;
};

}  // namespace

PassInput inputOfPass(const Shader& shader, const PassSelection& selection, const CodeOptions& options,
                      Sources& sources) {
  const Pass& pass = shader.passes[selection.pass];
  PassInput input{.name = pass.name,
                  .language = shader.language,
                  .entryPoints = pass.entryPoints,
                  .keywords = selection.keywords,
                  .hlsl2021 = shader.hlsl2021,
                  .packsAsDirect3D = !shader.fromGraph,
                  .halfArithmetic = options.halfArithmetic,
                  .writesLines = shader.debugInfo,
                  .source = inputForPass(shader, pass, options.defines, sources),
                  .sources = &sources};
  std::vector<Key> sets(pass.keywordSets.size());
  for (uint32_t i = 0; i < input.keywords.size(); ++i) {
    PassInput::KeywordUse& use = input.uses.emplace_back();
    std::vector<size_t> holders;
    for (size_t index = 0; index < sets.size(); ++index) {
      const KeywordSet& set = pass.keywordSets[index];
      if (std::ranges::count(set.entries, input.keywords[i].name) == 0) continue;
      holders.push_back(index);
      // A stage sees no keyword of a set that is only for the other.
      for (const Stage stage : {Stage::Vertex, Stage::Fragment})
        use.isSeen[static_cast<size_t>(stage)] |= set.onlyStage.value_or(stage) == stage;
      use.onlyInCode = use.onlyInCode || set.kind == KeywordKind::DynamicBranch;
    }
    if (holders.size() == 1 && input.keywords[i].form != KeywordForm::Variant && !use.onlyInCode)
      sets[holders[0]].set(i);
  }
  std::ranges::copy_if(sets, std::back_inserter(input.exclusiveSets),
                       [](const Key& set) { return !set.empty(); });
  return input;
}

bool PreprocessedPass::withinBudget(const std::function<void()>& work) {
  if (overflow) return false;
  try {
    work();
  } catch (const OverBudget& over) {
    overflow = {expansion.describe(over.problem), conditions.keywordsOf(over.problem.when)};
  } catch (const ConditionsOverflow&) {
    overflow = {fail({expansion.files[0].path}, "its conditions are too tangled to be compiled together")
                    .diagnostics};
  }
  return !overflow;
}

std::unique_ptr<PreprocessedPass> preprocessVariants(const PassInput& input, const KeptSet& kept) {
  return preprocessIn(input, withRuntimeKeywords(input, kept));
}

std::unique_ptr<PreprocessedPass> preprocessAlone(const PassInput& input, const Key& key) {
  return preprocessIn(input, KeptSet::fromKeys(static_cast<uint32_t>(input.keywords.size()), {key}));
}

Hash hashOfCode(const PassInput& input, PreprocessedPass& pass) {
  ArchiveWriter archive;
  archive(static_cast<uint32_t>(input.language), input.entryPoints[0], input.entryPoints[1], input.hlsl2021,
          input.packsAsDirect3D, input.halfArithmetic, input.writesLines);
  for (size_t i = 0; i < input.keywords.size(); ++i)
    archive(input.keywords[i].name, static_cast<uint32_t>(input.keywords[i].form), input.uses[i].isSeen[0],
            input.uses[i].isSeen[1]);
  for (const Key& set : input.exclusiveSets) archive(set.words);
  if (input.language == Language::Spirv || pass.overflow)
    return hashOf(archive.bytes + encodePassInput(input, pass.includes));
  const Expansion& expansion = pass.expansion;
  ConditionWriter conditions(pass.conditions, archive);
  for (const KeptDirective& directive : expansion.keptDirectives)
    archive(directive.text, conditions.numberOf(directive.when), directive.nextToken);
  for (const Problem& problem : expansion.problems)
    archive(problem.message, conditions.numberOf(problem.when));
  for (const Problem& warning : expansion.warningDirectives)
    archive(warning.message, conditions.numberOf(warning.when));
  const Token* previous = nullptr;
  for (const Token& token : expansion.tokens) {
    const bool isElsewhere =
        !previous || previous->file != token.file || (input.writesLines && previous->line != token.line);
    if (isElsewhere || previous->when != token.when || token.kind == TokenKind::Keyword ||
        token.kind == TokenKind::KeywordOn) {
      const std::array numbers = {conditions.numberOf(token.when), conditions.numberOf(token.value)};
      archive(std::string("\n"), numbers[0], numbers[1], static_cast<uint32_t>(token.kind),
              expansion.files[token.file].builtin);
      if (input.writesLines) archive(expansion.files[token.file].path, token.line);
    }
    archive.bytes.append(token.text).push_back(' ');
    previous = &token;
  }
  for (const std::string& keyword : expansion.keywords) archive(keyword);
  return hashOf(archive.bytes);
}

}  // namespace shadetrim
