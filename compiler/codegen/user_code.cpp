#include "compiler/codegen/user_code.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/files.h"
#include "base/text.h"
#include "compiler/codegen/names.h"

namespace shadetrim {
namespace {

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

}  // namespace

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
  // Ahead of the code, so that its own declarations count as repeats and it reads the engine's lights.
  if (text.find("_ShapeLight") != std::string_view::npos) includes += "#include \"urp/sprites.hlsl\"\n";
  return includes;
}

std::string unitySamplerDeclarations(std::string_view text) {
  std::string lines;
  for (const char* filter : {"Point", "Linear", "Trilinear"}) {
    for (const char* wrap : {"Repeat", "Clamp", "Mirror", "MirrorOnce"}) {
      const std::string name = fmt::format("SamplerState_{}_{}", filter, wrap);
      if (mentionsName(text, name) && !declaresName(text, name, {"sampler"}))
        lines += fmt::format("SamplerState {};\n", name);
    }
  }
  return lines;
}

std::set<std::string> lowerCaseMacros(std::string_view text) {
  constexpr std::string_view directive = "#define";
  std::set<std::string> names;
  for (size_t at = text.find(directive); at != std::string_view::npos; at = text.find(directive, at + 1)) {
    const std::string_view name = identifierAt(text, text.find_first_not_of(" \t", at + directive.size()));
    if (!name.empty() && name[0] >= 'a' && name[0] <= 'z') names.emplace(name);
  }
  return names;
}

std::vector<std::string> parameterTypesOf(std::string_view text, std::string_view function) {
  const size_t at = text.find(fmt::format("void {}", function));
  if (at == std::string_view::npos ||
      text.find(fmt::format("void {}", function), at + 1) != std::string_view::npos)
    return {};
  const size_t open = std::min(text.find('(', at), text.size() - 1);
  const std::string_view list = text.substr(open + 1, text.find(')', open) - open - 1);
  if (list.find_first_of("(#/") != std::string_view::npos) return {};
  std::vector<std::string> types;
  for (const std::string& parameter : splitWords(list, ",")) {
    const std::vector<std::string> words = splitWords(parameter);
    if (words.size() < 2) return {};
    types.push_back(words[words.size() - 2]);
  }
  return types;
}

}  // namespace shadetrim
