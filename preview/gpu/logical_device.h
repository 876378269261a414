#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "preview/gpu/objects.h"

namespace shadetrim::gpu {

/// Vulkan's two calls for a list.
template <class T, class Call, class... Args>
std::vector<T> listOf(Call call, Args... args) {
  uint32_t count = 0;
  call(args..., &count, nullptr);
  std::vector<T> items(count);
  call(args..., &count, items.data());
  items.resize(count);
  return items;
}

constexpr const char* noLayer = nullptr;

inline bool offers(const std::vector<VkExtensionProperties>& extensions, std::string_view name) {
  return std::ranges::any_of(extensions,
                             [&](const auto& extension) { return extension.extensionName == name; });
}

/// Makes the VkDevice and its queue on `device.physical`, with every feature that a shader could use.
Result<> createDevice(DeviceObject& device, bool swapchain);

}  // namespace shadetrim::gpu
