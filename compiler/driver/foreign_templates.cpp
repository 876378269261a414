#include "compiler/driver/foreign_templates.h"

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/text.h"
#include "compiler/driver/parallel.h"
#include "compiler/driver/pass_templates.h"
#include "compiler/glsl/compile_source.h"
#include "compiler/ir/passes.h"
#include "compiler/spirv/foreign_module.h"
#include "compiler/spirv/interface.h"
#include "compiler/spirv/read_module.h"
#include "compiler/spirv/validate.h"
#include "compiler/spirv/write_module.h"

// GLSL and SPIR-V reach the IR through another compiler's output, so each outcome of `#if` is a template.
namespace shadetrim {
namespace {

class ForeignStageBuilder {
 public:
  ForeignStageBuilder(const PassInput& input, const KeptSet& kept, PreprocessedPass& pass, Stage stage,
                      PassTemplates& result)
      : input_(input), kept_(kept), pass_(pass), stage_(stage), result_(result) {}

  Result<> build() {
    Key decided = input_.language == Language::Glsl
                      ? keywordsShapingText(pass_.expansion, pass_.conditions, stage_)
                      : Key{};
    if (const Key runtime = decided & ~variantKeywords(input_.keywords); !runtime.empty()) {
      const std::string name = keywordNames(input_.keywords, runtime)[0];
      return fail({input_.file()},
                  "pass '{}' tests '{}' in GLSL's preprocessor, so the profile cannot leave it for the "
                  "engine to set; test it with `if ({})`",
                  input_.name, name, name);
    }
    for (uint32_t i = 0; i < input_.keywords.size() && input_.language == Language::Spirv; ++i) {
      if (input_.keywords[i].form == KeywordForm::UniformBranch)
        return fail({input_.file()},
                    "'{}' cannot be made a uniform branch in a module that is already compiled",
                    input_.keywords[i].name);
    }
    while (true) {
      TRY_ASSIGN(const std::optional<Split> split, buildWith(decided));
      if (!split) return {};
      decided = decided | split->keywords;
      result_.notes.push_back(
          {Severity::Note,
           {input_.file()},
           fmt::format("{} has a template for each value of {}, since {}", describeStage(input_, stage_),
                       join(keywordNames(input_.keywords, split->keywords), ", "), split->reason)});
    }
  }

 private:
  /// Keywords that cannot stay constants.
  struct Split {
    Key keywords;
    std::string reason;
  };
  struct Job {
    Key key;
    StageText text;
    Key open;
    std::optional<Split> split;
    std::string whyFinished;
  };

  // The failure says why the IR cannot take it.
  Result<Words> optimized(const Words& words, Key& blamed) const {
    ir::Module module;
    TRY(readModule(words, module, blamed));
    Conditions conditions(KeptSet{.keywordCount = maxKeywords, .root = KeptSet::kept});
    ir::optimize(module, conditions);
    if (input_.halfArithmetic) ir::narrowToHalf(module, module.functions[0]);
    if (!input_.writesLines) module.lines.clear();
    for (const ir::SourceLine& line : module.lines)
      module.names[line.file] =
          module.names[line.file].substr(module.names[line.file].find_last_of("/\\") + 1);
    Words result = ModuleWriter().write(module);
    // As where a function that discards is called from a loop's increment.
    if (!validateSpirv(result, {})) return fail({}, "it is not valid with its calls inlined");
    TRY(indexTemplate(result));
    return result;
  }

  Result<> compile(Job& job, const Key& decided, NamedModule& module) const {
    Result<Words> words = input_.language == Language::Glsl
                              ? compileGlsl(job.text, input_.writesLines, input_.file())
                              : spirvOfVariants(input_, stage_, decided, job.key);
    if (!words && !job.open.empty()) job.split = {job.open, words.failure().diagnostics[0].message};
    if (!words) return job.split ? Result<>() : words.failure();
    const std::span<const uint32_t> declarations = beforeFirstFunction(*words);
    module.declarations.assign(declarations.begin(), declarations.end());
    Key blamed;
    try {
      Result<Words> result = optimized(*words, blamed);
      module.finished = !result;
      if (!result) job.whyFinished = result.failure().diagnostics[0].message;
      module.words = result ? *std::move(result) : *std::move(words);
    } catch (const ir::TooLarge& tooLarge) {
      return fail({input_.file()}, "{}", tooLarge.message);
    }
    if (module.finished && !job.open.empty())
      job.split = {(blamed & job.open).empty() ? job.open : blamed & job.open, job.whyFinished};
    return module.finished && !job.split ? validateSpirv(module.words, input_.file()) : Result<>();
  }

  Result<std::optional<Split>> buildWith(const Key& macroKeywords) {
    const Key varying = kept_.keywordsEver(true) & kept_.keywordsEver(false);
    const Key fixed = variantKeywords(input_.keywords) & ~varying;
    const Key decided = macroKeywords | fixed;
    StageTemplates templates{{macroKeywords}};
    TRY_ASSIGN(const std::vector<Key> keys, maskedKeys(input_, kept_, macroKeywords, maxTemplates * 256));
    std::vector<Job> jobs;
    std::map<Hash, uint32_t> numbers;
    for (const Key& masked : keys) {
      Job job{masked | (fixed & kept_.keywordsEver(true))};
      if (input_.language == Language::Glsl)
        job.text = glslOfVariants(pass_.expansion, pass_.conditions, input_.keywords, stage_,
                                  input_.entryPoints[static_cast<size_t>(stage_)], decided, job.key);
      for (const CodeKeyword& keyword : job.text.keywords)
        job.open.set(keyword.index, keyword.form == KeywordForm::Variant);
      if (input_.language == Language::Spirv) job.open = varying & ~decided;
      const auto [number, isNew] = numbers.try_emplace(
          input_.language == Language::Glsl ? hashOf(job.text.text) : Hash{0, jobs.size()}, jobs.size());
      if (isNew) jobs.push_back(std::move(job));
      templates.chosen.choices.push_back({masked, number->second});
    }
    templates.modules.resize(jobs.size());
    TRY(parallelFor(jobs.size(), [&](size_t i) -> Result<> {
      Result<> compiled = compile(jobs[i], decided, templates.modules[i]);
      if (compiled || (jobs[i].key & macroKeywords).empty()) return compiled;
      Failure failure = compiled.failure();
      failure.diagnostics.push_back(
          {Severity::Note,
           {input_.file()},
           fmt::format("in {}, with {}", describeStage(input_, stage_),
                       join(keywordNames(input_.keywords, jobs[i].key & macroKeywords), " "))});
      return failure;
    }));
    for (const Job& job : jobs) {
      if (job.split) return job.split;
    }
    const auto finished = std::ranges::find_if(jobs, [](const Job& job) { return !job.whyFinished.empty(); });
    if (finished != jobs.end() && result_.notes.empty())
      result_.notes.push_back({Severity::Note,
                               {input_.file()},
                               fmt::format("{} is not optimized, since {}", describeStage(input_, stage_),
                                           finished->whyFinished)});
    result_.stages[static_cast<size_t>(stage_)] = std::move(templates);
    return std::optional<Split>();
  }

  const PassInput& input_;
  const KeptSet& kept_;
  PreprocessedPass& pass_;
  Stage stage_;
  PassTemplates& result_;
};

}  // namespace

Words spirvOfVariants(const PassInput& input, Stage stage, const Key& decided, const Key& key) {
  std::vector<CodeKeyword> keywords;
  for (uint32_t i = 0; i < input.keywords.size(); ++i) {
    const bool isSeen = input.uses[i].isSeen[static_cast<size_t>(stage)];
    keywords.push_back(
        {input.keywords[i].name, isSeen && !decided.has(i), isSeen && key.has(i), input.keywords[i].form, i});
  }
  return adoptForeignModule(input.source.source, stage, keywords);
}

Result<PassTemplates> buildForeignTemplates(const PassInput& input, const KeptSet& kept,
                                            PreprocessedPass& pass) {
  PassTemplates result;
  Result<> built;
  pass.withinBudget([&] {
    result.errors = errorsOf(pass.expansion.problems, pass);
    for (const Stage stage : {Stage::Vertex, Stage::Fragment}) {
      if (built && result.errors.empty() && input.hasStage(stage))
        built = ForeignStageBuilder(input, kept, pass, stage, result).build();
    }
  });
  TRY(built);
  return result;
}

}  // namespace shadetrim
