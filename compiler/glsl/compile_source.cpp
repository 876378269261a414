#include "compiler/glsl/compile_source.h"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <shaderc/shaderc.h>
#include <spirv-tools/libspirv.h>

#include <map>
#include <memory>

#include "base/error.h"
#include "base/text.h"
#include "compiler/glsl/adapt.h"
#include "compiler/spirv/foreign_module.h"
#include "runtime/pack/spirv_words.h"

namespace shadetrim {
namespace {

// One line of a log: `[ERROR: ]file:line: [error: ]message`.
Diagnostic parseLogLine(std::string_view line, const std::string& file) {
  if (line.starts_with("ERROR: ")) line.remove_prefix(7);
  Diagnostic diagnostic{.where = {file}};
  for (size_t colon = line.find(':'); colon != std::string_view::npos; colon = line.find(':', colon + 1)) {
    const size_t end = line.find(':', colon + 1);
    const auto number =
        end == std::string_view::npos ? std::nullopt : parseInteger(line.substr(colon + 1, end - colon - 1));
    if (!number) continue;
    diagnostic.where = {std::string(line.substr(0, colon)), static_cast<int>(*number)};
    line = trimSpace(line.substr(end + 1));
    break;
  }
  if (line.starts_with("error: ")) line.remove_prefix(7);
  if (line.starts_with("'' : ")) line.remove_prefix(5);
  diagnostic.message = replaceAll(trimSpace(line), "' : ", "': ");
  return diagnostic;
}

// After its first error glslang mostly reports what follows from that one.
Failure firstErrorOf(const std::string& log, const std::string& file) {
  for (const std::string& line : splitWords(log, "\n")) {
    if (line.starts_with("ERROR: ") || line.find(": error: ") != std::string::npos)
      return {{parseLogLine(line, file)}};
  }
  return fail({file}, "the shader does not compile: {}", trimSpace(log));
}

// glslang takes only small constant ids, so the open keywords get their real ones afterwards.
void markKeywordConstants(Words& words, const StageText& source) {
  std::map<uint32_t, uint32_t> constantIds;
  forEachInstruction(std::span(words), [&](uint32_t op, std::span<uint32_t> operands) {
    for (size_t i = 0; op == SpvOpName && i < source.keywords.size(); ++i) {
      const CodeKeyword& keyword = source.keywords[i];
      if (keyword.open && literalString(operands.subspan(1)) == keyword.name)
        constantIds[operands[0]] = constantIdOf(keyword);
    }
    if (op == SpvOpDecorate && operands[1] == SpvDecorationSpecId && constantIds.contains(operands[0]))
      operands[2] = constantIds[operands[0]];
  });
}

std::string textForCompiler(const StageText& source) {
  return source.language == Language::Glsl ? adaptGlsl(source.declaredText(), source.stage) : source.text;
}

}  // namespace

Result<Words> compileGlsl(const StageText& source, bool writesLines, const std::string& file) {
  [[maybe_unused]] static const bool initialized = glslang::InitializeProcess();

  const EShLanguage stage = source.stage == Stage::Vertex ? EShLangVertex : EShLangFragment;
  const std::string text = textForCompiler(source);
  const char* textPointer = text.c_str();
  const char* name = file.c_str();
  glslang::TShader shader(stage);
  shader.setStringsWithLengthsAndNames(&textPointer, nullptr, &name, 1);
  shader.setEnvInput(glslang::EShSourceGlsl, stage, glslang::EShClientVulkan, 100);
  shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_1);
  shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_3);
  shader.setEntryPoint("main");

  const auto rules = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules);
  if (!shader.parse(GetDefaultResources(), 450, false, rules)) return firstErrorOf(shader.getInfoLog(), file);
  glslang::TProgram program;
  program.addShader(&shader);
  if (!program.link(rules) || !program.mapIO()) return firstErrorOf(program.getInfoLog(), file);

  Words words;
  spv::SpvBuildLogger logger;
  glslang::SpvOptions options;
  options.disableOptimizer = true;
  options.generateDebugInfo = writesLines;
  glslang::GlslangToSpv(*program.getIntermediate(stage), words, &logger, &options);
  // It goes on after what it cannot translate, and writes a constant in its place.
  if (const std::string messages = logger.getAllMessages(); !messages.empty()) {
    return fail({file}, "glslang cannot translate this shader correctly: {}", trimSpace(messages));
  }
  markKeywordConstants(words, source);
  return keepEntryPoint(withSourceNames(words), source.stage);
}

Result<Words> compileWithShaderc(const StageText& source, const std::string& file) {
  static shaderc_compiler* const compiler = shaderc_compiler_initialize();
  const std::unique_ptr<shaderc_compile_options, void (*)(shaderc_compile_options*)> options(
      shaderc_compile_options_initialize(), shaderc_compile_options_release);
  const bool isHlsl = source.language == Language::Hlsl;
  shaderc_compile_options_set_source_language(
      options.get(), isHlsl ? shaderc_source_language_hlsl : shaderc_source_language_glsl);
  shaderc_compile_options_set_target_env(options.get(), shaderc_target_env_vulkan,
                                         shaderc_env_version_vulkan_1_1);
  shaderc_compile_options_set_generate_debug_info(options.get());  // or optimizing strips the names
  shaderc_compile_options_set_optimization_level(
      options.get(), isHlsl ? shaderc_optimization_level_performance : shaderc_optimization_level_zero);
  shaderc_compile_options_set_auto_bind_uniforms(options.get(), true);
  shaderc_compile_options_set_auto_map_locations(options.get(), isHlsl);
  shaderc_compile_options_set_hlsl_functionality1(options.get(), isHlsl);
  shaderc_compile_options_set_suppress_warnings(options.get());

  const std::string text = textForCompiler(source);
  const std::unique_ptr<shaderc_compilation_result, void (*)(shaderc_compilation_result*)> result(
      shaderc_compile_into_spv(
          compiler, text.data(), text.size(),
          source.stage == Stage::Vertex ? shaderc_vertex_shader : shaderc_fragment_shader, file.c_str(),
          isHlsl ? source.entryPoint.c_str() : "main", options.get()),
      shaderc_result_release);
  if (shaderc_result_get_compilation_status(result.get()) != shaderc_compilation_status_success) {
    return firstErrorOf(shaderc_result_get_error_message(result.get()), file);
  }
  const Words words =
      wordsOf({shaderc_result_get_bytes(result.get()), shaderc_result_get_length(result.get())});
  return keepEntryPoint(withSourceNames(words), source.stage);
}

std::string compilerVersions() {
  const glslang::Version version = glslang::GetVersion();
  return fmt::format("glslang {}.{}.{}, {}", version.major, version.minor, version.patch,
                     spvSoftwareVersionDetailsString());
}

}  // namespace shadetrim
