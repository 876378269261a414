#include "preview/gpu/image.h"

#include <stb_image_write.h>

#include <algorithm>
#include <cmath>

#include "base/files.h"

namespace shadetrim {

Image upsideDown(Image image) {
  for (uint32_t y = 0; y < image.height / 2; ++y) {
    Float4* row = &image.at(0, y);
    std::swap_ranges(row, row + image.width, &image.at(0, image.height - 1 - y));
  }
  return image;
}

float linearToSrgb(float linear) {
  return linear <= 0.0031308F ? linear * 12.92F : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

float srgbToLinear(float encoded) {
  return encoded <= 0.04045F ? encoded / 12.92F : std::pow((encoded + 0.055F) / 1.055F, 2.4F);
}

std::string encodePng(const Image& image) {
  std::vector<uint8_t> rgb;
  rgb.reserve(image.pixels.size() * 3);
  for (Float4 pixel : image.pixels) {
    if (std::isnan(pixel[0] + pixel[1] + pixel[2])) pixel = {1, 0, 1, 1};
    for (size_t channel = 0; channel < 3; ++channel) {
      rgb.push_back(
          static_cast<uint8_t>(std::lround(255 * linearToSrgb(std::clamp(pixel[channel], 0.F, 1.F)))));
    }
  }
  std::string png;
  const auto append = [](void* text, void* bytes, int size) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), size);
  };
  stbi_write_png_to_func(append, &png, static_cast<int>(image.width), static_cast<int>(image.height), 3,
                         rgb.data(), 0);
  return png;
}

Result<> writePng(const std::string& path, const Image& image) {
  return writeFile(path, encodePng(image));
}

}  // namespace shadetrim
