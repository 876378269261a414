#include "preview/assets/image.h"

#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/files.h"

namespace shadetrim {
namespace {

/// Takes over what stb allocated.
template <class T>
std::vector<T> bottomRowFirst(T* decoded, size_t width, size_t height) {
  if (!decoded) return {};
  std::vector<T> rows;
  rows.reserve(width * height * 4);
  for (size_t y = height; y > 0; --y) {
    rows.insert(rows.end(), decoded + (y - 1) * width * 4, decoded + y * width * 4);
  }
  stbi_image_free(decoded);
  return rows;
}

}  // namespace

float srgbToLinear(float value) {
  return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
}

float linearToSrgb(float value) {
  return value <= 0.0031308F ? value * 12.92F : 1.055F * std::pow(value, 1 / 2.4F) - 0.055F;
}

Result<Texels> decodeTexels(std::string_view file, const std::string& name) {
  if (file.starts_with("version https://git-lfs")) {
    return fail({name}, "the file is a Git LFS pointer, not an image; run 'git lfs pull'");
  }
  const auto* data = reinterpret_cast<const stbi_uc*>(file.data());
  const auto size = static_cast<int>(std::min(file.size(), maxBinaryFileBytes));
  int width = 0;
  int height = 0;
  int channels = 0;
  if (!stbi_info_from_memory(data, size, &width, &height, &channels)) {
    return fail({name}, "the file is not a PNG, JPEG, TGA, BMP, PSD, GIF or HDR image");
  }
  const int64_t rows = std::abs(int64_t{height});  // negative in a BMP whose top row comes first
  if (width > int64_t{maxImageSide} || rows > maxImageSide || width * rows > int64_t{maxImagePixels}) {
    return fail({name}, "the image is {} x {}; the limits are {} a side and {} pixels", width, rows,
                maxImageSide, maxImagePixels);
  }
  Texels texels;
  if (stbi_is_hdr_from_memory(data, size)) {
    float* decoded = stbi_loadf_from_memory(data, size, &width, &height, &channels, 4);
    texels.floats = bottomRowFirst(decoded, width, height);
  } else {
    stbi_uc* decoded = stbi_load_from_memory(data, size, &width, &height, &channels, 4);
    texels.bytes = bottomRowFirst(decoded, width, height);
  }
  if (texels.floats.empty() && texels.bytes.empty()) return fail({name}, "the image is damaged or cut short");
  texels.width = width;
  texels.height = height;
  return texels;
}

Result<Texels> readTexels(const std::string& path) {
  TRY_ASSIGN(const std::string file, readBytes(path));
  return decodeTexels(file, path);
}

Result<Image> readImage(const std::string& path) {
  TRY_ASSIGN(const Texels texels, readTexels(path));
  const size_t rowLength = size_t{texels.width} * 4;
  Image image{texels.width, texels.height, std::vector<float>(rowLength * texels.height)};
  for (size_t i = 0; i < image.rgba.size(); ++i) {
    const size_t source = (texels.height - 1 - i / rowLength) * rowLength + i % rowLength;
    if (texels.floats.empty()) {
      const float value = static_cast<float>(texels.bytes[source]) / 255;
      image.rgba[i] = i % 4 == 3 ? value : srgbToLinear(value);
    } else {
      image.rgba[i] = texels.floats[source];
    }
  }
  return image;
}

std::string encodePng(const Image& image) {
  std::vector<uint8_t> bytes;
  bytes.reserve(image.rgba.size() / 4 * 3);
  for (size_t first = 0; first < image.rgba.size(); first += 4) {
    const float* color = &image.rgba[first];
    if (std::isnan(color[0]) || std::isnan(color[1]) || std::isnan(color[2])) {
      bytes.insert(bytes.end(), {255, 0, 255});
      continue;
    }
    for (int channel = 0; channel < 3; ++channel) {
      const float encoded = linearToSrgb(std::clamp(color[channel], 0.F, 1.F));
      bytes.push_back(static_cast<uint8_t>(std::lround(encoded * 255)));
    }
  }
  std::string file;
  const auto append = [](void* context, void* data, int size) {
    static_cast<std::string*>(context)->append(static_cast<const char*>(data), size);
  };
  const auto width = static_cast<int>(image.width);
  stbi_write_png_to_func(append, &file, width, static_cast<int>(image.height), 3, bytes.data(), width * 3);
  return file;
}

Result<> writePng(const std::string& path, const Image& image) {
  return writeFile(path, encodePng(image));
}

}  // namespace shadetrim
