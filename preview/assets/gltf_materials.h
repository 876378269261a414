#pragma once

#include "preview/assets/gltf_buffers.h"
#include "preview/assets/model.h"

namespace shadetrim {

/// Fills in the model's images and materials. A map that cannot be used is left out, with a warning.
Result<> readGltfMaterials(const tinygltf::Model& document, const GltfBuffers& buffers, const Location& where,
                           Model& model, Diagnostics& warnings);

}  // namespace shadetrim
