#pragma once

#include <map>

#include "preview/gpu/device.h"
#include "preview/gpu/image.h"

namespace shadetrim::gpu {

/// Vertex locations are fixed by semantic.
namespace attribute {
constexpr uint32_t position = 0;
constexpr uint32_t normal = 1;
constexpr uint32_t tangent = 2;
constexpr uint32_t color = 3;
constexpr uint32_t texcoord0 = 4;  // to TEXCOORD7 at 11
constexpr uint32_t blendWeights = 12;
constexpr uint32_t blendIndices = 13;
}  // namespace attribute

/// Triangles, clockwise from the front.
struct MeshData {
  /// By location, all of one length; they are converted where a shader reads integers. For one that is
  /// missing, a shader reads white, a normal of -z, a tangent of +x, all weight on the first bone, or zero.
  std::map<uint32_t, std::vector<Float4>> attributes;
  std::vector<uint32_t> indices;
};

struct MeshObject;
using Mesh = std::shared_ptr<const MeshObject>;

Result<Mesh> makeMesh(const Device& device, MeshData data);

/// A square from -1 to 1 at z = 0.5 with TEXCOORD0 from 0 to 1. Taken as clip space, it fills the target.
MeshData fullScreenQuad();

}  // namespace shadetrim::gpu
