#pragma once

#include "base/hash.h"
#include "preview/gpu/stand_ins.h"

namespace shadetrim::gpu {

/// Turns the named inputs of draws into descriptor sets, and holds what those point at.
class Descriptors {
 public:
  explicit Descriptors(DeviceObject& device) : device_(device) {}

  /// One set for each of the pipeline's layouts.
  Result<std::vector<VkDescriptorSet>> write(const ProgramObject& program, const Pipeline& pipeline,
                                             std::span<const Inputs* const> layers);
  /// At least as many bytes as the pipeline's range has. Call it after write().
  std::vector<std::byte> pushConstants(const ProgramObject& program,
                                       std::span<const Inputs* const> layers) const;

 private:
  std::vector<std::byte> contentsOf(const Resource& block, const ProgramObject& program,
                                    std::span<const Inputs* const> layers) const;
  Result<> writeResource(const Resource& resource, VkDescriptorSet set, const ProgramObject& program,
                         std::span<const Inputs* const> layers);
  Result<std::vector<VkDescriptorSet>> allocateSets(const Variant& variant, const Pipeline& pipeline);
  Result<VkDescriptorBufferInfo> upload(const Resource& resource, std::span<const std::byte> bytes);
  Result<VkImageView> viewFor(const Resource& resource, const ShaderReflection& shader,
                              std::span<const Inputs* const> layers);

  DeviceObject& device_;
  std::vector<Owned<VkDescriptorPool, vkDestroyDescriptorPool>> pools_;
  uint32_t descriptorsLeft_ = 0;  // in the last pool, of any type
  std::vector<Buffer> blocks_;
  size_t blockUsed_ = 0;
  std::map<Hash, VkDescriptorBufferInfo> uploaded_;
  std::vector<Texture> textures_;
  std::vector<ImageObject> images_;
  std::vector<TexelBuffer> texelBuffers_;
  std::vector<Buffer> referenced_;
  uint64_t address_ = 0;  // for the buffer references of the draw that is being written
};

}  // namespace shadetrim::gpu
