#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "shadetrim/result.h"

namespace shadetrim {

constexpr uint32_t maxImageSide = 16384;
constexpr uint64_t maxImagePixels = uint64_t{8192} * 8192;

/// A picture in linear colour, top row first.
struct Image {
  uint32_t width = 0;
  uint32_t height = 0;
  std::vector<float> rgba;

  const float* at(uint32_t x, uint32_t y) const { return &rgba[(size_t{y} * width + x) * 4]; }
  float* at(uint32_t x, uint32_t y) { return &rgba[(size_t{y} * width + x) * 4]; }
};

/// An image file as a texture wants it: RGBA, not converted, bottom row (v = 0) first.
struct Texels {
  uint32_t width = 0;
  uint32_t height = 0;
  std::vector<uint8_t> bytes;  // or, for a Radiance file:
  std::vector<float> floats;
};

float srgbToLinear(float value);
float linearToSrgb(float value);

/// PNG, JPEG, TGA, BMP, PSD, GIF or Radiance HDR. `name` stands for the file in diagnostics.
Result<Texels> decodeTexels(std::string_view file, const std::string& name);
Result<Texels> readTexels(const std::string& path);
/// Takes an 8-bit file to be sRGB.
Result<Image> readImage(const std::string& path);

/// 8-bit sRGB without alpha, clamped; a NaN is magenta.
std::string encodePng(const Image& image);
Result<> writePng(const std::string& path, const Image& image);

}  // namespace shadetrim
