#include "base/error.h"
#include "preview/gpu/objects.h"

namespace shadetrim::gpu {

Result<> OneShot::begin(DeviceObject& device) {
  device_ = &device;
  const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                     .queueFamilyIndex = device.queueFamily};
  VK_TRY(vkCreateCommandPool, device.handle, &pool, nullptr, pool_.out(device.handle));
  const VkCommandBufferAllocateInfo buffer{
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool_, .commandBufferCount = 1};
  VK_TRY(vkAllocateCommandBuffers, device.handle, &buffer, &buffer_);
  const VkCommandBufferBeginInfo once{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  VK_TRY(vkBeginCommandBuffer, buffer_, &once);
  return {};
}

Result<> OneShot::run() {
  fullBarrier(buffer_);
  VK_TRY(vkEndCommandBuffer, buffer_);
  // Work that the layers found fault with could crash the driver.
  TRY(takeValidationMessages());
  const VkSubmitInfo submit{
      .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &buffer_};
  const std::scoped_lock lock(device_->queueMutex);
  VK_TRY(vkQueueSubmit, device_->queue, 1, &submit, VK_NULL_HANDLE);
  VK_TRY(vkQueueWaitIdle, device_->queue);
  return takeValidationMessages();
}

void fullBarrier(VkCommandBuffer commands) {
  const VkMemoryBarrier barrier{
      .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
      .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
      .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_HOST_READ_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0,
                       nullptr, 0, nullptr);
}

}  // namespace shadetrim::gpu
