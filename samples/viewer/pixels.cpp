#include "samples/viewer/pixels.h"

#include "base/error.h"

namespace shadetrim::viewer {

Result<Pixels> readPixels(const gpu::Texture& texture, uint32_t width, uint32_t height) {
  TRY_ASSIGN(const gpu::Texture encoded,
             gpu::convertTexture(
                 texture,
                 {.width = width, .height = height, .format = gpu::Format::Rgba8Srgb, .topRowFirst = true}));
  TRY_ASSIGN(std::vector<std::byte> texels, gpu::readTexels(encoded));
  return Pixels{width, height, std::move(texels)};
}

Result<> savePixels(const std::string& path, const Pixels& pixels) {
  Image image(pixels.width, pixels.height);
  const std::byte* next = pixels.bytes.data();
  for (Float4& pixel : image.pixels) {
    for (float& channel : pixel) channel = srgbToLinear(static_cast<float>(*next++) / 255);
  }
  return writePng(path, image);
}

}  // namespace shadetrim::viewer
