#pragma once

#include "preview/gpu/objects.h"

namespace shadetrim::viewer {

/// Shows a finished picture in a window. It waits for each one: the viewer draws only when something changed.
class Swapchain {
 public:
  /// Takes over the surface.
  Swapchain(gpu::Device device, VkSurfaceKHR surface) : device_(std::move(device)), surface_(surface) {}
  Swapchain(const Swapchain&) = delete;
  Swapchain& operator=(const Swapchain&) = delete;
  ~Swapchain();

  /// The picture holds sRGB in a UNORM format. False if the window has changed meanwhile: draw it again.
  Result<bool> show(const gpu::ImageObject& picture);

 private:
  Result<> rebuild(VkExtent2D wanted);
  Result<> copyTo(VkImage target, const gpu::ImageObject& picture);

  gpu::Device device_;
  VkSurfaceKHR surface_;
  gpu::Owned<VkSwapchainKHR, vkDestroySwapchainKHR> chain_;
  std::vector<VkImage> images_;
  VkExtent2D size_{};
};

}  // namespace shadetrim::viewer
