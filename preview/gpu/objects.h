#pragma once

#include <mutex>
#include <set>
#include <tuple>
#include <utility>

#include "preview/gpu/commands.h"
#include "shadetrim/vulkan.h"

// What is behind the handles of the GPU layer. Images stay in the general layout and passes are fenced by
// full barriers: a preview has few passes, and so there is no state to track.
namespace shadetrim::gpu {

/// Destroys a handle with its owner.
template <class T, void (*destroy)(VkDevice, T, const VkAllocationCallbacks*)>
class Owned {
 public:
  Owned() = default;
  Owned(Owned&& other) noexcept : device_(other.device_), handle_(std::exchange(other.handle_, nullptr)) {}
  Owned& operator=(Owned&& other) noexcept {
    std::swap(device_, other.device_);
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Owned() {
    if (handle_) destroy(device_, handle_, nullptr);
  }

  /// Where a vkCreate call puts the handle.
  T* out(VkDevice device) {
    device_ = device;
    return &handle_;
  }
  operator T() const { return handle_; }

 private:
  VkDevice device_ = VK_NULL_HANDLE;
  T handle_ = VK_NULL_HANDLE;
};

// VK_TRY(vkCreateFence, device, &info, nullptr, &fence);
#define VK_TRY(call, ...) TRY(checkVulkan(call(__VA_ARGS__), #call))

using Memory = Owned<VkDeviceMemory, vkFreeMemory>;

/// An image without a hold on its device, which lets the device own some.
struct ImageObject {
  TextureInfo info;
  Memory memory;
  Owned<VkImage, vkDestroyImage> image;
  Owned<VkImageView, vkDestroyImageView> sampled;
  Owned<VkImageView, vkDestroyImageView> attached;  // flat textures only
};

/// What a render pass does with one attachment.
struct Attachment {
  Format format = Format::Rgba8;
  bool cleared = false;

  auto operator<=>(const Attachment&) const = default;
};

struct DeviceObject {
  DeviceObject() = default;
  DeviceObject(const DeviceObject&) = delete;
  DeviceObject& operator=(const DeviceObject&) = delete;
  ~DeviceObject();

  DeviceInfo info;
  VkInstance instance = VK_NULL_HANDLE;
  VkDebugUtilsMessengerEXT messenger = VK_NULL_HANDLE;
  VkPhysicalDevice physical = VK_NULL_HANDLE;
  VkPhysicalDeviceLimits limits{};
  VkDevice handle = VK_NULL_HANDLE;
  std::set<std::string> extensions;                         // those that are switched on
  std::set<std::string> missingFeatures;                    // named as by deviceFeatures
  PFN_vkGetBufferDeviceAddressKHR bufferAddress = nullptr;  // null without buffer references
  VkFormat depthStencilFormat = VK_FORMAT_UNDEFINED;
  uint32_t queueFamily = 0;
  VkQueue queue = VK_NULL_HANDLE;
  std::mutex queueMutex;

  std::mutex cacheMutex;
  std::map<std::vector<Attachment>, Owned<VkRenderPass, vkDestroyRenderPass>> renderPasses;
  std::map<std::pair<Sampling, VkCompareOp>, Owned<VkSampler, vkDestroySampler>> samplers;
  std::map<std::tuple<TextureShape, Format, Float4>, ImageObject> standIns;
};

/// Fails with the messages that the validation layers gave this thread since the last call.
Result<> takeValidationMessages();

struct TextureObject {
  Device device;
  ImageObject image;
};

/// Memory that the CPU sees, good for any use.
struct Buffer {
  Memory memory;
  Owned<VkBuffer, vkDestroyBuffer> handle;
  std::span<std::byte> bytes;
};

enum class Access { CpuWrites, CpuReads, GpuOnly };

Result<Memory> allocate(const DeviceObject& device, const VkMemoryRequirements& needs, Access access);
Result<Buffer> makeBuffer(const DeviceObject& device, size_t size, Access access);
Result<Buffer> makeBuffer(const DeviceObject& device, std::span<const std::byte> contents);

struct MeshObject {
  Device device;
  MeshData data;
  size_t vertexCount = 0;
  Buffer indices;
  mutable std::mutex mutex;
  mutable std::map<std::pair<uint32_t, ScalarType>, Buffer> streams;
};

/// One attribute as four 32-bit numbers a vertex. It is uploaded when first asked for.
Result<VkBuffer> streamOf(const MeshObject& mesh, const VertexInput& input);

struct PipelineKey {
  std::vector<Format> formats;  // colours, then depth
  RenderState state;
  RowOrder rows = RowOrder::TopFirst;
  bool mirrored = false;
  bool depthBias = false;
  bool depthClamp = false;

  bool operator==(const PipelineKey&) const = default;
};

struct ProgramObject {
  Device device;
  ShaderReflection shader;  // without its resources and passes
  Variant variant;
  mutable std::mutex mutex;
  mutable std::vector<std::pair<PipelineKey, Pipeline>> pipelines;
};

/// Vertex binding i holds the variant's vertex input i.
Result<Pipeline> pipelineOf(const ProgramObject& program, const PipelineKey& key, VkRenderPass renderPass);

/// A command buffer that is recorded and run once.
class OneShot {
 public:
  Result<> begin(DeviceObject& device);
  /// Waits for the work.
  Result<> run();
  operator VkCommandBuffer() const { return buffer_; }

 private:
  DeviceObject* device_ = nullptr;
  Owned<VkCommandPool, vkDestroyCommandPool> pool_;
  VkCommandBuffer buffer_ = VK_NULL_HANDLE;
};

/// Makes all earlier work visible to all later work, and to the CPU.
void fullBarrier(VkCommandBuffer commands);

bool isDepth(Format format);
VkFormat vulkanFormat(Format format);
/// Devices differ in how they store depth with a stencil.
VkFormat vulkanFormat(const DeviceObject& device, Format format);
/// Depth alone for a format that has a stencil too.
VkImageAspectFlags sampledAspect(Format format);
VkImageAspectFlags allAspects(Format format);

/// Makes the image that `object.info` describes, if the device has the format for these uses.
Result<> createImage(const DeviceObject& device, VkFormat format, VkImageUsageFlags usage,
                     ImageObject& object);
void recordGeneralLayout(VkCommandBuffer commands, const ImageObject& object);
Result<ImageObject> makeImage(DeviceObject& device, TextureInfo info, std::span<const std::byte> texels);
void recordCopy(VkCommandBuffer commands, const ImageObject& from, const ImageObject& to);
void recordMips(VkCommandBuffer commands, const ImageObject& image);

}  // namespace shadetrim::gpu
