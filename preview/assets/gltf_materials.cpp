#include "preview/assets/gltf_materials.h"

#include <tiny_gltf.h>

#include <algorithm>

#include "base/error.h"

namespace shadetrim {
namespace {

const tinygltf::Value& extensionMember(const tinygltf::ExtensionMap& extensions, const std::string& extension,
                                       const std::string& member) {
  static const tinygltf::Value absent;
  const auto found = extensions.find(extension);
  return found != extensions.end() && found->second.Has(member) ? found->second.Get(member) : absent;
}

float numberOr(const tinygltf::Value& value, float fallback) {
  return value.IsNumber() ? static_cast<float>(value.GetNumberAsDouble()) : fallback;
}

/// Scale and offset, for v up.
Float4 tilingOf(const tinygltf::ExtensionMap& extensions) {
  const auto part = [&](const char* member, int axis, float fallback) {
    const tinygltf::Value& pair = extensionMember(extensions, "KHR_texture_transform", member);
    return pair.ArrayLen() == 2 ? numberOr(pair.Get(axis), fallback) : fallback;
  };
  return {part("scale", 0, 1), part("scale", 1, 1), part("offset", 0, 0),
          1 - part("scale", 1, 1) - part("offset", 1, 0)};
}

gpu::Sampling samplingOf(const tinygltf::Sampler& sampler) {
  const auto wrapOf = [](int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return gpu::Wrap::Clamp;
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? gpu::Wrap::Mirror : gpu::Wrap::Repeat;
  };
  return {sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST ? gpu::Filter::Point : gpu::Filter::Trilinear,
          wrapOf(sampler.wrapS), wrapOf(sampler.wrapT)};
}

template <class List>
bool holdsIndex(const List& list, int index) {
  return static_cast<size_t>(index) < list.size();
}

struct GltfMaterialReader {
  template <class TextureInfo>
  Result<> readMap(const TextureInfo& info, MapRole role, ModelMaterial& material) const {
    if (info.index < 0) return {};
    if (!holdsIndex(document.textures, info.index))
      return fail(where, "texture {} does not exist", info.index);
    const tinygltf::Texture& texture = document.textures[info.index];
    const auto leaveOut = [&](const std::string& cause) {
      warn(warnings, where, "texture {} is left out: {}", info.index, cause);
      return Result<>();
    };
    if (texture.source < 0) return leaveOut("it has no PNG or JPEG image");
    if (!holdsIndex(images, texture.source)) return fail(where, "image {} does not exist", texture.source);
    if (images[texture.source].empty())
      return leaveOut(fmt::format("its image {} is missing", document.images[texture.source].uri));
    if (info.texCoord != 0) return leaveOut("only the first set of UVs is mapped");
    if (material.maps.empty()) material.tiling = tilingOf(info.extensions);
    if (tilingOf(info.extensions) != material.tiling ||
        numberOr(extensionMember(info.extensions, "KHR_texture_transform", "rotation"), 0) != 0) {
      warn(warnings, where, "texture {} is placed wrongly: a material's maps share one tiling, unrotated",
           info.index);
    }
    const bool sampled = holdsIndex(document.samplers, texture.sampler);
    material.maps.push_back({role, static_cast<size_t>(texture.source),
                             samplingOf(sampled ? document.samplers[texture.sampler] : tinygltf::Sampler())});
    return {};
  }

  Result<ModelMaterial> read(const tinygltf::Material& source) const {
    const tinygltf::PbrMetallicRoughness& surface = source.pbrMetallicRoughness;
    ModelMaterial material{.metallic = static_cast<float>(surface.metallicFactor),
                           .roughness = static_cast<float>(surface.roughnessFactor),
                           .normalScale = static_cast<float>(source.normalTexture.scale),
                           .occlusionStrength = static_cast<float>(source.occlusionTexture.strength),
                           .blended = source.alphaMode == "BLEND",
                           .twoSided = source.doubleSided};
    if (source.alphaMode == "MASK") material.alphaCutoff = static_cast<float>(source.alphaCutoff);
    if (surface.baseColorFactor.size() == 4)
      std::ranges::copy(surface.baseColorFactor, material.baseColor.begin());
    const float strength = numberOr(
        extensionMember(source.extensions, "KHR_materials_emissive_strength", "emissiveStrength"), 1);
    for (size_t i = 0; i < std::min<size_t>(source.emissiveFactor.size(), 3); ++i)
      material.emission[i] = static_cast<float>(source.emissiveFactor[i]) * strength;
    TRY(readMap(surface.baseColorTexture, MapRole::BaseColor, material));
    TRY(readMap(surface.metallicRoughnessTexture, MapRole::MetallicRoughness, material));
    TRY(readMap(source.normalTexture, MapRole::Normal, material));
    TRY(readMap(source.occlusionTexture, MapRole::Occlusion, material));
    TRY(readMap(source.emissiveTexture, MapRole::Emission, material));
    return material;
  }

  const tinygltf::Model& document;
  const std::vector<std::string>& images;
  const Location& where;
  Diagnostics& warnings;
};

}  // namespace

Result<> readGltfMaterials(const tinygltf::Model& document, const GltfBuffers& buffers, const Location& where,
                           Model& model, Diagnostics& warnings) {
  for (const tinygltf::Image& image : document.images) {
    std::string& bytes = model.images.emplace_back(image.image.begin(), image.image.end());
    if (image.bufferView >= 0) {
      TRY_ASSIGN(bytes, buffers.view(image.bufferView));
    }
  }
  const GltfMaterialReader reader{document, model.images, where, warnings};
  for (const tinygltf::Material& source : document.materials) {
    TRY_ASSIGN(model.materials.emplace_back(), reader.read(source));
  }
  return {};
}

}  // namespace shadetrim
