#include "compiler/driver/input/material_input.h"

#include <algorithm>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "compiler/codegen/generate.h"
#include "compiler/driver/input/graph_input.h"
#include "compiler/driver/input/stock_input.h"
#include "compiler/graph/relative_path.h"
#include "compiler/shader/color.h"
#include "compiler/shader/read_shader.h"
#include "compiler/unity/material.h"
#include "compiler/unity/stock.h"

namespace shadetrim {
namespace {

struct MaterialTarget {
  Shader shader;
  bool hasValues = false;         // the material's are in its properties already
  bool takesRenderState = false;  // URP's usual properties, such as _SrcBlend, decide its state
  bool takesDepthTest = false;
};

Result<MaterialTarget> readTarget(const UnityMaterial& material, const AssetIndex& assets,
                                  const LoadOptions& options, Sources& sources, Diagnostics& warnings) {
  if (material.shaderGuid.empty()) return fail({material.path}, "the material has no shader");
  if (!material.engineShaderId.empty())
    return fail({material.path},
                "the material uses a shader built into the engine, such as Standard, not one of URP");
  MaterialTarget target;
  TRY_ASSIGN(const StockCatalog* catalog, StockCatalog::of(sources));
  if (const StockShader* stock = catalog->findByGuid(material.shaderGuid)) {
    if (stock->graph.empty())
      return fail({material.path}, "our library has no material in place of its shader, {}",
                  stock->fullName());
    TRY_ASSIGN(target.shader, readStockShader(stock->input(), options, sources, warnings));
    target.takesRenderState = true;
    return target;
  }
  const std::string path = assets.find(material.shaderGuid);
  if (extensionOf(path) == ".shader") {
    LoadOptions withValues = options;
    withValues.savedValues = material.values;
    TRY_ASSIGN(target.shader, readShaderFile(path, withValues, sources, warnings));
    target.hasValues = true;
  } else if (extensionOf(path) == ".shadergraph") {
    TRY_ASSIGN(const Graph graph, readGraph(path, options, sources, warnings));
    TRY_ASSIGN(target.shader, generateShader(graph, options, sources, warnings));
    target.takesRenderState = graph.options.materialOverride && isMeshSurface(graph.options.surface);
    target.takesDepthTest = target.takesRenderState;
  } else {
    assets.warnOfUnreadMetaFiles(warnings);
    return fail({material.path},
                "cannot find the material's shader {} under {}; name its project with --project or its "
                "folder with -I",
                material.shaderGuid, assets.folders().front());
  }
  return target;
}

void applyValue(const UnityMaterial& material, bool gamma, Property& property) {
  const std::vector<float>* saved = nullptr;
  if (const auto found = material.values.find(property.name); found != material.values.end())
    saved = &found->second;
  if (property.name.ends_with("_ST")) {
    const auto texture = material.textures.find(property.name.substr(0, property.name.size() - 3));
    if (texture != material.textures.end()) saved = &texture->second.scaleAndOffset;
  }
  // A leftover of another shader may have the name but not the type.
  if (!saved || saved->size() < property.value.size() || (saved->size() > 1) != (property.value.size() > 1))
    return;
  std::copy_n(saved->begin(), property.value.size(), property.value.begin());
  if (property.type == PropertyType::Color && !property.hdr) convertColor(property.value, true, gamma);
}

void applyTexture(const UnityMaterial& material, const AssetIndex& assets, const Shader& shader,
                  Property& property, Diagnostics& warnings) {
  std::string& image = property.imagePath;
  if (!image.empty()) image = joinPath(folderOf(shader.path), image);
  if (const auto texture = material.textures.find(property.name); texture != material.textures.end()) {
    const std::string& guid = texture->second.guid;
    image = guid.empty() ? "" : assets.find(guid);
    if (texture->second.isDefaultParticle) property.defaultTexture = "particle";
    if (image.empty() && !guid.empty())
      warn(warnings, {material.path}, "the image of {} ({}) is missing; the default texture stands in",
           property.name, guid);
  }
  if (!image.empty()) image = relativePath(image, folderOf(material.path));
}

/// ShaderLab does not list a texture's tiling and offset among its properties, but a material sets them.
void addTilings(const UnityMaterial& material, std::vector<Property>& properties) {
  for (const auto& [name, texture] : material.textures) {
    if (texture.scaleAndOffset != MaterialTexture{}.scaleAndOffset &&
        std::ranges::count(properties, name, &Property::name) > 0 &&
        std::ranges::count(properties, name + "_ST", &Property::name) == 0) {
      properties.push_back({.name = name + "_ST",
                            .label = name + "_ST",
                            .type = PropertyType::Vector4,
                            .value = texture.scaleAndOffset});
    }
  }
}

/// The states of a pass that one of URP's materials decides, by the names of their properties.
std::vector<StateProperty> statesOfUrpMaterial(const MaterialTarget& target, const Pass& pass) {
  using enum StateField;
  std::vector<StateProperty> states = {{Cull, "_Cull"}};
  if (pass.name != "ForwardLit" && pass.name != "Universal2D") return states;
  states.insert(states.end(), {{SourceColor, "_SrcBlend"},
                               {DestinationColor, "_DstBlend"},
                               {SourceAlpha, "_SrcBlendAlpha"},
                               {DestinationAlpha, "_DstBlendAlpha"},
                               {DepthWrite, "_ZWrite"}});
  if (target.takesDepthTest) states.push_back({DepthTest, "_ZTest"});
  if (target.shader.name.starts_with("Universal Render Pipeline/Particles/"))
    states.insert(states.end(), {{ColorOp, "_BlendOp"}, {AlphaOp, "_BlendOp"}});
  return states;
}

Result<> applyRenderState(const UnityMaterial& material, std::span<const StateProperty> decided,
                          RenderState& state) {
  // A material's own queue replaces that of any shader.
  if (material.renderQueue >= 0) state.queue = material.renderQueue;
  for (const StateProperty& named : decided) {
    const auto saved = material.values.find(named.property);
    if (saved != material.values.end() && !state.set(named.field, saved->second[0], named.target))
      return fail({material.path}, "{} is {}, which is no value of that render state", named.property,
                  saved->second[0]);
  }
  return {};
}

// A material that switches MotionVectors off still gets that pass on an object that moves.
bool isDisabledBy(const UnityMaterial& material, const Pass& pass) {
  const std::string mode = pass.lightMode.empty() ? "srpdefaultunlit" : toLower(pass.lightMode);
  return mode != "motionvectors" && std::ranges::count(material.disabledPasses, mode) > 0;
}

Result<> applyToPass(const UnityMaterial& material, const MaterialTarget& target, Pass& pass) {
  if (pass.name == "PlanarShadow") return {};
  pass.disabled = isDisabledBy(material, pass);
  std::vector<StateProperty> decided;
  if (target.takesRenderState) {
    decided = statesOfUrpMaterial(target, pass);
  } else if (!target.hasValues) {
    decided = pass.state.properties;
  }
  TRY(applyRenderState(material, decided, pass.state));
  for (KeywordRenderState& replaced : pass.keywordStates)
    TRY(applyRenderState(material, decided, replaced.state));
  return {};
}

/// Before URP 12, a transparent material had only the property, and Unity adds the keyword when it loads one.
void addTransparency(const UnityMaterial& material, std::vector<std::string>& keywords) {
  constexpr const char* keyword = "_SURFACE_TYPE_TRANSPARENT";
  const auto surface = material.values.find("_Surface");
  if (surface != material.values.end() && surface->second[0] == 1 &&
      std::ranges::count(keywords, keyword) == 0)
    keywords.emplace_back(keyword);
}

}  // namespace

Result<Shader> readMaterialShader(const std::string& path, const LoadOptions& options, Sources& sources,
                                  Diagnostics& warnings) {
  const AssetIndex assets(path, options, sources);
  LoadOptions inProject = options;
  inProject.gamma = assets.projectIsGamma(warnings);
  TRY_ASSIGN(const UnityMaterial material, readMaterial(path, MaterialParts::All, assets, sources, warnings));
  TRY_ASSIGN(MaterialTarget target, readTarget(material, assets, inProject, sources, warnings));
  Shader& shader = target.shader;
  shader.outputStem = stemOf(path);
  shader.materialPath = path;
  shader.materialKeywords = material.keywords.value_or(std::vector<std::string>{});
  for (Property& property : shader.properties) {
    if (property.type >= PropertyType::Texture2D) {
      applyTexture(material, assets, shader, property, warnings);
    } else if (!target.hasValues) {
      applyValue(material, inProject.gamma, property);
    }
  }
  addTilings(material, shader.properties);
  if (target.takesRenderState) addTransparency(material, *shader.materialKeywords);
  for (Pass& pass : shader.passes) TRY(applyToPass(material, target, pass));
  return std::move(shader);
}

}  // namespace shadetrim
