#include "preview/gpu/device.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <mutex>
#include <thread>
#include <utility>

#include "base/error.h"
#include "base/system.h"
#include "base/text.h"
#include "preview/gpu/logical_device.h"

namespace shadetrim::gpu {
namespace {

constexpr const char* validationLayer = "VK_LAYER_KHRONOS_validation";
constexpr const char* driverAdvice = "update the graphics driver or, on Linux, install mesa-vulkan-drivers";

// The layers call back on the thread that made the faulty call. This is no thread_local, because MinGW frees
// such a variable before it runs the destructor.
std::mutex validationMutex;
std::map<std::thread::id, Diagnostics> validationMessages;

VKAPI_ATTR VkBool32 VKAPI_CALL collectMessage(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                              VkDebugUtilsMessageTypeFlagsEXT /*types*/,
                                              const VkDebugUtilsMessengerCallbackDataEXT* message,
                                              void* /*user*/) {
  // Vulkan allows an output that nothing reads, as when a shadow caster returns a colour, and an attachment
  // that nothing writes.
  const std::string_view id = message->pMessageIdName ? message->pMessageIdName : "";
  const std::string_view text = message->pMessage;
  const bool unwritten =
      id.ends_with("InputNotProduced") && text.find("Attachment") != std::string_view::npos;
  if (!id.ends_with("OutputNotConsumed") && !unwritten) {
    const std::scoped_lock lock(validationMutex);
    validationMessages[std::this_thread::get_id()].push_back(
        {Severity::Error, {}, std::string("Vulkan validation: ") + message->pMessage});
  }
  return VK_FALSE;
}

Result<> createInstance(DeviceObject& device, const DeviceOptions& options) {
  if (!canLoadVulkan())
    return fail({}, "there is no Vulkan device: vulkan-1.dll, which a graphics driver installs, is missing");
  const auto layers = listOf<VkLayerProperties>(vkEnumerateInstanceLayerProperties);
  device.info.validation = options.validation && std::ranges::any_of(layers, [](const auto& layer) {
                             return std::string_view(layer.layerName) == validationLayer;
                           });
  std::vector<const char*> extensions;
  extensions.reserve(options.surfaceExtensions.size() + 2);
  for (const std::string& name : options.surfaceExtensions) extensions.push_back(name.c_str());
  if (device.info.validation) extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
  // The loader hides a driver that is not fully conformant, such as MoltenVK, unless it is asked for.
  const bool listsPortable =
      offers(listOf<VkExtensionProperties>(vkEnumerateInstanceExtensionProperties, noLayer),
             VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
  if (listsPortable) extensions.push_back(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);

  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                      .pApplicationName = "shadetrim",
                                      .apiVersion = VK_API_VERSION_1_1};
  const VkInstanceCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
      .flags = listsPortable ? VkInstanceCreateFlags{VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR} : 0,
      .pApplicationInfo = &application,
      .enabledLayerCount = device.info.validation ? 1U : 0U,
      .ppEnabledLayerNames = &validationLayer,
      .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
      .ppEnabledExtensionNames = extensions.data()};
  const VkResult created = vkCreateInstance(&info, nullptr, &device.instance);
  if (created == VK_ERROR_INCOMPATIBLE_DRIVER) return fail({}, "there is no Vulkan device; {}", driverAdvice);
  TRY(checkVulkan(created, "vkCreateInstance"));
  if (!device.info.validation) return {};

  const VkDebugUtilsMessengerCreateInfoEXT messenger{
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity =
          VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
      .pfnUserCallback = collectMessage};
  const auto createMessenger = reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
      vkGetInstanceProcAddr(device.instance, "vkCreateDebugUtilsMessengerEXT"));
  VK_TRY(createMessenger, device.instance, &messenger, nullptr, &device.messenger);
  return {};
}

struct Candidate {
  VkPhysicalDevice handle = VK_NULL_HANDLE;
  VkPhysicalDeviceProperties properties{};
  uint32_t queueFamily = 0;
  bool timestamps = false;
};

std::vector<Candidate> drawingDevices(VkInstance instance) {
  std::vector<Candidate> candidates;
  for (VkPhysicalDevice handle : listOf<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance)) {
    Candidate candidate{handle};
    vkGetPhysicalDeviceProperties(handle, &candidate.properties);
    const auto families = listOf<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, handle);
    const auto graphics = std::ranges::find_if(
        families, [](const auto& family) { return (family.queueFlags & VK_QUEUE_GRAPHICS_BIT) != 0; });
    if (candidate.properties.apiVersion < VK_API_VERSION_1_1 || graphics == families.end()) continue;
    candidate.queueFamily = static_cast<uint32_t>(graphics - families.begin());
    candidate.timestamps = graphics->timestampValidBits > 0;
    candidates.push_back(candidate);
  }
  return candidates;
}

int capability(const Candidate& candidate) {
  switch (candidate.properties.deviceType) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU: return 2;
    case VK_PHYSICAL_DEVICE_TYPE_CPU: return 0;
    default: return 1;
  }
}

Result<Candidate> chooseDevice(VkInstance instance, const std::string& choice) {
  const std::vector<Candidate> candidates = drawingDevices(instance);
  if (candidates.empty()) return fail({}, "there is no Vulkan 1.1 device that can draw; {}", driverAdvice);
  if (choice.empty()) return *std::ranges::max_element(candidates, {}, capability);

  // Users know Mesa's software driver as lavapipe, but it calls itself llvmpipe.
  const std::string wanted = replaceAll(toLower(choice), "lavapipe", "llvmpipe");
  const std::optional<int64_t> number = parseInteger(choice);
  const bool byIndex = number && *number < std::ssize(candidates);
  std::vector<std::string> names;
  for (const Candidate& candidate : candidates) {
    const std::string name = candidate.properties.deviceName;
    const bool named = choice.size() > 1 && toLower(name).find(wanted) != std::string::npos;
    if (byIndex ? *number == std::ssize(names) : named) return candidate;
    names.push_back(fmt::format("{}: {}", names.size(), name));
  }
  return fail({}, "no Vulkan device matches '{}'; there are {}", choice, join(names, "; "));
}

/// Vulkan promises one of these two.
VkFormat depthStencilFormatOf(VkPhysicalDevice physical) {
  VkFormatProperties offered{};
  vkGetPhysicalDeviceFormatProperties(physical, VK_FORMAT_D32_SFLOAT_S8_UINT, &offered);
  const bool hasFloats =
      (offered.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT) != 0;
  return hasFloats ? VK_FORMAT_D32_SFLOAT_S8_UINT : VK_FORMAT_D24_UNORM_S8_UINT;
}

}  // namespace

DeviceObject::~DeviceObject() {
  renderPasses.clear();
  samplers.clear();
  standIns.clear();
  if (handle) vkDestroyDevice(handle, nullptr);
  if (messenger) {
    reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(
        vkGetInstanceProcAddr(instance, "vkDestroyDebugUtilsMessengerEXT"))(instance, messenger, nullptr);
  }
  if (instance) vkDestroyInstance(instance, nullptr);
}

Result<> takeValidationMessages() {
  const std::scoped_lock lock(validationMutex);
  const auto ours = validationMessages.extract(std::this_thread::get_id());
  if (ours.empty()) return {};
  return Failure{std::move(ours.mapped())};
}

Result<Device> openDevice(const DeviceOptions& options) {
  auto device = std::make_shared<DeviceObject>();
  TRY(createInstance(*device, options));
  const char* preset = std::getenv("SHADETRIM_DEVICE");
  TRY_ASSIGN(const Candidate chosen,
             chooseDevice(device->instance, options.choice.empty() && preset ? preset : options.choice));
  device->physical = chosen.handle;
  device->queueFamily = chosen.queueFamily;
  device->limits = chosen.properties.limits;
  device->info.name = chosen.properties.deviceName;
  device->info.software = chosen.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
  device->info.timestamps = chosen.timestamps;
  device->info.maxTextureSize = device->limits.maxImageDimension2D;
  device->depthStencilFormat = depthStencilFormatOf(chosen.handle);
  TRY(createDevice(*device, !options.surfaceExtensions.empty()));
  TRY(takeValidationMessages());
  return device;
}

const DeviceInfo& infoOf(const Device& device) {
  return device->info;
}

}  // namespace shadetrim::gpu
