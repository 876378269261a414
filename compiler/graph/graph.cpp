#include "compiler/graph/graph.h"

#include "base/error.h"

namespace shadetrim {

bool isMeshSurface(Surface surface) {
  return surface == Surface::Lit || surface == Surface::SimpleLit || surface == Surface::Unlit;
}

bool isSpriteSurface(Surface surface) {
  return surface == Surface::SpriteLit || surface == Surface::SpriteUnlit ||
         surface == Surface::SpriteCustomLit;
}

SurfaceOptions defaultOptions(Surface surface) {
  SurfaceOptions options{.surface = surface};
  if (isMeshSurface(surface)) return options;
  if (surface != Surface::Decal) options.cull = CullMode::Off;
  if (surface == Surface::Fullscreen) {
    options.depthTest = Comparison::Always;
  } else {
    options.blend = Blend::Alpha;
  }
  return options;
}

Result<> checkDeclarationCounts(const Graph& graph, const Location& where) {
  const std::pair<size_t, const char*> counts[] = {{graph.properties.size(), "properties"},
                                                   {graph.keywords.size(), "keywords"},
                                                   {graph.functions.size(), "functions"},
                                                   {graph.subgraphs.size(), "sub-graphs"}};
  for (const auto& [count, what] : counts) {
    if (count > maxGraphDeclarations)
      return fail(where, "a graph may have at most {} {}", maxGraphDeclarations, what);
  }
  return {};
}

const PortValue* findSetting(std::span<const Setting> settings, std::string_view name) {
  for (const Setting& setting : settings) {
    if (setting.name == name) return &setting.value;
  }
  return nullptr;
}

std::string formatNumbers(std::span<const float> numbers) {
  std::string text;
  for (const float number : numbers) text += fmt::format("{}{}", text.empty() ? "" : " ", number);
  return text;
}

}  // namespace shadetrim
