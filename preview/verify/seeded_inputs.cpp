#include <algorithm>
#include <bit>
#include <random>

#include "base/error.h"
#include "base/hash.h"
#include "preview/verify/probe_scenes.h"

namespace shadetrim {
namespace {

constexpr uint32_t seededTextureSize = 8;
constexpr uint32_t seededShadowSize = 32;
constexpr uint32_t seededElements = 64;  // of an open-ended array
constexpr uint32_t seededUnsizedTextures = 4;

/// Seeded by a name, so that a value does not change when the shader gains another.
class SeededRandom {
 public:
  SeededRandom(const std::string& name, uint32_t scene) : engine_(hashOf(name).low + scene) {}
  // std::uniform_real_distribution differs between standard libraries.
  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(engine_() >> 11) * 0x1p-53;
  }

 private:
  std::mt19937_64 engine_;
};

/// Values stay positive and moderate, and matrices near the identity: a shader that is sound gives no NaN for
/// them, and its mesh stays in view.
std::vector<double> seededMember(const BufferMember& member, uint32_t scene) {
  SeededRandom random(member.name, scene);
  const uint32_t elements = member.arrayLength > 0   ? member.arrayLength
                            : member.arrayStride > 0 ? seededElements
                                                     : 1;
  const uint32_t perElement = member.rows * member.columns;
  std::vector<double> values(size_t{elements} * perElement);
  for (size_t i = 0; i < values.size(); ++i) {
    const bool diagonal = i % perElement / member.columns == i % member.columns;
    const auto quarter = static_cast<double>((hashOf(member.name).low + i + scene) % 4);
    if (member.type != ScalarType::Float && member.type != ScalarType::Float16 &&
        member.type != ScalarType::Double) {
      values[i] = quarter;  // 0 to 3 serve as flags, counts and indices
    } else if (member.matrixStride > 0) {
      values[i] = (diagonal ? 1 : 0) + random.between(-0.05, 0.05);
    } else {
      // Over the scenes each visits every quarter of 0.1 to 0.9, so that a threshold is passed both ways.
      values[i] = 0.1 + 0.2 * (quarter + random.between(0, 1));
    }
  }
  return values;
}

/// Another value that an artist could give the property. Defaults often hide a feature, as black emission
/// does.
std::vector<double> variedProperty(const Property& property, uint32_t scene) {
  SeededRandom random(property.name, scene);
  std::vector<double> values(property.value.begin(), property.value.end());
  for (double& value : values) {
    if (property.type == PropertyType::Bool) {
      value = random.between(0, 1) < 0.5 || scene == 1 ? 1 - value : value;
    } else if (property.type == PropertyType::Int || property.type >= PropertyType::Matrix2) {
      continue;
    } else if (property.range.size() == 2) {
      value = property.range[0] + random.between(0.2, 0.8) * (property.range[1] - property.range[0]);
    } else {
      value = value == 0 ? random.between(0.1, 0.4) : value * random.between(0.6, 0.95);
    }
  }
  return values;
}

Result<gpu::Texture> seededTexture(const gpu::Device& device, const Resource& texture,
                                   const Property* property, uint32_t scene) {
  SeededRandom random(texture.name, scene);
  const uint32_t size = texture.comparison ? seededShadowSize : seededTextureSize;
  gpu::TextureInfo info{.width = size, .height = size, .shape = texture.shape};
  if (texture.shape != TextureShape::Flat && texture.shape != TextureShape::Line) info.layers = 6;
  if (texture.shape == TextureShape::Line || texture.shape == TextureShape::LineArray) info.height = 1;
  const size_t texels = size_t{size} * info.height * info.layers;
  std::vector<float> values;
  if (texture.comparison) {
    info.format = gpu::Format::Depth;
    info.sampling.wrap = gpu::Wrap::Clamp;
    for (size_t i = 0; i < texels; ++i) values.push_back(static_cast<float>(random.between(0, 1)));
  } else if (texture.texelType != ScalarType::Float) {
    info.format = texture.texelType == ScalarType::Int ? gpu::Format::Rgba32Int : gpu::Format::Rgba32Uint;
    info.sampling.filter = gpu::Filter::Point;
    for (size_t i = 0; i < texels * 4; ++i)
      values.push_back(std::bit_cast<float>(static_cast<int>(random.between(0, 8))));
  } else {
    info.mips = gpu::allMips;
    info.sampling.filter = gpu::Filter::Trilinear;
    const bool normals = property && property->defaultTexture == "normal";
    for (size_t i = 0; i < texels * 4; ++i) {
      const double ofNormal = i % 4 < 2 ? random.between(0.35, 0.65) : random.between(0.9, 1);
      values.push_back(static_cast<float>(normals ? ofNormal : random.between(0.15, 0.95)));
    }
  }
  return gpu::makeTexture(device, info, std::as_bytes(std::span(values)));
}

/// The text targets read an attachment at the pixel, and the SPIR-V as it is drawn at the origin. So it has
/// one colour.
Result<gpu::Texture> seededAttachment(const gpu::Device& device, const Resource& attachment, uint32_t scene) {
  SeededRandom random(attachment.name, scene);
  gpu::TextureInfo info{.width = probeSceneSize, .height = probeSceneSize, .sampling = {gpu::Filter::Point}};
  Float4 texel{};
  for (float& channel : texel) channel = static_cast<float>(random.between(0.15, 0.95));
  if (attachment.texelType != ScalarType::Float) {
    info.format = attachment.texelType == ScalarType::Int ? gpu::Format::Rgba32Int : gpu::Format::Rgba32Uint;
    for (float& channel : texel) channel = std::bit_cast<float>(static_cast<int>(channel * 8));
  }
  const std::vector<Float4> texels(size_t{info.width} * info.height, texel);
  return gpu::makeTexture(device, info, std::as_bytes(std::span(texels)));
}

/// Every element of an array gets its own. The GPU layer fills the other kinds of image by itself.
Result<> seedTextures(const gpu::Device& device, const ShaderReflection& shader, const Resource& resource,
                      uint32_t scene, gpu::Inputs& inputs) {
  if (resource.shape >= TextureShape::Multisampled) return {};
  if (resource.kind == ResourceKind::InputAttachment) {
    TRY_ASSIGN(inputs.textures[resource.name], seededAttachment(device, resource, scene));
  }
  if (resource.kind != ResourceKind::Texture && resource.kind != ResourceKind::TextureWithSampler) return {};
  TRY_ASSIGN(inputs.textures[resource.name],
             seededTexture(device, resource, gpu::findProperty(shader, resource.name), scene));
  if (resource.comparison) {
    Resource colors = resource;
    colors.comparison = false;
    TRY_ASSIGN(inputs.textures[resource.name + std::string(uncomparedSuffix)],
               seededTexture(device, colors, nullptr, scene));
  }
  const uint32_t elements =
      resource.count == 0 ? seededUnsizedTextures : std::min(resource.count, seededElements);
  Resource element = resource;
  for (uint32_t i = 1; i < elements; ++i) {
    element.name = fmt::format("{}[{}]", resource.name, i);
    TRY_ASSIGN(inputs.textures[element.name], seededTexture(device, element, nullptr, scene));
  }
  return {};
}

bool isKeyword(const ShaderReflection& shader, const std::string& name) {
  return std::ranges::any_of(shader.passes, [&](const PassReflection& pass) {
    return std::ranges::find(pass.keywords, name, &Keyword::name) != pass.keywords.end();
  });
}

}  // namespace

Result<gpu::Inputs> seededInputs(const gpu::Device& device, const ShaderReflection& shader, uint32_t scene) {
  gpu::Inputs inputs;
  for (const Resource& resource : shader.resources) {
    TRY(seedTextures(device, shader, resource, scene, inputs));
    for (const BufferMember& member : resource.members) {
      if (isKeyword(shader, member.name) || member.name.ends_with("_TexelSize")) continue;
      const Property* property = gpu::findProperty(shader, member.name);
      if (!property || property->value.empty()) {
        inputs.values[member.name] = seededMember(member, scene);
      } else if (scene > 0) {
        inputs.values[member.name] = variedProperty(*property, scene);
      }
    }
  }
  return inputs;
}

}  // namespace shadetrim
