#pragma once

#include "preview/gpu/texture.h"
#include "samples/viewer/view_state.h"

namespace shadetrim::viewer {

/// A linear texture, encoded and scaled to this size on the GPU.
Result<Pixels> readPixels(const gpu::Texture& texture, uint32_t width, uint32_t height);
Result<> savePixels(const std::string& path, const Pixels& pixels);

}  // namespace shadetrim::viewer
