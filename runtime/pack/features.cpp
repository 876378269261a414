#include "shadetrim/features.h"

#include <algorithm>
#include <set>

#include "runtime/pack/pack_contents.h"
#include "runtime/pack/spirv_words.h"

namespace shadetrim {
namespace {

using FeatureNames = std::set<std::string>;

// From "SPIR-V Environment" in the Vulkan specification. The other capabilities need nothing.
constexpr std::pair<SpvCapability, const char*> capabilityFeatures[] = {
    {SpvCapabilityGeometry, "geometryShader"},
    {SpvCapabilityTessellation, "tessellationShader"},
    {SpvCapabilityFloat16, "shaderFloat16"},
    {SpvCapabilityFloat64, "shaderFloat64"},
    {SpvCapabilityInt8, "shaderInt8"},
    {SpvCapabilityInt16, "shaderInt16"},
    {SpvCapabilityInt64, "shaderInt64"},
    {SpvCapabilityInt64Atomics, "shaderBufferInt64Atomics"},
    {SpvCapabilityImageGatherExtended, "shaderImageGatherExtended"},
    {SpvCapabilityStorageImageMultisample, "shaderStorageImageMultisample"},
    {SpvCapabilityImageMSArray, "shaderStorageImageMultisample"},
    {SpvCapabilityUniformBufferArrayDynamicIndexing, "shaderUniformBufferArrayDynamicIndexing"},
    {SpvCapabilitySampledImageArrayDynamicIndexing, "shaderSampledImageArrayDynamicIndexing"},
    {SpvCapabilityStorageBufferArrayDynamicIndexing, "shaderStorageBufferArrayDynamicIndexing"},
    {SpvCapabilityStorageImageArrayDynamicIndexing, "shaderStorageImageArrayDynamicIndexing"},
    {SpvCapabilityClipDistance, "shaderClipDistance"},
    {SpvCapabilityCullDistance, "shaderCullDistance"},
    {SpvCapabilityImageCubeArray, "imageCubeArray"},
    {SpvCapabilitySampledCubeArray, "imageCubeArray"},
    {SpvCapabilitySampleRateShading, "sampleRateShading"},
    {SpvCapabilityInterpolationFunction, "sampleRateShading"},
    {SpvCapabilitySparseResidency, "shaderResourceResidency"},
    {SpvCapabilityMinLod, "shaderResourceMinLod"},
    {SpvCapabilityStorageImageReadWithoutFormat, "shaderStorageImageReadWithoutFormat"},
    {SpvCapabilityStorageImageWriteWithoutFormat, "shaderStorageImageWriteWithoutFormat"},
    {SpvCapabilityStorageImageExtendedFormats, "shaderStorageImageExtendedFormats"},
    {SpvCapabilityMultiViewport, "multiViewport"},
    {SpvCapabilityDrawParameters, "shaderDrawParameters"},
    {SpvCapabilityMultiView, "multiview"},
    {SpvCapabilityVariablePointersStorageBuffer, "variablePointersStorageBuffer"},
    {SpvCapabilityVariablePointers, "variablePointers"},
    {SpvCapabilityStorageBuffer16BitAccess, "storageBuffer16BitAccess"},
    {SpvCapabilityUniformAndStorageBuffer16BitAccess, "uniformAndStorageBuffer16BitAccess"},
    {SpvCapabilityStoragePushConstant16, "storagePushConstant16"},
    {SpvCapabilityStorageInputOutput16, "storageInputOutput16"},
    {SpvCapabilityStorageBuffer8BitAccess, "storageBuffer8BitAccess"},
    {SpvCapabilityUniformAndStorageBuffer8BitAccess, "uniformAndStorageBuffer8BitAccess"},
    {SpvCapabilityStoragePushConstant8, "storagePushConstant8"},
    {SpvCapabilityGroupNonUniform, "VK_SUBGROUP_FEATURE_BASIC_BIT"},
    {SpvCapabilityGroupNonUniformVote, "VK_SUBGROUP_FEATURE_VOTE_BIT"},
    {SpvCapabilityGroupNonUniformArithmetic, "VK_SUBGROUP_FEATURE_ARITHMETIC_BIT"},
    {SpvCapabilityGroupNonUniformBallot, "VK_SUBGROUP_FEATURE_BALLOT_BIT"},
    {SpvCapabilityGroupNonUniformShuffle, "VK_SUBGROUP_FEATURE_SHUFFLE_BIT"},
    {SpvCapabilityGroupNonUniformShuffleRelative, "VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT"},
    {SpvCapabilityGroupNonUniformClustered, "VK_SUBGROUP_FEATURE_CLUSTERED_BIT"},
    {SpvCapabilityGroupNonUniformQuad, "VK_SUBGROUP_FEATURE_QUAD_BIT"},
    {SpvCapabilityRuntimeDescriptorArray, "runtimeDescriptorArray"},
    {SpvCapabilityInputAttachmentArrayDynamicIndexing, "shaderInputAttachmentArrayDynamicIndexing"},
    {SpvCapabilityUniformTexelBufferArrayDynamicIndexing, "shaderUniformTexelBufferArrayDynamicIndexing"},
    {SpvCapabilityStorageTexelBufferArrayDynamicIndexing, "shaderStorageTexelBufferArrayDynamicIndexing"},
    {SpvCapabilityUniformBufferArrayNonUniformIndexing, "shaderUniformBufferArrayNonUniformIndexing"},
    {SpvCapabilitySampledImageArrayNonUniformIndexing, "shaderSampledImageArrayNonUniformIndexing"},
    {SpvCapabilityStorageBufferArrayNonUniformIndexing, "shaderStorageBufferArrayNonUniformIndexing"},
    {SpvCapabilityStorageImageArrayNonUniformIndexing, "shaderStorageImageArrayNonUniformIndexing"},
    {SpvCapabilityInputAttachmentArrayNonUniformIndexing, "shaderInputAttachmentArrayNonUniformIndexing"},
    {SpvCapabilityUniformTexelBufferArrayNonUniformIndexing,
     "shaderUniformTexelBufferArrayNonUniformIndexing"},
    {SpvCapabilityStorageTexelBufferArrayNonUniformIndexing,
     "shaderStorageTexelBufferArrayNonUniformIndexing"},
    {SpvCapabilityPhysicalStorageBufferAddresses, "bufferDeviceAddress"},
    {SpvCapabilityVulkanMemoryModel, "vulkanMemoryModel"},
    {SpvCapabilityDemoteToHelperInvocationEXT, "shaderDemoteToHelperInvocation"},
    {SpvCapabilityShaderViewportIndexLayerEXT, "VK_EXT_shader_viewport_index_layer"},
    {SpvCapabilityStencilExportEXT, "VK_EXT_shader_stencil_export"},
    {SpvCapabilitySampleMaskPostDepthCoverage, "VK_EXT_post_depth_coverage"},
    {SpvCapabilityFragmentShaderPixelInterlockEXT, "fragmentShaderPixelInterlock"},
    {SpvCapabilityFragmentShaderSampleInterlockEXT, "fragmentShaderSampleInterlock"},
    {SpvCapabilityFragmentBarycentricKHR, "fragmentShaderBarycentric"},
    {SpvCapabilityFragmentShadingRateKHR, "pipelineFragmentShadingRate"},
    {SpvCapabilityAtomicFloat32AddEXT, "shaderBufferFloat32AtomicAdd"},
};

void addOfProgram(std::span<const uint32_t> program, std::span<const Resource* const> resources,
                  FeatureNames& names) {
  bool isVertex = false;
  forEachInstruction(beforeFirstFunction(program), [&](uint32_t op, std::span<const uint32_t> x) {
    if (x.empty()) return;
    if (op == SpvOpEntryPoint) isVertex = x[0] == SpvExecutionModelVertex;
    if (op == SpvOpDecorate && x.size() == 3 && x[1] == SpvDecorationIndex && x[2] == 1)
      names.insert("dualSrcBlend");
    if (op == SpvOpExtension && literalString(x) == "SPV_KHR_terminate_invocation")
      names.insert("shaderTerminateInvocation");
    if (op == SpvOpExtension && literalString(x) == "SPV_KHR_non_semantic_info")
      names.insert("VK_KHR_shader_non_semantic_info");
    if (op != SpvOpCapability) return;
    for (const auto& [capability, name] : capabilityFeatures) {
      if (static_cast<uint32_t>(capability) == x[0]) names.insert(name);
    }
  });
  for (const Resource* resource : resources) {
    if (resource->scalarLayout) names.insert("scalarBlockLayout");
    if (resource->writable)
      names.insert(isVertex ? "vertexPipelineStoresAndAtomics" : "fragmentStoresAndAtomics");
  }
}

void addOfState(const RenderState& state, FeatureNames& names) {
  if (!state.targets.empty()) names.insert("independentBlend");
  if (!state.depthClip) names.insert("depthClamp");
  if (state.conservative) names.insert("VK_EXT_conservative_rasterization");
  const BlendOp op = state.blendOf(0).colorOp;
  if (op >= BlendOp::LogicalClear)
    names.insert(op >= BlendOp::Multiply ? "VK_EXT_blend_operation_advanced" : "logicOp");
}

}  // namespace

std::vector<std::string> deviceFeatures(std::span<const uint32_t> program,
                                        std::span<const Resource* const> resources) {
  FeatureNames names;
  addOfProgram(program, resources, names);
  return {names.begin(), names.end()};
}

std::vector<std::string> deviceFeatures(const Variant& variant) {
  FeatureNames names;
  for (const bool isVertex : {true, false}) {
    std::vector<const Resource*> resources;
    for (const UsedResource& used : variant.resources) {
      if (isVertex ? used.inVertex : used.inFragment) resources.push_back(&used.resource);
    }
    addOfProgram(isVertex ? variant.vertex : variant.fragment, resources, names);
  }
  addOfState(variant.state, names);
  return {names.begin(), names.end()};
}

std::vector<std::string> deviceFeatures(const Pack& pack) {
  const ShaderReflection& shader = pack.reflection();
  FeatureNames names;
  for (const Module& module : pack.contents().modules) {
    std::vector<const Resource*> resources;
    for (const uint32_t index : resourcesOf(module.words, shader))
      resources.push_back(&shader.resources[index]);
    addOfProgram(module.words, resources, names);
  }
  for (const PassReflection& pass : shader.passes) {
    addOfState(pass.state, names);
    for (const KeywordRenderState& replaced : pass.keywordStates) addOfState(replaced.state, names);
  }
  return {names.begin(), names.end()};
}

}  // namespace shadetrim
