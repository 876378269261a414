#include "preview/gpu/logical_device.h"

#include <utility>

#include "base/error.h"

namespace shadetrim::gpu {
namespace {

/// Of the features that deviceFeatures can name for a shader, those that devices often lack and those that
/// the preview never asks for.
std::set<std::string> missingFeaturesOf(const VkPhysicalDeviceFeatures& core,
                                        const VkPhysicalDevice16BitStorageFeatures& storage,
                                        const VkPhysicalDeviceShaderFloat16Int8Features& narrow) {
  std::set<std::string> missing = {"fragmentShaderBarycentric",
                                   "fragmentShaderPixelInterlock",
                                   "fragmentShaderSampleInterlock",
                                   "pipelineFragmentShadingRate",
                                   "shaderBufferFloat32AtomicAdd",
                                   "shaderBufferInt64Atomics",
                                   "vulkanMemoryModel"};
  const std::pair<const char*, VkBool32> asked[] = {{"geometryShader", core.geometryShader},
                                                    {"shaderClipDistance", core.shaderClipDistance},
                                                    {"shaderCullDistance", core.shaderCullDistance},
                                                    {"shaderFloat64", core.shaderFloat64},
                                                    {"shaderInt16", core.shaderInt16},
                                                    {"shaderInt64", core.shaderInt64},
                                                    {"shaderResourceMinLod", core.shaderResourceMinLod},
                                                    {"shaderResourceResidency", core.shaderResourceResidency},
                                                    {"shaderFloat16", narrow.shaderFloat16},
                                                    {"shaderInt8", narrow.shaderInt8},
                                                    {"storageInputOutput16", storage.storageInputOutput16},
                                                    {"storagePushConstant16", storage.storagePushConstant16}};
  for (const auto& [name, isOffered] : asked) {
    if (!isOffered) missing.insert(name);
  }
  return missing;
}

}  // namespace

Result<> createDevice(DeviceObject& device, bool swapchain) {
  const auto offered =
      listOf<VkExtensionProperties>(vkEnumerateDeviceExtensionProperties, device.physical, noLayer);
  std::vector<const char*> extensions;
  const auto enable = [&](const char* name) {
    if (!offers(offered, name)) return false;
    extensions.push_back(name);
    device.extensions.insert(name);
    return true;
  };
  if (swapchain && !enable(VK_KHR_SWAPCHAIN_EXTENSION_NAME)) {
    return fail({}, "{} cannot show pictures in a window", device.info.name);
  }
  for (const char* name :
       {VK_EXT_SHADER_VIEWPORT_INDEX_LAYER_EXTENSION_NAME, VK_KHR_SAMPLER_MIRROR_CLAMP_TO_EDGE_EXTENSION_NAME,
        VK_EXT_SHADER_STENCIL_EXPORT_EXTENSION_NAME, VK_EXT_POST_DEPTH_COVERAGE_EXTENSION_NAME,
        VK_EXT_CONSERVATIVE_RASTERIZATION_EXTENSION_NAME, VK_EXT_BLEND_OPERATION_ADVANCED_EXTENSION_NAME,
        VK_KHR_SHADER_NON_SEMANTIC_INFO_EXTENSION_NAME, "VK_KHR_portability_subset"}) {
    enable(name);
  }

  // Users' shaders may need any feature, and robust access makes a stray index read the same in two builds.
  VkPhysicalDevice16BitStorageFeatures storage{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_16BIT_STORAGE_FEATURES};
  VkPhysicalDeviceMultiviewFeatures multiview{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTIVIEW_FEATURES, &storage};
  VkPhysicalDeviceShaderDrawParametersFeatures parameters{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_DRAW_PARAMETERS_FEATURES, &multiview};
  VkPhysicalDeviceFeatures2 features{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &parameters};
  const auto chainIfOffered = [&](const char* extension, auto& structure) {
    if (enable(extension)) structure.pNext = std::exchange(features.pNext, &structure);
  };
  VkPhysicalDeviceShaderFloat16Int8Features half{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES};
  VkPhysicalDevice8BitStorageFeatures bytes{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_8BIT_STORAGE_FEATURES};
  VkPhysicalDeviceScalarBlockLayoutFeatures scalar{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SCALAR_BLOCK_LAYOUT_FEATURES};
  VkPhysicalDeviceBufferDeviceAddressFeatures addresses{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_BUFFER_DEVICE_ADDRESS_FEATURES};
  VkPhysicalDeviceShaderDemoteToHelperInvocationFeatures demote{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_DEMOTE_TO_HELPER_INVOCATION_FEATURES};
  chainIfOffered(VK_KHR_SHADER_FLOAT16_INT8_EXTENSION_NAME, half);
  chainIfOffered(VK_KHR_8BIT_STORAGE_EXTENSION_NAME, bytes);
  chainIfOffered(VK_EXT_SCALAR_BLOCK_LAYOUT_EXTENSION_NAME, scalar);
  chainIfOffered(VK_KHR_BUFFER_DEVICE_ADDRESS_EXTENSION_NAME, addresses);
  chainIfOffered(VK_EXT_SHADER_DEMOTE_TO_HELPER_INVOCATION_EXTENSION_NAME, demote);
  vkGetPhysicalDeviceFeatures2(device.physical, &features);
  addresses.bufferDeviceAddressCaptureReplay = addresses.bufferDeviceAddressMultiDevice = VK_FALSE;
  device.missingFeatures = missingFeaturesOf(features.features, storage, half);
  device.info.halfArithmetic = half.shaderFloat16;
  device.info.clipDistance = features.features.shaderClipDistance;
  device.info.depthClamp = features.features.depthClamp;

  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueFamilyIndex = device.queueFamily,
                                      .queueCount = 1,
                                      .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = &features,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue,
                                .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
                                .ppEnabledExtensionNames = extensions.data()};
  VK_TRY(vkCreateDevice, device.physical, &info, nullptr, &device.handle);
  if (addresses.bufferDeviceAddress) {
    device.bufferAddress = reinterpret_cast<PFN_vkGetBufferDeviceAddressKHR>(
        vkGetDeviceProcAddr(device.handle, "vkGetBufferDeviceAddressKHR"));
  }
  vkGetDeviceQueue(device.handle, device.queueFamily, 0, &device.queue);
  return {};
}

}  // namespace shadetrim::gpu
