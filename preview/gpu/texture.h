#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "preview/gpu/device.h"
#include "preview/gpu/image.h"
#include "shadetrim/reflection.h"

namespace shadetrim::gpu {

enum class Format : uint8_t {
  Rgba8,
  Rgba8Srgb,
  Rgba16F,
  Rgba32F,
  Rgba32Int,
  Rgba32Uint,
  Depth,
  DepthStencil
};
using Filter = TextureFilter;
using Wrap = TextureWrap;

struct Sampling {
  Filter filter = Filter::Bilinear;
  Wrap wrap = Wrap::Repeat;
  std::optional<Wrap> wrapV;  // if v wraps differently from u and w

  auto operator<=>(const Sampling&) const = default;
};

constexpr uint32_t allMips = 0;

struct TextureInfo {
  uint32_t width = 1;
  uint32_t height = 1;
  Format format = Format::Rgba32F;
  TextureShape shape = TextureShape::Flat;
  uint32_t layers = 1;  // of an array, or slices of a volume; 6 for each cube (+x, -x, +y, -y, +z, -z)
  uint32_t mips = 1;
  Sampling sampling;  // what the sampler that is named after the texture does
  /// As a render target it stores the top row first, by a negative viewport: for a picture that is shown.
  /// Otherwise the bottom row comes first, so shaders can sample it with v = 0 at the bottom.
  bool topRowFirst = false;
};

struct TextureObject;
using Texture = std::shared_ptr<const TextureObject>;

/// Any flat texture can be drawn into. `texels` are in the format's own bytes (floats for Depth), row v = 0
/// first, layer after layer: none, the largest mip (the others are then made from it), or mip after mip.
Result<Texture> makeTexture(const Device& device, const TextureInfo& info,
                            std::span<const std::byte> texels = {});
/// A flat Rgba32F texture that shows the picture upright.
Result<Texture> makeTexture(const Device& device, const Image& picture, const Sampling& sampling = {},
                            uint32_t mips = 1);
/// A copy of a colour texture in another format, size or row order.
Result<Texture> convertTexture(const Texture& texture, const TextureInfo& info);
const TextureInfo& infoOf(const Texture& texture);

/// The first layer's largest mip, upright and linear. Depth is in all of red, green and blue.
Result<Image> readTexture(const Texture& texture);
/// The same texels as they are stored.
Result<std::vector<std::byte>> readTexels(const Texture& texture);

}  // namespace shadetrim::gpu
