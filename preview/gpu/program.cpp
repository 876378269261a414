#include <algorithm>

#include "base/error.h"
#include "preview/gpu/drawable.h"
#include "preview/gpu/lavapipe.h"
#include "preview/gpu/objects.h"
#include "shadetrim/features.h"

namespace shadetrim::gpu {
namespace {

/// Passing a limit of the device is undefined behaviour, so it is refused here.
Result<> checkLimits(const DeviceObject& device, const Variant& variant) {
  const VkPhysicalDeviceLimits& limits = device.limits;
  const std::tuple<ResourceKind, const char*, uint32_t> kinds[] = {
      {ResourceKind::UniformBuffer, "uniform buffers", limits.maxPerStageDescriptorUniformBuffers},
      {ResourceKind::StorageBuffer, "storage buffers", limits.maxPerStageDescriptorStorageBuffers},
      {ResourceKind::Texture, "textures", limits.maxPerStageDescriptorSampledImages},
      {ResourceKind::Sampler, "samplers", limits.maxPerStageDescriptorSamplers}};
  for (const auto& [kind, name, limit] : kinds) {
    const bool combines = kind == ResourceKind::Texture || kind == ResourceKind::Sampler;
    uint64_t inVertex = 0;
    uint64_t inFragment = 0;
    for (const UsedResource& used : variant.resources) {
      const Resource& resource = used.resource;
      if (resource.kind != kind && !(combines && resource.kind == ResourceKind::TextureWithSampler)) continue;
      inVertex += used.inVertex ? resource.count : 0;
      inFragment += used.inFragment ? resource.count : 0;
    }
    if (const uint64_t most = std::max(inVertex, inFragment); most > limit) {
      return fail({}, "pass {} uses {} {} in one stage, but {} allows {}", variant.pass, most, name,
                  device.info.name, limit);
    }
  }
  for (const UsedResource& used : variant.resources) {
    if (used.resource.kind != ResourceKind::PushConstants ||
        used.resource.size <= limits.maxPushConstantsSize)
      continue;
    return fail({}, "{} has {} bytes of push constants, but {} allows {}", used.resource.name,
                used.resource.size, device.info.name, limits.maxPushConstantsSize);
  }
  return {};
}

Result<> checkFeatures(const DeviceObject& device, const Variant& variant) {
  for (const std::string& feature : deviceFeatures(variant)) {
    const bool isExtension = feature.starts_with("VK_EXT_") || feature.starts_with("VK_KHR_");
    if (isExtension ? !device.extensions.contains(feature) : device.missingFeatures.contains(feature))
      return fail({}, "pass {} needs {}, which the preview lacks on {}", variant.pass, feature,
                  device.info.name);
  }
  return {};
}

VkFormat streamFormat(ScalarType type) {
  if (type == ScalarType::Float || type == ScalarType::Float16) return VK_FORMAT_R32G32B32A32_SFLOAT;
  return type == ScalarType::Int || type == ScalarType::Int16 ? VK_FORMAT_R32G32B32A32_SINT
                                                              : VK_FORMAT_R32G32B32A32_UINT;
}

}  // namespace

Result<Program> makeProgram(const Device& device, const ShaderReflection& shader, Variant variant) {
  if (shader.halfArithmetic && !device->info.halfArithmetic) {
    return fail({}, "{} lacks 16-bit arithmetic (shaderFloat16), which {} needs", device->info.name,
                shader.name);
  }
  makeDrawable(variant, device->limits.maxBoundDescriptorSets, device->info.software);
  TRY(checkLimits(*device, variant));
  if (device->info.software) avoidLavapipeOverrun(variant);
  auto program = std::make_shared<ProgramObject>();
  program->device = device;
  program->shader = {shader.name, shader.reversedZ, shader.halfArithmetic, shader.properties};
  program->variant = std::move(variant);
  return Program(program);
}

const Variant& variantOf(const Program& program) {
  return program->variant;
}

const Device& deviceOf(const Program& program) {
  return program->device;
}

Result<Pipeline> pipelineOf(const ProgramObject& program, const PipelineKey& key, VkRenderPass renderPass) {
  const std::scoped_lock lock(program.mutex);
  for (const auto& [madeFor, pipeline] : program.pipelines) {
    if (madeFor == key) return pipeline;
  }
  PipelineOptions options{
      .renderPass = renderPass,
      .colorAttachments = static_cast<uint32_t>(key.formats.size()) - (isDepth(key.formats.back()) ? 1 : 0),
      .rows = key.rows,
      .mirrored = key.mirrored,
      .depthBias = key.depthBias,
      .depthClamp = key.depthClamp};
  for (const VertexInput& input : program.variant.vertexInputs) {
    const auto binding = static_cast<uint32_t>(options.vertexBindings.size());
    options.vertexBindings.push_back({binding, sizeof(Float4), VK_VERTEX_INPUT_RATE_VERTEX});
    options.vertexAttributes.push_back({input.location, binding, streamFormat(input.type), 0});
  }
  Variant variant = program.variant;
  variant.state = key.state;
  TRY(checkFeatures(*program.device, variant));
  Result<Pipeline> pipeline = Pipeline::create(program.device->handle, program.shader, variant, options);
  TRY(takeValidationMessages());
  if (pipeline) program.pipelines.emplace_back(key, *pipeline);
  return pipeline;
}

}  // namespace shadetrim::gpu
