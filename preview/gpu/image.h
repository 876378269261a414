#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "shadetrim/lighting.h"
#include "shadetrim/result.h"

namespace shadetrim {

/// Linear RGBA in the order of a picture: (0, 0) is at the top left.
struct Image {
  uint32_t width = 0;
  uint32_t height = 0;
  std::vector<Float4> pixels;

  Image() = default;
  Image(uint32_t columns, uint32_t rows, const Float4& fill = {})
      : width(columns), height(rows), pixels(size_t{columns} * rows, fill) {}

  Float4& at(uint32_t x, uint32_t y) { return pixels[size_t{y} * width + x]; }
  const Float4& at(uint32_t x, uint32_t y) const { return pixels[size_t{y} * width + x]; }
  bool operator==(const Image&) const = default;
};

Image upsideDown(Image image);

float linearToSrgb(float linear);
float srgbToLinear(float encoded);

/// An opaque 8-bit sRGB picture. Values are clamped to 0..1, and NaN is magenta.
std::string encodePng(const Image& image);
Result<> writePng(const std::string& path, const Image& image);

}  // namespace shadetrim
