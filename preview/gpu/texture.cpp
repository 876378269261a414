#include "preview/gpu/texture.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/error.h"

#include "preview/gpu/objects.h"

namespace shadetrim::gpu {
namespace {

bool isInteger(Format format) {
  return format == Format::Rgba32Int || format == Format::Rgba32Uint;
}

size_t texelBytes(Format format) {
  if (format == Format::Rgba16F) return 8;
  return format == Format::Rgba32F || isInteger(format) ? 16 : 4;
}

bool isCube(TextureShape shape) {
  return shape == TextureShape::Cube || shape == TextureShape::CubeArray;
}

VkExtent3D extentOf(const TextureInfo& info, uint32_t mip) {
  const uint32_t depth = info.shape == TextureShape::Volume ? info.layers : 1;
  return {std::max(info.width >> mip, 1U), std::max(info.height >> mip, 1U), std::max(depth >> mip, 1U)};
}

VkImageSubresourceLayers layersOf(const TextureInfo& info, uint32_t mip) {
  return {sampledAspect(info.format), mip, 0, info.shape == TextureShape::Volume ? 1 : info.layers};
}

size_t mipBytes(const TextureInfo& info, uint32_t mip) {
  const VkExtent3D extent = extentOf(info, mip);
  return texelBytes(info.format) * extent.width * extent.height * extent.depth *
         layersOf(info, mip).layerCount;
}

VkImageViewType viewType(TextureShape shape) {
  switch (shape) {
    case TextureShape::Line: return VK_IMAGE_VIEW_TYPE_1D;
    case TextureShape::LineArray: return VK_IMAGE_VIEW_TYPE_1D_ARRAY;
    case TextureShape::MultisampledArray:
    case TextureShape::FlatArray: return VK_IMAGE_VIEW_TYPE_2D_ARRAY;
    case TextureShape::Volume: return VK_IMAGE_VIEW_TYPE_3D;
    case TextureShape::Cube: return VK_IMAGE_VIEW_TYPE_CUBE;
    case TextureShape::CubeArray: return VK_IMAGE_VIEW_TYPE_CUBE_ARRAY;
    default: return VK_IMAGE_VIEW_TYPE_2D;
  }
}

void recordUpload(VkCommandBuffer commands, const Buffer& texels, const ImageObject& object) {
  std::vector<VkBufferImageCopy> regions;
  size_t offset = 0;
  for (uint32_t mip = 0; mip < object.info.mips && offset < texels.bytes.size(); ++mip) {
    regions.push_back({offset, 0, 0, layersOf(object.info, mip), {}, extentOf(object.info, mip)});
    offset += mipBytes(object.info, mip);
  }
  assert(offset == texels.bytes.size() && (regions.size() == 1 || regions.size() == object.info.mips));
  vkCmdCopyBufferToImage(commands, texels.handle, object.image, VK_IMAGE_LAYOUT_GENERAL,
                         static_cast<uint32_t>(regions.size()), regions.data());
  if (regions.size() == 1) recordMips(commands, object);
}

void recordBlit(VkCommandBuffer commands, const ImageObject& from, uint32_t fromMip, const ImageObject& to,
                uint32_t toMip) {
  const auto corner = [](const VkExtent3D& extent) { return std::bit_cast<VkOffset3D>(extent); };
  VkImageBlit blit{layersOf(from.info, fromMip),
                   {{}, corner(extentOf(from.info, fromMip))},
                   layersOf(to.info, toMip),
                   {{}, corner(extentOf(to.info, toMip))}};
  blit.srcSubresource.layerCount = blit.dstSubresource.layerCount;
  const bool scaled =
      blit.srcOffsets[1].x != blit.dstOffsets[1].x || blit.srcOffsets[1].y != blit.dstOffsets[1].y;
  if (from.info.topRowFirst != to.info.topRowFirst) std::swap(blit.dstOffsets[0].y, blit.dstOffsets[1].y);
  fullBarrier(commands);
  vkCmdBlitImage(commands, from.image, VK_IMAGE_LAYOUT_GENERAL, to.image, VK_IMAGE_LAYOUT_GENERAL, 1, &blit,
                 scaled && !isInteger(from.info.format) ? VK_FILTER_LINEAR : VK_FILTER_NEAREST);
}

template <class T>
void convertTexels(std::span<const std::byte> bytes, Image& image) {
  const T* next = reinterpret_cast<const T*>(bytes.data());
  for (Float4& pixel : image.pixels) {
    for (float& channel : pixel) channel = static_cast<float>(*next++);
  }
}

/// From 24 bits of a word to floats.
void widenDepths(std::span<std::byte> texels) {
  constexpr uint32_t largest = 0xFFFFFF;
  for (uint32_t& word :
       std::span(reinterpret_cast<uint32_t*>(texels.data()), texels.size() / sizeof(uint32_t)))
    word = std::bit_cast<uint32_t>(static_cast<float>(word & largest) / largest);
}

Image imageOf(const TextureInfo& info, std::span<const std::byte> bytes) {
  Image image(info.width, info.height);
  if (isDepth(info.format)) {
    const auto* depth = reinterpret_cast<const float*>(bytes.data());
    for (size_t i = 0; i < image.pixels.size(); ++i) image.pixels[i] = {depth[i], depth[i], depth[i], 1};
  } else if (info.format == Format::Rgba32Int) {
    convertTexels<int32_t>(bytes, image);
  } else if (info.format == Format::Rgba32Uint) {
    convertTexels<uint32_t>(bytes, image);
  } else {
    std::memcpy(image.pixels.data(), bytes.data(), bytes.size());
  }
  return info.topRowFirst ? image : upsideDown(std::move(image));
}

}  // namespace

Result<> createImage(const DeviceObject& device, VkFormat format, VkImageUsageFlags usage,
                     ImageObject& object) {
  const TextureInfo& info = object.info;
  const bool isAttached =
      (usage & (VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT)) != 0;
  const bool isLine = info.shape == TextureShape::Line || info.shape == TextureShape::LineArray;
  const VkImageCreateInfo image{
      .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
      .flags = isCube(info.shape) ? VkImageCreateFlags{VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT} : 0,
      .imageType = info.shape == TextureShape::Volume ? VK_IMAGE_TYPE_3D
                   : isLine                           ? VK_IMAGE_TYPE_1D
                                                      : VK_IMAGE_TYPE_2D,
      .format = format,
      .extent = extentOf(info, 0),
      .mipLevels = info.mips,
      .arrayLayers = layersOf(info, 0).layerCount,
      .samples = info.shape >= TextureShape::Multisampled ? VK_SAMPLE_COUNT_4_BIT : VK_SAMPLE_COUNT_1_BIT,
      .usage = usage};
  VkImageFormatProperties offered{};
  if (vkGetPhysicalDeviceImageFormatProperties(device.physical, format, image.imageType, image.tiling, usage,
                                               image.flags, &offered) != VK_SUCCESS ||
      (offered.sampleCounts & image.samples) == 0) {
    return fail({}, "{} lacks images of VkFormat {} for the uses {:#x}; choose another with --device",
                device.info.name, static_cast<int>(format), usage);
  }
  VK_TRY(vkCreateImage, device.handle, &image, nullptr, object.image.out(device.handle));
  VkMemoryRequirements needs;
  vkGetImageMemoryRequirements(device.handle, object.image, &needs);
  TRY_ASSIGN(object.memory, allocate(device, needs, Access::GpuOnly));
  VK_TRY(vkBindImageMemory, device.handle, object.image, object.memory, 0);

  VkImageViewCreateInfo view{
      .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
      .image = object.image,
      .viewType = viewType(info.shape),
      .format = image.format,
      .subresourceRange = {sampledAspect(info.format), 0, info.mips, 0, image.arrayLayers}};
  VK_TRY(vkCreateImageView, device.handle, &view, nullptr, object.sampled.out(device.handle));
  view.subresourceRange = {allAspects(info.format), 0, 1, 0, 1};
  if (isAttached)
    VK_TRY(vkCreateImageView, device.handle, &view, nullptr, object.attached.out(device.handle));
  return {};
}

void recordGeneralLayout(VkCommandBuffer commands, const ImageObject& object) {
  const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                     .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                     .oldLayout = VK_IMAGE_LAYOUT_UNDEFINED,
                                     .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                     .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                     .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                     .image = object.image,
                                     .subresourceRange = {allAspects(object.info.format), 0, object.info.mips,
                                                          0, VK_REMAINING_ARRAY_LAYERS}};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0,
                       nullptr, 0, nullptr, 1, &barrier);
}

bool isDepth(Format format) {
  return format == Format::Depth || format == Format::DepthStencil;
}

VkFormat vulkanFormat(Format format) {
  constexpr VkFormat formats[] = {VK_FORMAT_R8G8B8A8_UNORM,      VK_FORMAT_R8G8B8A8_SRGB,
                                  VK_FORMAT_R16G16B16A16_SFLOAT, VK_FORMAT_R32G32B32A32_SFLOAT,
                                  VK_FORMAT_R32G32B32A32_SINT,   VK_FORMAT_R32G32B32A32_UINT,
                                  VK_FORMAT_D32_SFLOAT,          VK_FORMAT_D32_SFLOAT_S8_UINT};
  return formats[static_cast<size_t>(format)];
}

VkFormat vulkanFormat(const DeviceObject& device, Format format) {
  return format == Format::DepthStencil ? device.depthStencilFormat : vulkanFormat(format);
}

VkImageAspectFlags sampledAspect(Format format) {
  return isDepth(format) ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
}

VkImageAspectFlags allAspects(Format format) {
  return format == Format::DepthStencil ? VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT
                                        : sampledAspect(format);
}

void recordMips(VkCommandBuffer commands, const ImageObject& image) {
  for (uint32_t mip = 1; mip < image.info.mips; ++mip) recordBlit(commands, image, mip - 1, image, mip);
}

void recordCopy(VkCommandBuffer commands, const ImageObject& from, const ImageObject& to) {
  if (!isDepth(from.info.format)) {
    recordBlit(commands, from, 0, to, 0);
    return;
  }
  assert(from.info.topRowFirst == to.info.topRowFirst);
  const VkImageCopy region{layersOf(from.info, 0), {}, layersOf(to.info, 0), {}, extentOf(from.info, 0)};
  fullBarrier(commands);
  vkCmdCopyImage(commands, from.image, VK_IMAGE_LAYOUT_GENERAL, to.image, VK_IMAGE_LAYOUT_GENERAL, 1,
                 &region);
}

Result<ImageObject> makeImage(DeviceObject& device, TextureInfo info, std::span<const std::byte> texels) {
  if (std::min(info.width, info.height) == 0 ||
      std::max(info.width, info.height) > device.info.maxTextureSize) {
    return fail({}, "cannot make a texture of {} x {}: on {} each side must be from 1 to {}", info.width,
                info.height, device.info.name, device.info.maxTextureSize);
  }
  const VkExtent3D extent = extentOf(info, 0);
  const auto mostMips =
      static_cast<uint32_t>(std::bit_width(std::max({extent.width, extent.height, extent.depth})));
  info.mips = info.mips == allMips ? mostMips : std::min(info.mips, mostMips);
  ImageObject object{info};
  VkImageUsageFlags usage =
      VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
  if (info.shape == TextureShape::Flat)
    usage |= isDepth(info.format) ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                  : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
  const VkFormat format = vulkanFormat(device, info.format);
  VkFormatProperties offered{};
  vkGetPhysicalDeviceFormatProperties(device.physical, format, &offered);
  if (info.mips > 1 && !isInteger(info.format) &&
      (offered.optimalTilingFeatures & VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT) == 0) {
    return fail({}, "{} cannot filter textures of VkFormat {}; choose another with --device",
                device.info.name, static_cast<int>(format));
  }
  TRY(createImage(device, format, usage, object));
  TRY_ASSIGN(const Buffer staging, makeBuffer(device, texels));
  OneShot commands;
  TRY(commands.begin(device));
  recordGeneralLayout(commands, object);
  if (!texels.empty()) recordUpload(commands, staging, object);
  TRY(commands.run());
  return object;
}

Result<Texture> makeTexture(const Device& device, const TextureInfo& info,
                            std::span<const std::byte> texels) {
  TRY_ASSIGN(ImageObject image, makeImage(*device, info, texels));
  return Texture(std::make_shared<TextureObject>(TextureObject{device, std::move(image)}));
}

Result<Texture> makeTexture(const Device& device, const Image& picture, const Sampling& sampling,
                            uint32_t mips) {
  const Image stored = upsideDown(picture);
  return makeTexture(device,
                     {.width = picture.width, .height = picture.height, .mips = mips, .sampling = sampling},
                     std::as_bytes(std::span(stored.pixels)));
}

const TextureInfo& infoOf(const Texture& texture) {
  return texture->image.info;
}

Result<std::vector<std::byte>> readTexels(const Texture& texture) {
  const TextureInfo& info = infoOf(texture);
  const size_t size = texelBytes(info.format) * info.width * info.height;
  TRY_ASSIGN(const Buffer buffer, makeBuffer(*texture->device, size, Access::CpuReads));
  OneShot commands;
  TRY(commands.begin(*texture->device));
  const VkBufferImageCopy region{
      0, 0, 0, {sampledAspect(info.format), 0, 0, 1}, {}, {info.width, info.height, 1}};
  vkCmdCopyImageToBuffer(commands, texture->image.image, VK_IMAGE_LAYOUT_GENERAL, buffer.handle, 1, &region);
  TRY(commands.run());
  return std::vector(buffer.bytes.data(), buffer.bytes.data() + size);
}

Result<Texture> convertTexture(const Texture& texture, const TextureInfo& info) {
  TRY_ASSIGN(Texture converted, makeTexture(texture->device, info));
  Commands commands(texture->device);
  commands.copy(texture, converted);
  TRY(commands.submit());
  return converted;
}

Result<Image> readTexture(const Texture& texture) {
  const TextureInfo& info = infoOf(texture);
  Texture source = texture;
  if (!isDepth(info.format) && texelBytes(info.format) < sizeof(Float4)) {
    TRY_ASSIGN(source,
               convertTexture(texture, {.width = info.width, .height = info.height, .topRowFirst = true}));
  }
  TRY_ASSIGN(std::vector<std::byte> texels, readTexels(source));
  if (vulkanFormat(*texture->device, info.format) == VK_FORMAT_D24_UNORM_S8_UINT) widenDepths(texels);
  return imageOf(infoOf(source), texels);
}

}  // namespace shadetrim::gpu
