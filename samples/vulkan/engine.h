#pragma once

// What any engine has already: a device, a render target and a command buffer. Nothing here is particular to
// shadetrim. It draws one frame, and leaves its objects for the end of the process.

#include <shadetrim/vulkan.h>

#include <stdexcept>

template <class T>
T orThrow(shadetrim::Result<T> result) {
  if (!result) throw std::runtime_error(result.failure().message());
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

#define CHECK(call, ...) orThrow(shadetrim::checkVulkan(call(__VA_ARGS__), #call))

class Engine {
 public:
  struct Buffer {
    VkBuffer handle = VK_NULL_HANDLE;
    void* bytes = nullptr;
  };

  VkDevice device = VK_NULL_HANDLE;
  VkRenderPass renderPass = VK_NULL_HANDLE;

  explicit Engine(uint32_t size) : size_(size) {
    openDevice();
    makeRenderPass();
    makeFramebuffer();
  }

  Buffer makeBuffer(size_t size) {
    const VkBufferCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = size,
        .usage = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    Buffer buffer;
    CHECK(vkCreateBuffer, device, &info, nullptr, &buffer.handle);
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device, buffer.handle, &needs);
    VkDeviceMemory memory =
        allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    CHECK(vkBindBufferMemory, device, buffer.handle, memory, 0);
    CHECK(vkMapMemory, device, memory, 0, VK_WHOLE_SIZE, 0, &buffer.bytes);
    return buffer;
  }

  VkDescriptorSet makeSet(VkDescriptorSetLayout layout) const {
    const VkDescriptorPoolSize buffers{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1};
    const VkDescriptorPoolCreateInfo pool{
        VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, 1, 1, &buffers};
    VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, {}, 1, &layout};
    CHECK(vkCreateDescriptorPool, device, &pool, nullptr, &info.descriptorPool);
    VkDescriptorSet set = VK_NULL_HANDLE;
    CHECK(vkAllocateDescriptorSets, device, &info, &set);
    return set;
  }

  /// Inside the render pass.
  VkCommandBuffer beginFrame() {
    const VkCommandPoolCreateInfo pool{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
    VkCommandBufferAllocateInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                     .commandBufferCount = 1};
    CHECK(vkCreateCommandPool, device, &pool, nullptr, &info.commandPool);
    VkCommandBuffer commands = VK_NULL_HANDLE;
    CHECK(vkAllocateCommandBuffers, device, &info, &commands);
    const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    CHECK(vkBeginCommandBuffer, commands, &begin);
    const VkClearValue black{};
    const VkRenderPassBeginInfo pass{VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                     nullptr,
                                     renderPass,
                                     framebuffer_,
                                     {{}, {size_, size_}},
                                     1,
                                     &black};
    vkCmdBeginRenderPass(commands, &pass, VK_SUBPASS_CONTENTS_INLINE);
    return commands;
  }

  /// The picture, four bytes a pixel.
  const char* finishFrame(VkCommandBuffer commands) {
    vkCmdEndRenderPass(commands);
    const Buffer pixels = makeBuffer(size_t{4} * size_ * size_);
    const VkBufferImageCopy whole{0, 0, 0, {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1}, {}, {size_, size_, 1}};
    vkCmdCopyImageToBuffer(commands, image_, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, pixels.handle, 1, &whole);
    const VkMemoryBarrier toHost{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_TRANSFER_WRITE_BIT,
                                 VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &toHost,
                         0, nullptr, 0, nullptr);
    CHECK(vkEndCommandBuffer, commands);
    VkQueue queue = VK_NULL_HANDLE;
    vkGetDeviceQueue(device, 0, 0, &queue);
    const VkSubmitInfo submit{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
    CHECK(vkQueueSubmit, queue, 1, &submit, VK_NULL_HANDLE);
    CHECK(vkQueueWaitIdle, queue);
    return static_cast<const char*>(pixels.bytes);
  }

 private:
  static constexpr VkFormat format = VK_FORMAT_R8G8B8A8_SRGB;

  /// The first device, and its first queue family.
  void openDevice() {
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .apiVersion = VK_API_VERSION_1_1};
    const VkInstanceCreateInfo instanceInfo{VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, nullptr, 0, &application};
    VkInstance instance = VK_NULL_HANDLE;
    CHECK(vkCreateInstance, &instanceInfo, nullptr, &instance);
    uint32_t wanted = 1;
    vkEnumeratePhysicalDevices(instance, &wanted, &physical_);
    if (!physical_) throw std::runtime_error("there is no Vulkan device");
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{
        VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, 0, 1, &priority};
    const VkDeviceCreateInfo info{VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, nullptr, 0, 1, &queue};
    CHECK(vkCreateDevice, physical_, &info, nullptr, &device);
  }

  void makeRenderPass() {
    const VkAttachmentDescription color{.format = format,
                                        .samples = VK_SAMPLE_COUNT_1_BIT,
                                        .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                        .finalLayout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
    const VkAttachmentReference reference{0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const VkSubpassDescription subpass{.colorAttachmentCount = 1, .pColorAttachments = &reference};
    const VkSubpassDependency beforeCopy{0,
                                         VK_SUBPASS_EXTERNAL,
                                         VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                                         VK_PIPELINE_STAGE_TRANSFER_BIT,
                                         VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
                                         VK_ACCESS_TRANSFER_READ_BIT};
    const VkRenderPassCreateInfo info{
        VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, nullptr, 0, 1, &color, 1, &subpass, 1, &beforeCopy};
    CHECK(vkCreateRenderPass, device, &info, nullptr, &renderPass);
  }

  void makeFramebuffer() {
    const VkImageCreateInfo image{
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = format,
        .extent = {size_, size_, 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
    CHECK(vkCreateImage, device, &image, nullptr, &image_);
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(device, image_, &needs);
    CHECK(vkBindImageMemory, device, image_, allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT), 0);
    const VkImageViewCreateInfo viewInfo{
        VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, nullptr, 0, image_, VK_IMAGE_VIEW_TYPE_2D, format, {},
        {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    VkImageView view = VK_NULL_HANDLE;
    CHECK(vkCreateImageView, device, &viewInfo, nullptr, &view);
    const VkFramebufferCreateInfo info{
        VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO, nullptr, 0, renderPass, 1, &view, size_, size_, 1};
    CHECK(vkCreateFramebuffer, device, &info, nullptr, &framebuffer_);
  }

  VkDeviceMemory allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags flags) const {
    VkPhysicalDeviceMemoryProperties offered;
    vkGetPhysicalDeviceMemoryProperties(physical_, &offered);
    VkMemoryAllocateInfo info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size};
    uint32_t& type = info.memoryTypeIndex;
    while ((needs.memoryTypeBits >> type & 1) == 0 ||
           (offered.memoryTypes[type].propertyFlags & flags) != flags)
      ++type;
    VkDeviceMemory memory = VK_NULL_HANDLE;
    CHECK(vkAllocateMemory, device, &info, nullptr, &memory);
    return memory;
  }

  uint32_t size_;
  VkPhysicalDevice physical_ = VK_NULL_HANDLE;
  VkImage image_ = VK_NULL_HANDLE;
  VkFramebuffer framebuffer_ = VK_NULL_HANDLE;
};
