#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/error.h"
#include "base/files.h"
#include "base/formats/xml.h"
#include "base/formats/zip.h"
#include "base/text.h"
#include "preview/renderer/frame.h"

namespace shadetrim {
namespace {

bool takesImage(const Property& property) {
  return property.type >= PropertyType::Texture2D;
}

Result<> checkKeywordNames(const FrameMaterial& material) {
  std::vector<std::string> declared;
  for (const PassOffer& offer : material.shader->passes()) {
    for (const Keyword& keyword : offer.pass.keywords) declared.push_back(keyword.name);
  }
  for (const std::string& word : material.description.keywords) {
    const std::string name = word.substr(word.starts_with('-') ? 1 : 0);
    if (std::ranges::count(declared, name) > 0) continue;
    return fail(material.description.where, "{} has no keyword '{}'{}", material.shader->name(), name,
                didYouMean(name, declared));
  }
  return {};
}

Result<gpu::Texture> loadPropertyImage(Frame& frame, const Property& property, const std::string& path) {
  if (property.type != PropertyType::Texture2D) return fail({path}, "only 2D textures are read from files");
  if (!isFile(path) && !liesInZip(path)) return fail({path}, "it is missing");
  return frame.assets.imageFor(property, path);
}

/// The image that the shader's own file, or its material, names.
void setOwnImage(Frame& frame, FrameMaterial& material, const Property& property) {
  const DrawableShader& shader = *material.shader;
  const bool ofMaterial = shader.source() && !shader.source()->materialPath.empty();
  const std::string path =
      joinPath(folderOf(ofMaterial ? shader.source()->materialPath : shader.path()), property.imagePath);
  const Result<gpu::Texture> texture = loadPropertyImage(frame, property, path);
  if (texture) {
    material.inputs.textures[property.name] = *texture;
    return;
  }
  warn(frame.warnings, {shader.path()}, "the image of {}, {}, cannot be used: {}; a plain texture stands in",
       property.name, path, texture.failure().diagnostics.at(0).message);
}

Result<> setGivenProperty(Frame& frame, FrameMaterial& material, const PropertyText& given) {
  std::vector<Property> properties = material.shader->properties();
  for (const Property& texture : material.shader->properties()) {
    if (takesImage(texture))
      properties.push_back(
          {.name = texture.name + "_ST", .type = PropertyType::Vector4, .value = {1, 1, 0, 0}});
  }
  const auto property = std::ranges::find(properties, given.name, &Property::name);
  if (property == properties.end()) {
    // A bare .hlsl file lists no properties, so its uniforms are taken on trust.
    if (properties.empty()) {
      TRY_ASSIGN(material.inputs.values[given.name], parseNumberList(given.text, given.where, given.name));
      return {};
    }
    std::vector<std::string> names;
    std::ranges::transform(properties, std::back_inserter(names), &Property::name);
    std::string hint = didYouMean(given.name, names);
    std::erase_if(names, [](const std::string& name) { return name.ends_with("_ST"); });
    if (hint.empty()) hint = "; it has " + join(names, ", ");
    return fail(given.where, "{} has no property '{}'{}", material.shader->name(), given.name, hint);
  }
  if (!takesImage(*property)) {
    TRY_ASSIGN(material.inputs.values[given.name], parsePropertyValue(*property, given));
    return {};
  }
  const std::string path = joinPath(folderOf(given.where.file), replaceAll(given.text, "\\", "/"));
  if (!isFile(path) && !liesInZip(path)) {
    warn(frame.warnings, given.where, "the image of {}, {}, is missing; a plain texture stands in",
         given.name, path);
    return {};
  }
  TRY_ASSIGN(material.inputs.textures[given.name], loadPropertyImage(frame, *property, path));
  return {};
}

/// Unity's own URP has our library's uniforms in other buffers, and a few more.
Result<> feedUnitysPackages(Frame& frame, gpu::Inputs& inputs) {
  TRY_ASSIGN(DrawableShader* const ours,
             frame.assets.shaderOf({.source = rendererShader("library_buffers.hlsl")}, frame.warnings));
  TRY_ASSIGN(const gpu::Program program,
             ours->program(frame.assets.device(), 0, {}, frame.conventions, frame.warnings));
  static const std::map<std::string, std::string> namesInUrp = {
      {"unity_MatrixP", "glstate_matrix_projection"},
      {"_ScreenParams", "_ScaledScreenParams"},
      {"URP_ZBins", "urp_ZBins"}};
  for (const UsedResource& used : gpu::variantOf(program).resources) {
    Resource& layout = inputs.layouts.emplace_back(used.resource);
    for (const BufferMember& member : used.resource.members) {
      if (namesInUrp.contains(member.name))
        layout.members.emplace_back(member).name = namesInUrp.at(member.name);
    }
  }
  const double width = frame.camera.width;
  const double height = frame.camera.height;
  inputs.values["_ScreenSize"] = {width, height, 1 / width, 1 / height};
  inputs.values["_ScaleBiasRt"] = {-1, 1, 1, 1};  // our targets have their bottom row first
  inputs.values["_GlobalMipBias"] = {0, 1};
  inputs.values["_RTHandleScale"] = {1, 1, 1, 1};
  return {};
}

/// In place of the engine's Default-Particle, which is in no project: a white spot that fades to its edge.
Result<gpu::Texture> makeParticleSpot(const gpu::Device& device) {
  constexpr uint32_t side = 64;
  Image spot(side, side);
  for (uint32_t i = 0; i < side * side; ++i) {
    const auto centred = [](uint32_t place) { return (2 * static_cast<float>(place) + 1) / side - 1; };
    const float inside = std::max(1 - std::hypot(centred(i % side), centred(i / side)), 0.0F);
    spot.pixels[i].fill(inside * inside * (3 - 2 * inside));
  }
  return gpu::makeTexture(device, spot);
}

}  // namespace

Result<FrameMaterial*> addMaterial(Frame& frame, const SceneMaterial& description,
                                   std::optional<size_t> index) {
  TRY_ASSIGN(DrawableShader* const shader, frame.assets.shaderOf(description, frame.warnings));
  FrameMaterial& material = frame.materials.emplace_back(FrameMaterial{description, index, shader});
  TRY(checkKeywordNames(material));
  if (shader->source() && shader->source()->library == Library::Project)
    TRY(feedUnitysPackages(frame, material.inputs));
  for (const Property& property : shader->properties()) {
    const bool replaced =
        std::ranges::count(description.properties, property.name, &PropertyText::name) > 0 ||
        description.overrides.textures.contains(property.name);
    if (!property.imagePath.empty() && !replaced) setOwnImage(frame, material, property);
    if (property.defaultTexture == "particle" && !replaced) {
      TRY_ASSIGN(material.inputs.textures[property.name], makeParticleSpot(frame.assets.device()));
    }
  }
  for (const PropertyText& given : description.properties) TRY(setGivenProperty(frame, material, given));
  return &material;
}

void warnOfUnreadImages(Frame& frame) {
  if (frame.scene.debug) return;
  std::map<const FrameMaterial*, std::set<gpu::Program>> drawn;
  for (const auto* list : {&frame.opaque, &frame.transparent, &frame.effects}) {
    for (const ShadedItem& shaded : *list) drawn[shaded.material].insert(shaded.program);
  }
  for (const FrameMaterial& material : frame.materials) {
    for (const PropertyText& given : material.description.properties) {
      const auto readsIt = [&](const gpu::Program& program) { return readsResource(program, given.name); };
      if (drawn.contains(&material) && material.inputs.textures.contains(given.name) &&
          std::ranges::none_of(drawn[&material], readsIt)) {
        warn(frame.warnings, given.where,
             "the variant of {} that is drawn does not read {}; it may need a keyword",
             material.shader->name(), given.name);
      }
    }
  }
}

}  // namespace shadetrim
