#include "compiler/graph/surface_xml.h"

#include "base/error.h"
#include "base/text.h"
#include "compiler/graph/xml_names.h"

namespace shadetrim {
namespace {

using xml_names::readEnum;
using xml_names::writeEnum;

Result<TargetBlend> readCustomBlend(const XmlElement& element) {
  TRY(element.allowAttributes(
      {"source_color", "destination_color", "color_op", "source_alpha", "destination_alpha", "alpha_op"}));
  TargetBlend blend;
  TRY(readEnum(element, "source_color", xml_names::blendFactors, blend.sourceColor));
  TRY(readEnum(element, "destination_color", xml_names::blendFactors, blend.destinationColor));
  TRY(readEnum(element, "color_op", xml_names::blendOps, blend.colorOp));
  blend.sourceAlpha = blend.sourceColor;
  blend.destinationAlpha = blend.destinationColor;
  blend.alphaOp = blend.colorOp;
  TRY(readEnum(element, "source_alpha", xml_names::blendFactors, blend.sourceAlpha));
  TRY(readEnum(element, "destination_alpha", xml_names::blendFactors, blend.destinationAlpha));
  TRY(readEnum(element, "alpha_op", xml_names::blendOps, blend.alphaOp));
  return blend;
}

XmlElement elementOfBlend(const TargetBlend& blend) {
  const TargetBlend usual;
  XmlElement element{.name = "blend"};
  writeEnum(element, "source_color", xml_names::blendFactors, blend.sourceColor, usual.sourceColor);
  writeEnum(element, "destination_color", xml_names::blendFactors, blend.destinationColor,
            usual.destinationColor);
  writeEnum(element, "color_op", xml_names::blendOps, blend.colorOp, usual.colorOp);
  writeEnum(element, "source_alpha", xml_names::blendFactors, blend.sourceAlpha, blend.sourceColor);
  writeEnum(element, "destination_alpha", xml_names::blendFactors, blend.destinationAlpha,
            blend.destinationColor);
  writeEnum(element, "alpha_op", xml_names::blendOps, blend.alphaOp, blend.colorOp);
  return element;
}

constexpr std::pair<const char*, uint8_t StencilState::*> stencilNumbers[] = {
    {"reference", &StencilState::reference},
    {"read_mask", &StencilState::readMask},
    {"write_mask", &StencilState::writeMask}};

Result<StencilState> readStencil(const XmlElement& element) {
  TRY(element.allowAttributes(
      {"reference", "read_mask", "write_mask", "comparison", "pass", "fail", "depth_fail"}));
  StencilState stencil;
  for (const auto& [name, member] : stencilNumbers) {
    const std::string text = element.get(name, std::to_string(stencil.*member));
    const int64_t number = parseInteger(trimSpace(text)).value_or(-1);
    if (number < 0 || number > UINT8_MAX)
      return fail(element.where, "'{}' of <stencil> is '{}', but must be a whole number from 0 to 255", name,
                  text);
    stencil.*member = static_cast<uint8_t>(number);
  }
  TRY(readEnum(element, "comparison", xml_names::comparisons, stencil.front.comparison));
  TRY(readEnum(element, "pass", xml_names::stencilOps, stencil.front.pass));
  TRY(readEnum(element, "fail", xml_names::stencilOps, stencil.front.fail));
  TRY(readEnum(element, "depth_fail", xml_names::stencilOps, stencil.front.depthFail));
  stencil.back = stencil.front;
  return stencil;
}

XmlElement elementOfStencil(const StencilState& stencil) {
  const StencilState usual;
  XmlElement element{.name = "stencil"};
  for (const auto& [name, member] : stencilNumbers) {
    if (stencil.*member != usual.*member)
      element.attributes.emplace_back(name, std::to_string(stencil.*member));
  }
  writeEnum(element, "comparison", xml_names::comparisons, stencil.front.comparison, usual.front.comparison);
  writeEnum(element, "pass", xml_names::stencilOps, stencil.front.pass, usual.front.pass);
  writeEnum(element, "fail", xml_names::stencilOps, stencil.front.fail, usual.front.fail);
  writeEnum(element, "depth_fail", xml_names::stencilOps, stencil.front.depthFail, usual.front.depthFail);
  return element;
}

Result<> readStateElement(const XmlElement& element, SurfaceOptions& options) {
  const bool isBlend = element.name == "blend";
  if (isBlend ? options.customBlend.has_value() : options.stencil.has_value())
    return fail(element.where, "a graph has only one <{}>", element.name);
  if (options.surface != Surface::Fullscreen)
    return fail(element.where, "<{}> is only for the surface 'fullscreen'", element.name);
  TRY(element.allowChildren({}));
  if (isBlend) {
    TRY_ASSIGN(options.customBlend, readCustomBlend(element));
  } else {
    TRY_ASSIGN(options.stencil, readStencil(element));
  }
  return {};
}

}  // namespace

std::vector<std::string> surfaceAttributeNames() {
  std::vector<std::string> names = {"surface", "blend", "cull", "depth_write", "depth_test", "normal_space"};
  for (const auto& flag : xml_names::surfaceFlags) names.emplace_back(flag.name);
  return names;
}

Result<SurfaceOptions> readSurfaceOptions(const XmlElement& graph) {
  Surface surface = Surface::Lit;
  TRY(readEnum(graph, "surface", xml_names::surfaces, surface));
  SurfaceOptions options = defaultOptions(surface);
  TRY(readEnum(graph, "blend", xml_names::blends, options.blend));
  TRY(readEnum(graph, "cull", xml_names::cullModes, options.cull));
  TRY(readEnum(graph, "depth_write", xml_names::depthWrites, options.depthWrite));
  TRY(readEnum(graph, "depth_test", xml_names::comparisons, options.depthTest));
  TRY(readEnum(graph, "normal_space", xml_names::normalSpaces, options.normalSpace));
  for (const auto& [name, member] : xml_names::surfaceFlags) {
    TRY_ASSIGN(options.*member, graph.flag(name, options.*member));
  }
  for (const XmlElement& child : graph.children) {
    if (child.name == "blend" || child.name == "stencil") TRY(readStateElement(child, options));
  }
  return options;
}

void writeSurfaceOptions(const SurfaceOptions& options, XmlElement& graph) {
  const SurfaceOptions usual = defaultOptions(options.surface);
  graph.attributes.emplace_back("surface", xml_names::surfaces[static_cast<size_t>(options.surface)]);
  writeEnum(graph, "blend", xml_names::blends, options.blend, usual.blend);
  writeEnum(graph, "cull", xml_names::cullModes, options.cull, usual.cull);
  writeEnum(graph, "depth_write", xml_names::depthWrites, options.depthWrite, usual.depthWrite);
  writeEnum(graph, "depth_test", xml_names::comparisons, options.depthTest, usual.depthTest);
  writeEnum(graph, "normal_space", xml_names::normalSpaces, options.normalSpace, usual.normalSpace);
  for (const auto& [name, member] : xml_names::surfaceFlags) {
    if (options.*member != usual.*member)
      graph.attributes.emplace_back(name, options.*member ? "true" : "false");
  }
  if (options.customBlend) graph.children.push_back(elementOfBlend(*options.customBlend));
  if (options.stencil) graph.children.push_back(elementOfStencil(*options.stencil));
}

}  // namespace shadetrim
