#include "preview/renderer/placement.h"

#include <glm/ext/matrix_transform.hpp>

#include "base/text.h"
#include "preview/scene/orientation.h"
#include "runtime/lighting/packing_math.h"

namespace shadetrim {
namespace {

void includePoint(WorldBounds& bounds, const glm::vec4& point) {
  bounds = joinedBounds(bounds, {{point.x, point.y, point.z}, {point.x, point.y, point.z}});
}

WorldBounds movedBounds(const glm::mat4& matrix, const WorldBounds& box) {
  WorldBounds moved = noBounds;
  if (box.min[0] > box.max[0]) return moved;
  for (int corner = 0; corner < 8; ++corner) includePoint(moved, matrix * packing::cornerOf(box, corner));
  return moved;
}

Result<const Animation*> animationOf(const SceneObject& object, const Model& model) {
  if (object.animation.empty()) return nullptr;
  std::vector<std::string> names;
  for (const Animation& animation : model.animations) {
    if (animation.name == object.animation || std::to_string(names.size()) == object.animation)
      return &animation;
    names.push_back(animation.name);
  }
  return fail(object.where, "the mesh has no animation '{}'; it has {}", object.animation,
              names.empty() ? "none" : join(names, ", "));
}

}  // namespace

WorldBounds joinedBounds(const WorldBounds& a, const WorldBounds& b) {
  WorldBounds joined;
  for (size_t axis = 0; axis < 3; ++axis) {
    joined.min[axis] = std::min(a.min[axis], b.min[axis]);
    joined.max[axis] = std::max(a.max[axis], b.max[axis]);
  }
  return joined;
}

WorldBounds meshBounds(const gpu::MeshData& mesh, std::span<const Matrix4> bones) {
  WorldBounds bounds = noBounds;
  const auto positions = mesh.attributes.find(gpu::attribute::position);
  const auto weights = mesh.attributes.find(gpu::attribute::blendWeights);
  const auto joints = mesh.attributes.find(gpu::attribute::blendIndices);
  if (positions == mesh.attributes.end()) return bounds;
  const bool skinned = !bones.empty() && weights != mesh.attributes.end() && joints != mesh.attributes.end();
  for (size_t vertex = 0; vertex < positions->second.size(); ++vertex) {
    const Float4& rest = positions->second[vertex];
    const glm::vec4 point(rest[0], rest[1], rest[2], 1);
    glm::vec4 posed = skinned ? glm::vec4(0) : point;
    for (size_t i = 0; skinned && i < 4; ++i) {
      const size_t bone = std::min(static_cast<size_t>(joints->second[vertex][i]), bones.size() - 1);
      posed += packing::toGlm(bones[bone]) * point * weights->second[vertex][i];
    }
    includePoint(bounds, posed);
  }
  return bounds;
}

Result<std::vector<PlacedPart>> placeParts(const SceneObject& object, const Model& model,
                                           std::span<const WorldBounds> restBounds, float time) {
  using packing::toGlm;
  TRY_ASSIGN(const Animation* animation, animationOf(object, model));
  const std::vector<Matrix4> nodes = poseNodes(model, animation, time);
  const glm::mat4 toWorld = glm::scale(
      glm::translate(glm::mat4(1), toGlm(object.position)) * toGlm(rotationMatrix(object.rotation)),
      toGlm(object.scale));
  std::vector<PlacedPart> placed;
  for (const ModelPart& part : model.parts) {
    if (part.skin) {
      std::vector<Matrix4> bones = poseSkin(model.skins[*part.skin], nodes);
      const WorldBounds bounds = movedBounds(toWorld, meshBounds(model.meshes[part.mesh], bones));
      placed.push_back({packing::fromGlm(toWorld), std::move(bones), bounds});
    } else {
      const glm::mat4 matrix = toWorld * toGlm(nodes[part.node]);
      placed.push_back({packing::fromGlm(matrix), {}, movedBounds(matrix, restBounds[part.mesh])});
    }
  }
  return placed;
}

}  // namespace shadetrim
