#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <memory>
#include <vector>

#include "shadetrim/pack.h"

namespace shadetrim {

/// Which row of the picture a render target stores first. Clip-space y always points up.
enum class RowOrder : uint8_t {
  TopFirst,     // a negative viewport: for what is presented or saved
  BottomFirst,  // for what shaders sample later, such as a shadow map: v = 0 is the bottom
};

/// What the engine decides about a pipeline; the variant decides the rest.
struct PipelineOptions {
  VkRenderPass renderPass = VK_NULL_HANDLE;
  uint32_t subpass = 0;
  uint32_t colorAttachments = 1;
  VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
  RowOrder rows = RowOrder::TopFirst;

  /// The mesh's layout. Attributes that the variant does not read are left out of the pipeline.
  std::vector<VkVertexInputBindingDescription> vertexBindings;
  std::vector<VkVertexInputAttributeDescription> vertexAttributes;
  VkPrimitiveTopology topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;

  bool mirrored = false;    // the object's transform turns the winding round
  bool depthBias = false;   // the engine calls vkCmdSetDepthBias
  bool depthClamp = false;  // needs the device feature of that name
  VkPipelineCache cache = VK_NULL_HANDLE;
};

/// A variant's pipeline and layouts, on the engine's device. Copies share them, and the last one destroys
/// them. Viewport and scissor are dynamic state. Front faces are clockwise in the picture.
class Pipeline {
 public:
  /// `shader` is the reflection of the pack that the variant came from.
  static Result<Pipeline> create(VkDevice device, const ShaderReflection& shader, const Variant& variant,
                                 const PipelineOptions& options);

  VkPipeline handle() const;
  VkPipelineLayout layout() const;
  /// By set number, at least frameSet, materialSet and drawSet. They hold only what the variant uses.
  const std::vector<VkDescriptorSetLayout>& setLayouts() const;

 private:
  struct Handles;
  std::shared_ptr<const Handles> handles_;
};

VkDescriptorType descriptorType(ResourceKind kind);
VkCompareOp compareOp(Comparison comparison, bool reversedZ);
/// The viewport that covers `area`, which counts rows as the target stores them.
VkViewport viewportOf(const VkRect2D& area, RowOrder rows);
/// A failure that names the call and the code, unless `result` is VK_SUCCESS.
Result<> checkVulkan(VkResult result, const char* call);

}  // namespace shadetrim
