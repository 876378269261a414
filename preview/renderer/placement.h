#pragma once

#include "preview/assets/model.h"
#include "preview/scene/scene.h"
#include "shadetrim/light_setup.h"

// Where the parts of an object are in the world.
namespace shadetrim {

/// Holds nothing; the first box that is joined to it replaces it.
constexpr WorldBounds noBounds = {{3e38F, 3e38F, 3e38F}, {-3e38F, -3e38F, -3e38F}};

WorldBounds joinedBounds(const WorldBounds& a, const WorldBounds& b);
/// With bones, of the skinned mesh.
WorldBounds meshBounds(const gpu::MeshData& mesh, std::span<const Matrix4> bones = {});

struct PlacedPart {
  Matrix4 toWorld = identityMatrix;
  std::vector<Matrix4> bones;  // empty without a skin
  WorldBounds bounds;
};

/// By Model::parts. `restBounds` are by Model::meshes.
Result<std::vector<PlacedPart>> placeParts(const SceneObject& object, const Model& model,
                                           std::span<const WorldBounds> restBounds, float time);

}  // namespace shadetrim
