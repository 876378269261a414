#include <algorithm>
#include <bit>
#include <glm/gtc/quaternion.hpp>

#include "preview/assets/model.h"

namespace shadetrim {
namespace {

glm::quat quaternionOf(const glm::vec4& value) {
  return glm::normalize(glm::quat(value.w, value.x, value.y, value.z));
}

// The three interpolations are those of the glTF 2.0 specification, appendix C.
glm::vec4 sampleTrack(const AnimationTrack& track, float time) {
  const bool cubic = track.interpolation == AnimationTrack::Interpolation::Cubic;
  const auto value = [&](size_t key, int offset = 0) {
    return std::bit_cast<glm::vec4>(track.values[cubic ? key * 3 + 1 + offset : key]);
  };
  const size_t next = std::ranges::upper_bound(track.times, time) - track.times.begin();
  if (next == 0) return value(0);
  const size_t last = next - 1;
  if (next == track.times.size() || track.interpolation == AnimationTrack::Interpolation::Step) {
    return value(last);
  }
  const float span = track.times[next] - track.times[last];
  const float t = (time - track.times[last]) / span;
  if (cubic) {
    return glm::mix(value(last), value(next), t * t * (3 - 2 * t)) +
           span * t * (t - 1) * ((t - 1) * value(last, 1) + t * value(next, -1));
  }
  if (track.target != &ModelNode::rotation) return glm::mix(value(last), value(next), t);
  const glm::quat turned = glm::slerp(quaternionOf(value(last)), quaternionOf(value(next)), t);
  return {turned.x, turned.y, turned.z, turned.w};
}

glm::mat4 localMatrix(const ModelNode& node) {
  if (node.matrix) return std::bit_cast<glm::mat4>(*node.matrix);
  glm::mat4 matrix = glm::mat4_cast(quaternionOf(std::bit_cast<glm::vec4>(node.rotation)));
  for (int axis = 0; axis < 3; ++axis) {
    matrix[axis] *= node.scale[axis];
    matrix[3][axis] = node.translation[axis];
  }
  return matrix;
}

Matrix4 chained(const Matrix4& outer, const glm::mat4& inner) {
  return std::bit_cast<Matrix4>(std::bit_cast<glm::mat4>(outer) * inner);
}

}  // namespace

std::vector<Matrix4> poseNodes(const Model& model, const Animation* animation, float time) {
  std::vector<ModelNode> nodes = model.nodes;
  if (animation) {
    const float looped = animation->duration > 0 ? glm::mod(time, animation->duration) : 0;
    for (const AnimationTrack& track : animation->tracks) {
      nodes[track.node].*track.target = std::bit_cast<Float4>(sampleTrack(track, looped));
    }
  }
  std::vector<Matrix4> posed;
  posed.reserve(nodes.size());
  for (const ModelNode& node : nodes) {
    const glm::mat4 local = localMatrix(node);
    posed.push_back(node.parent ? chained(posed[*node.parent], local) : std::bit_cast<Matrix4>(local));
  }
  return posed;
}

std::vector<Matrix4> poseSkin(const ModelSkin& skin, const std::vector<Matrix4>& posedNodes) {
  std::vector<Matrix4> bones;
  bones.reserve(skin.joints.size());
  for (size_t i = 0; i < skin.joints.size(); ++i) {
    bones.push_back(
        chained(posedNodes[skin.joints[i]], std::bit_cast<glm::mat4>(skin.inverseBindMatrices[i])));
  }
  return bones;
}

}  // namespace shadetrim
