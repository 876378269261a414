#include "compiler/graph/graph.h"

#include <fmt/core.h>

namespace shadetrim {

SurfaceOptions defaultOptions(Surface surface) {
  SurfaceOptions options{.surface = surface};
  if (surface < Surface::SpriteLit) return options;
  options.cull = CullMode::Off;
  if (surface == Surface::Fullscreen) {
    options.depthTest = Comparison::Always;
  } else {
    options.blend = Blend::Alpha;
  }
  return options;
}

const std::string* findSetting(std::span<const Setting> settings, std::string_view name) {
  for (const Setting& setting : settings) {
    if (setting.name == name) return &setting.text;
  }
  return nullptr;
}

std::string formatNumbers(std::span<const float> numbers) {
  std::string text;
  for (const float number : numbers) text += fmt::format("{}{}", text.empty() ? "" : " ", number);
  return text;
}

}  // namespace shadetrim
