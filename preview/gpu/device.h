#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "shadetrim/result.h"

// The GPU layer under the probe, the renderer and the viewer. Its objects are shared handles that keep their
// device alive, and several threads may use them at once. preview/gpu/objects.h has the Vulkan handles.
namespace shadetrim::gpu {

struct DeviceOptions {
  /// An index or part of a name. Empty: $SHADETRIM_DEVICE, or else the most capable device.
  std::string choice;
  bool validation = true;  // if the layers are installed
  /// The instance extensions of a window system. With any, the device gets VK_KHR_swapchain.
  std::vector<std::string> surfaceExtensions;
};

/// An optional feature is switched on whenever the device has it.
struct DeviceInfo {
  std::string name;
  bool software = false;
  bool validation = false;
  bool halfArithmetic = false;
  bool clipDistance = false;
  bool depthClamp = false;
  bool timestamps = false;
  uint32_t maxTextureSize = 0;
};

struct DeviceObject;
using Device = std::shared_ptr<DeviceObject>;

Result<Device> openDevice(const DeviceOptions& options = {});
const DeviceInfo& infoOf(const Device& device);

}  // namespace shadetrim::gpu
