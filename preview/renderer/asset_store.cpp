#include "preview/renderer/asset_store.h"

#include <algorithm>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "compiler/unity/texture_settings.h"
#include "preview/assets/shapes.h"
#include "preview/assets/sky_light.h"
#include "preview/assets/texels.h"
#include "preview/renderer/placement.h"

namespace shadetrim {
namespace {

struct ImageSettings {
  bool srgb = true;
  gpu::Sampling sampling{gpu::Filter::Trilinear};
  bool mipmaps = true;
};

/// Unity's settings for an image win over what the property expects, as they do in Unity.
ImageSettings imageSettingsFor(const Property& property, const std::optional<TextureSettings>& imported) {
  const TextureSampling& sampling = imported ? imported->sampling : property.sampling;
  const bool isColor = property.colorSpace.empty()
                           ? property.defaultTexture != "normal" && property.defaultTexture != "linear_grey"
                           : property.colorSpace == "srgb";
  return {imported ? imported->srgb : isColor,
          {sampling.filter, sampling.wrapU, sampling.wrapV},
          sampling.mipmaps};
}

void importChannels(const TextureSettings& settings, Texels& texels) {
  if (texels.floats || (settings.alpha == AlphaSource::Image && !settings.flipGreen)) return;
  for (size_t i = 0; i < texels.bytes.size(); i += 4) {
    std::byte* texel = &texels.bytes[i];
    const int grey =
        (static_cast<int>(texel[0]) + static_cast<int>(texel[1]) + static_cast<int>(texel[2])) / 3;
    if (settings.alpha != AlphaSource::Image)
      texel[3] = static_cast<std::byte>(settings.alpha == AlphaSource::Grey ? grey : 255);
    if (settings.flipGreen) texel[1] = ~texel[1];
  }
}

Result<gpu::Texture> uploadImage(const gpu::Device& device, const Result<Texels>& texels,
                                 const ImageSettings& settings) {
  TRY(texels);
  const gpu::Format eightBits = settings.srgb ? gpu::Format::Rgba8Srgb : gpu::Format::Rgba8;
  return gpu::makeTexture(device,
                          {.width = texels->width,
                           .height = texels->height,
                           .format = texels->floats ? gpu::Format::Rgba32F : eightBits,
                           .mips = settings.mipmaps ? gpu::allMips : 1,
                           .sampling = settings.sampling},
                          texels->bytes);
}

Result<Model> readObjectModel(const SceneObject& object, Diagnostics& warnings) {
  if (object.model.empty()) {
    std::optional<gpu::MeshData> shape = makeShape(object.shape);
    if (!shape) {
      return fail(object.where, "'{}' is none of the shapes {}{}", object.shape, join(shapeNames(), ", "),
                  didYouMean(object.shape, shapeNames()));
    }
    return Model{.meshes = {*std::move(shape)}, .nodes = {ModelNode{}}, .parts = {ModelPart{}}};
  }
  if (!isFile(object.model)) return fail(object.where, "the mesh {} is missing", object.model);
  if (!isModelFile(object.model))
    return fail(object.where, "the mesh {} is not a .gltf or .glb file", object.model);
  TRY_ASSIGN(const std::string bytes, readBytes(object.model));
  return parseGltf(bytes, object.model, warnings);
}

}  // namespace

Result<std::span<const std::unique_ptr<DrawableShader>>> AssetStore::shaders(const std::string& source,
                                                                             Diagnostics& warnings) {
  auto& shaders = shaders_[source];
  if (shaders.empty()) {
    TRY_ASSIGN(shaders, DrawableShader::open(source, options_, sources_, warnings));
  }
  return std::span<const std::unique_ptr<DrawableShader>>(shaders);
}

Result<DrawableShader*> AssetStore::shaderOf(const SceneMaterial& material, Diagnostics& warnings) {
  TRY_ASSIGN(const auto all, shaders(material.source, warnings));
  std::vector<std::string> names;
  for (const auto& shader : all) {
    if (material.member.empty() || shader->name() == material.member) return shader.get();
    names.push_back(shader->name());
  }
  return fail(material.where, "{} holds {}, but no '{}'", material.source, join(names, ", "),
              material.member);
}

Result<StoredModel*> AssetStore::modelOf(const SceneObject& object, Diagnostics& warnings) {
  const std::pair name(object.model, object.model.empty() ? object.shape : "");
  if (const auto found = models_.find(name); found != models_.end()) return &found->second;
  StoredModel stored;
  TRY_ASSIGN(stored.model, readObjectModel(object, warnings));
  for (const gpu::MeshData& mesh : stored.model.meshes) {
    TRY_ASSIGN(stored.meshes.emplace_back(), gpu::makeMesh(device_, mesh));
    stored.bounds.push_back(meshBounds(mesh));
  }
  return &(models_[name] = std::move(stored));
}

Result<gpu::Texture> AssetStore::mapOf(StoredModel& stored, const ModelMap& map, const std::string& path) {
  gpu::Texture& texture = stored.maps[map];
  if (!texture) {
    const bool color = map.role == MapRole::BaseColor || map.role == MapRole::Emission;
    const Result<Texels> texels = decodeTexels(stored.model.images[map.image], path);
    if (!texels) return fail({path}, "image {}: {}", map.image, texels.failure().diagnostics.at(0).message);
    TRY_ASSIGN(texture, uploadImage(device_, texels, {color, map.sampling}));
  }
  return texture;
}

Result<gpu::Texture> AssetStore::imageFor(const Property& property, const std::string& path) {
  const std::tuple name(path, property.colorSpace, property.defaultTexture);
  if (!images_.contains(name)) {
    TRY_ASSIGN(const std::optional<TextureSettings> imported, readTextureSettings(path));
    Result<Texels> texels = readTexels(path);
    if (texels && imported) importChannels(*imported, *texels);
    images_.emplace(name, uploadImage(device_, texels, imageSettingsFor(property, imported)));
  }
  return images_.at(name);
}

Result<const StoredSky*> AssetStore::sky(const Sky& sky) {
  if (sky_.reflections && sky_.sky == sky) return &sky_;
  const bool isFromFile = !sky.panorama.empty() && sky.panorama != studioPanorama;
  if (isFromFile && !panoramas_.contains(sky.panorama)) {
    TRY_ASSIGN(Image panorama, readPanorama(sky.panorama));
    panoramas_.emplace(sky.panorama, std::move(panorama));
  }
  const SkyLight light = prefilterSky(sky, isFromFile ? &panoramas_.at(sky.panorama) : nullptr);
  TRY_ASSIGN(gpu::Texture cube, gpu::makeTexture(device_,
                                                 {.width = light.cubeSize,
                                                  .height = light.cubeSize,
                                                  .shape = TextureShape::Cube,
                                                  .layers = 6,
                                                  .mips = skyCubeMips,
                                                  .sampling = {gpu::Filter::Trilinear, gpu::Wrap::Clamp}},
                                                 std::as_bytes(std::span(light.reflections))));
  sky_ = {sky, light.ambient, std::move(cube)};
  return &sky_;
}

Result<gpu::Texture> AssetStore::target(const std::string& name, uint32_t width, uint32_t height,
                                        gpu::Format format) {
  gpu::Texture& texture = targets_[name];
  if (texture) {
    const gpu::TextureInfo& info = gpu::infoOf(texture);
    if (info.width == width && info.height == height && info.format == format) return texture;
  }
  TRY_ASSIGN(texture, gpu::makeTexture(device_, {.width = width,
                                                 .height = height,
                                                 .format = format,
                                                 .sampling = {.wrap = gpu::Wrap::Clamp}}));
  return texture;
}

}  // namespace shadetrim
