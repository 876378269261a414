#include "preview/gpu/samplers.h"

#include "base/error.h"
#include "base/text.h"

namespace shadetrim::gpu {
namespace {

/// Reads names such as `sampler_LinearClampU_RepeatV` and `my_point_repeat_sampler`; none if no filter or no
/// wrap mode is named.
std::optional<Sampling> samplingNamed(std::string_view samplerName) {
  const std::string name = replaceAll(toLower(samplerName), "_", "");
  const auto has = [&](std::string_view word) { return name.find(word) != std::string::npos; };
  if (!(has("point") || has("linear")) || !(has("clamp") || has("repeat") || has("mirror"))) return {};
  Sampling sampling;
  if (has("point")) sampling.filter = Filter::Point;
  if (has("trilinear")) sampling.filter = Filter::Trilinear;
  constexpr const char* wraps[] = {"repeat", "clamp", "mirror", "mirroronce"};
  for (size_t i = 0; i < std::size(wraps); ++i) {
    const std::string wrap = wraps[i];
    if (has(wrap + "v")) sampling.wrapV = static_cast<Wrap>(i);
    if (has(wrap + "u") || (has(wrap) && !has(wrap + "v") && !has(wrap + "oncev")))
      sampling.wrap = static_cast<Wrap>(i);
  }
  return sampling;
}

Sampling samplingFor(const Resource& resource, std::span<const Inputs* const> layers) {
  if (const Sampling* given = findInput(layers, &Inputs::samplers, resource.name)) return *given;
  constexpr std::string_view prefix = "sampler";
  const bool paired = resource.name.starts_with(prefix);
  const Texture* texture =
      findInput(layers, &Inputs::textures, resource.name.substr(paired ? prefix.size() : 0));
  if (texture && *texture) return infoOf(*texture).sampling;
  return samplingNamed(resource.name)
      .value_or(Sampling{.wrap = resource.comparison ? Wrap::Clamp : Wrap::Repeat});
}

}  // namespace

Result<VkSampler> samplerFor(DeviceObject& device, const Resource& resource, const ShaderReflection& shader,
                             std::span<const Inputs* const> layers) {
  Sampling sampling = samplingFor(resource, layers);
  if (resource.texelType != ScalarType::Float) sampling.filter = Filter::Point;
  const VkCompareOp comparison =
      resource.comparison ? compareOp(Comparison::LessEqual, shader.reversedZ) : VK_COMPARE_OP_NEVER;
  const std::scoped_lock lock(device.cacheMutex);
  auto& sampler = device.samplers[{sampling, comparison}];
  if (!sampler) {
    constexpr VkSamplerAddressMode modes[] = {
        VK_SAMPLER_ADDRESS_MODE_REPEAT, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT, VK_SAMPLER_ADDRESS_MODE_MIRROR_CLAMP_TO_EDGE};
    const VkSamplerAddressMode mode = modes[static_cast<size_t>(sampling.wrap)];
    const VkFilter filter = sampling.filter == Filter::Point ? VK_FILTER_NEAREST : VK_FILTER_LINEAR;
    const VkSamplerCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = filter,
        .minFilter = filter,
        .mipmapMode = sampling.filter == Filter::Trilinear ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                           : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = mode,
        .addressModeV = modes[static_cast<size_t>(sampling.wrapV.value_or(sampling.wrap))],
        .addressModeW = mode,
        .compareEnable = resource.comparison,
        .compareOp = comparison,
        .maxLod = VK_LOD_CLAMP_NONE};
    VK_TRY(vkCreateSampler, device.handle, &info, nullptr, sampler.out(device.handle));
  }
  return static_cast<VkSampler>(sampler);
}

}  // namespace shadetrim::gpu
