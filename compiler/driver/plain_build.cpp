#include "compiler/driver/plain_build.h"

#include <algorithm>

#include "base/error.h"
#include "compiler/driver/compile_shader.h"
#include "compiler/driver/foreign_templates.h"
#include "compiler/driver/pass_templates.h"
#include "compiler/glsl/compile_source.h"
#include "compiler/hlsl/compile/stage_layouts.h"
#include "compiler/spirv/bindings.h"
#include "compiler/spirv/half_arithmetic.h"
#include "compiler/spirv/validate.h"
#include "compiler/spirv/zeroed_variables.h"

namespace shadetrim {
namespace {

using StageWords = std::array<Words, 2>;  // by Stage; empty if the pass lacks it

Result<Variant> bindPlainVariant(const StageWords& modules, Language language,
                                 const ShaderReflection& reflection, size_t pass, const Key& key,
                                 const std::string& file) {
  std::array<Interface, 2> interfaces;
  std::vector<Resource> resources;
  for (size_t i = 0; i < modules.size(); ++i) {
    if (modules[i].empty()) continue;
    interfaces[i] = readInterface(modules[i], file);
    if (!interfaces[i].unsupported.empty()) return Failure{interfaces[i].unsupported};
    for (const Interface::BoundVariable& variable : interfaces[i].resources)
      resources.push_back(variable.resource);
  }

  // It may keep something that the templates lost.
  ShaderReflection extended = reflection;
  TRY(assignBindings(std::move(resources), extended.resources, file));
  StageWords programs;
  for (size_t i = 0; i < modules.size(); ++i) {
    if (modules[i].empty()) continue;
    TRY(assignLocations({&interfaces[i]}, language, extended.passes[pass], file));
    programs[i] =
        applyBindings(modules[i], interfaces[i], language, extended.resources, extended.passes[pass]);
  }
  return describeVariant(extended, pass, key, programs[0], programs[1]);
}

Result<StageWords> compileHlslAlone(const PassInput& input, PreprocessedPass& pass, ProblemKind& error) {
  StageWords modules;
  hlsl::CompiledPass compiled;
  hlsl::CompileOptions options = compileOptionsOf(input);
  options.optimizes = false;
  pass.withinBudget([&] {
    hlsl::compilePass(pass.expansion, pass.conditions, options, compiled);
    for (const Stage stage : {Stage::Vertex, Stage::Fragment}) {
      const auto index = static_cast<size_t>(stage);
      if (!compiled.stages[index] || !compiled.problems.empty()) continue;
      const hlsl::StageLayouts layouts(*compiled.stages[index], stage, pass.expansion, pass.conditions);
      ModuleWriter writer;
      hlsl::StageLayouts::Written written = layouts.write(layouts.layoutOf({}), writer);
      modules[index] = std::move(written.words);
      compiled.problems = std::move(written.problems);
    }
  });
  if (pass.overflow) return Failure{pass.overflow->diagnostics};
  if (!compiled.problems.empty()) {
    error = compiled.problems[0].kind;
    return Failure{pass.expansion.describe(compiled.problems[0])};
  }
  for (const Words& words : modules) {
    if (!words.empty()) TRY(validateSpirv(words, input.file()));
  }
  return modules;
}

Result<StageWords> compileForeignAlone(const PassInput& input, PreprocessedPass& pass, const Key& key) {
  if (pass.overflow) return Failure{pass.overflow->diagnostics};
  if (!pass.expansion.problems.empty()) return Failure{pass.expansion.describe(pass.expansion.problems[0])};
  StageWords modules;
  for (const Stage stage : {Stage::Vertex, Stage::Fragment}) {
    if (!input.hasStage(stage)) continue;
    Words& words = modules[static_cast<size_t>(stage)];
    if (input.language == Language::Spirv) {
      words = spirvOfVariants(input, stage, ~Key{}, key);
    } else {
      const std::string& entry = input.entryPoints[static_cast<size_t>(stage)];
      TRY_ASSIGN(words, compileWithShaderc(glslOfVariants(pass.expansion, pass.conditions, input.keywords,
                                                          stage, entry, ~Key{}, key),
                                           input.file()));
    }
    // Made-up uniforms can lead to a read of a variable that was never set. Our variants read zero there.
    words = withVariablesZeroed(words);
    if (input.halfArithmetic) {
      TRY_ASSIGN(words, convertToHalf(words, input.file()));
    }
  }
  return modules;
}

}  // namespace

Result<Variant> buildPlainVariant(const PassInput& input, const ShaderReflection& reflection, size_t pass,
                                  const Key& key) {
  const std::unique_ptr<PreprocessedPass> alone = preprocessAlone(input, key);
  ProblemKind error = ProblemKind::Other;
  const Result<StageWords> modules = input.language == Language::Hlsl
                                         ? compileHlslAlone(input, *alone, error)
                                         : compileForeignAlone(input, *alone, key);
  if (modules) return bindPlainVariant(*modules, input.language, reflection, pass, key, input.file());
  const std::optional<PassInput> wider = withKeywordsInBothStages(input, error);
  if (!wider) return modules.failure();
  return buildPlainVariant(*wider, reflection, pass, key);
}

Result<Variant> buildWithShaderc(const std::vector<StageText>& stages, const ShaderReflection& reflection,
                                 size_t pass, const Key& key, const std::string& file) {
  StageWords modules;
  for (const StageText& stage : stages) {
    TRY_ASSIGN(modules[static_cast<size_t>(stage.stage)], compileWithShaderc(stage, file));
  }
  return bindPlainVariant(modules, stages[0].language, reflection, pass, key, file);
}

Result<Words> compileHlslText(const std::string& text, Stage stage, const std::string& entryPoint,
                              const std::string& file) {
  Sources sources;
  PassInput input{.source = {{file}, text}, .sources = &sources};
  input.entryPoints[static_cast<size_t>(stage)] = entryPoint;
  input.source.findInclude = [](const std::string&, const SourceFile&) { return std::nullopt; };
  input.source.describeMissingInclude = [](const std::string& name) {
    return fmt::format("cannot find '{}'", name);
  };
  ProblemKind error = ProblemKind::Other;
  TRY_ASSIGN(StageWords modules, compileHlslAlone(input, *preprocessAlone(input, {}), error));
  return std::move(modules[static_cast<size_t>(stage)]);
}

Result<Variant> compilePlain(const Shader& shader, const Selection& selection, const Pack& pack, size_t pass,
                             const Key& key, Sources& sources) {
  return buildPlainVariant(inputOfPass(shader, selection.passes[pass], selection.options, sources),
                           pack.reflection(), pass, key);
}

}  // namespace shadetrim
