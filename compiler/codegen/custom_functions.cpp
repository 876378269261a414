#include "compiler/codegen/custom_functions.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"

namespace shadetrim {
namespace {

const std::string& parameterName(const Port& port) {
  return port.parameter.empty() ? port.name : port.parameter;
}

bool isWrapped(const Port& port) {
  return !port.bare && (isTexture(port.type) || port.type == ValueType::Sampler);
}

// As in Unity, so that code may compute with a Boolean.
ValueType typeInCode(const Port& port) {
  return port.type == ValueType::Bool ? ValueType::Float : port.type;
}

// Code cannot mention a port whose name is not valid in HLSL, so any other name serves.
std::string safeParameterName(const Port& port, UniqueNames& names) {
  const std::string& name = parameterName(port);
  return names.take(isIdentifier(name) ? name : toIdentifier(name, "port"));
}

std::string defineFromCode(const FunctionInstance& instance) {
  const CustomFunction& function = *instance.function;
  UniqueNames names;
  std::vector<std::string> parameters;
  std::string cleared;  // code that skips an output must not leave it to chance
  for (const Port& port : function.inputs) {
    parameters.push_back(parameterType(port, instance.half) + " " + safeParameterName(port, names));
  }
  for (const Port& port : function.outputs) {
    const std::string type = parameterType(port, instance.half);
    const std::string name = safeParameterName(port, names);
    parameters.push_back(fmt::format("out {} {}", type, name));
    if (isNumeric(port.type) || isMatrix(port.type)) cleared += fmt::format(" {} = ({})0;", name, type);
  }
  const std::string line = lineDirective(function.codeStart);
  return fmt::format("\n{}void {}({}) {{{}\n{}{}\n}}\n{}", line, instance.name, join(parameters, ", "),
                     cleared, line, replaceAll(function.code, "$precision", instance.half ? "half" : "float"),
                     resumeLines);
}

std::string textWithIncludes(const std::string& path, Sources& sources) {
  constexpr size_t mostFiles = 64;
  std::vector<std::string> files = {path};
  std::string all;
  for (size_t i = 0; i < files.size() && i < mostFiles; ++i) {
    const auto text = sources.read(files[i]);
    if (!text) continue;
    all += *text;
    for (const std::string& included : quotedIncludes(*text, files[i])) {
      if (std::ranges::count(files, included) == 0 && isFile(included)) files.push_back(included);
    }
  }
  return all;
}

bool mentionsName(std::string_view text, std::string_view name) {
  for (size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
    if (identifierAt(text, at) == name && (at == 0 || identifierAt(text, at - 1).empty())) return true;
  }
  return false;
}

/// Whether the name follows one of the types, which are lower-case prefixes, with nothing but marks between.
bool declaresName(std::string_view text, std::string_view name,
                  std::initializer_list<std::string_view> types) {
  for (size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
    const size_t start = text.find_last_of("\n;", at) + 1;
    const std::string_view before = text.substr(start, at - start);
    if (identifierAt(text, at) != name || before.find_first_of("=,") != std::string_view::npos) continue;
    std::vector<std::string> words = splitWords(toLower(before), " \t(<>");
    std::erase(words, "uniform");
    if (!words.empty() && (words.size() == 1 || before.find('<') != std::string_view::npos) &&
        std::ranges::any_of(types, [&](std::string_view type) { return words[0].starts_with(type); }))
      return true;
  }
  return false;
}

// In Unity, whether these are in scope depends on the graph's other nodes, so code either uses or declares
// them.
std::string sceneTextureIncludes(std::string_view text) {
  struct SceneTexture {
    const char* file;
    std::string texture;
    std::vector<std::string_view> readers;
  };
  static const SceneTexture textures[] = {
      {"packages/DeclareDepthTexture",
       "_CameraDepthTexture",
       {"SampleSceneDepth", "LoadSceneDepth", "SHADERGRAPH_SAMPLE_SCENE_DEPTH",
        "shadergraph_LWSampleSceneDepth"}},
      {"packages/DeclareOpaqueTexture",
       "_CameraOpaqueTexture",
       {"SampleSceneColor", "LoadSceneColor", "SHADERGRAPH_SAMPLE_SCENE_COLOR",
        "shadergraph_LWSampleSceneColor"}},
      {"packages/DeclareNormalsTexture",
       "_CameraNormalsTexture",
       {"SampleSceneNormals", "LoadSceneNormals", "SHADERGRAPH_SAMPLE_SCENE_NORMAL"}},
      {"scene_buffers", "_BlitTexture", {}}};
  const auto isUndeclared = [&](std::string_view name) {
    return mentionsName(text, name) && !declaresName(text, name, {"float", "half", "real"});
  };
  std::string includes;
  for (const auto& [file, texture, readers] : textures) {
    const bool isUsed = mentionsName(text, texture) || std::ranges::any_of(readers, isUndeclared);
    if (isUsed && !declaresName(text, texture, {"texture2d", "sampler2d"}))
      includes += fmt::format("#include \"{}.hlsl\"\n", file);
    if (isUndeclared(texture + "_TexelSize"))
      includes +=
          fmt::format("#define {}_TexelSize float4(1.0 / _ScreenParams.xy, _ScreenParams.xy)\n", texture);
  }
  return includes;
}

}  // namespace

Result<FunctionInstance> instantiateFunction(const CustomFunction& function, bool half, UniqueNames& names,
                                             Sources& sources) {
  const std::string& symbol = function.symbol.empty() ? function.name : function.symbol;
  const std::string suffix = half ? "_half" : "_float";
  if (function.file.empty()) {
    return FunctionInstance{
        &function, half,
        names.take((isIdentifier(symbol) ? symbol : toIdentifier(symbol, "Function")) + suffix),
        function.code};
  }
  if (!isIdentifier(symbol))
    return fail(function.where, "'{}' cannot be the name of an HLSL function", symbol);
  if (function.file.find_first_of("\"\n") != std::string::npos) {
    return fail(function.where, "the path '{}' holds a quote or line break, so HLSL cannot include it",
                function.file);
  }
  if (!sources.read(function.file)) {
    return fail(function.where, "cannot read '{}', the file of the function '{}'", function.file,
                function.name);
  }
  FunctionInstance instance{&function, half, symbol + suffix, textWithIncludes(function.file, sources)};
  // Half only permits fewer bits, so a file that has one of the two forms serves for both.
  const std::string otherForm = symbol + (half ? "_float" : "_half");
  if (!mentionsName(instance.text, instance.name) && mentionsName(instance.text, otherForm))
    instance.name = otherForm;
  names.reserve(instance.name);
  return instance;
}

std::string parameterType(const Port& port, bool half) {
  return (isWrapped(port) ? "Unity" : "") + hlslType(typeInCode(port), half);
}

std::string argumentFor(const Port& port, const Operand& value) {
  if (!isWrapped(port)) return convertOperand(value, typeInCode(port)).text;
  std::string members = value.text;
  if (isTexture(port.type)) members += ", " + value.sampler;
  if (port.type == ValueType::Texture2D) members += ", " + value.texelSize + ", " + transformOf(value);
  return fmt::format("UnityBuild{}StructInternal({})", hlslType(port.type), members);
}

Operand resultOperand(const Port& port, const std::string& variable) {
  Operand result{.type = typeInCode(port), .text = variable};
  if (isTexture(port.type)) {
    result.sampler = port.bare ? "sampler_LinearRepeat" : variable + ".samplerstate";
    result.texelSize = "float4(1.0, 1.0, 1.0, 1.0)";
  }
  if (!isWrapped(port)) return result;
  result.text += port.type == ValueType::Sampler ? ".samplerstate" : ".tex";
  if (port.type == ValueType::Texture2D) {
    result.texelSize = variable + ".texelSize";
    result.transform = variable + ".scaleTranslate";
  }
  return result;
}

std::string defineFunctions(std::span<const FunctionInstance* const> instances) {
  std::string includes;
  std::string definitions;
  std::string allText;
  std::set<std::string> included;
  for (const FunctionInstance* instance : instances) {
    const std::string& file = instance->function->file;
    allText += instance->text + "\n";
    if (file.empty()) {
      definitions += defineFromCode(*instance);
    } else if (included.insert(absolutePath(file)).second) {
      includes += fmt::format("#include{} \"{}\"\n", instance->function->usesPragmas ? "_with_pragmas" : "",
                              absolutePath(file));
    }
  }
  includes = sceneTextureIncludes(allText) + includes;
  return includes.empty() ? definitions : "\n" + includes + definitions;
}

std::string lineDirective(const Location& where) {
  std::string file = where.file;
  std::ranges::replace_if(file, [](char c) { return c == '"' || c == '\\' || (c >= 0 && c < ' '); }, '_');
  return fmt::format("#line {} \"{}\"\n", std::max(where.line, 1), file);
}

}  // namespace shadetrim
