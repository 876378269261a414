#pragma once

#include <algorithm>
#include <bit>
#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include "base/error.h"
#include "shadetrim/light_setup.h"

// What the packing functions share.
namespace shadetrim::packing {

inline glm::vec3 toGlm(const Float3& v) {
  return {v[0], v[1], v[2]};
}
inline glm::mat4 toGlm(const Matrix4& m) {
  return std::bit_cast<glm::mat4>(m);
}
inline Matrix4 fromGlm(const glm::mat4& m) {
  return std::bit_cast<Matrix4>(m);
}
inline Float4 withW(const Float3& v, float w) {
  return {v[0], v[1], v[2], w};
}

/// One of the eight, as a point.
inline glm::vec4 cornerOf(const WorldBounds& box, int corner) {
  return {(corner & 1 ? box.max : box.min)[0], (corner & 2 ? box.max : box.min)[1],
          (corner & 4 ? box.max : box.min)[2], 1};
}

/// All zero for a channel outside 0 to 3.
inline Float4 oneHot(int channel) {
  Float4 mask{};
  if (channel >= 0 && channel < 4) mask[channel] = 1;
  return mask;
}

/// The decode vector of a texture that holds linear colour.
inline Float4 linearDecode(float intensity) {
  return {intensity, 1, 0, 0};
}

inline Float4 directionToward(const Light& light) {
  const glm::vec3 toward = -glm::normalize(toGlm(light.forward));
  return {toward.x, toward.y, toward.z, 0};
}

/// Into the space whose origin is `position` and whose z is `forward`. If `up` is parallel to that, the
/// world's z or x stands in.
inline glm::mat4 worldToLocal(const Float3& position, const Float3& forward, const Float3& up) {
  const glm::vec3 z = glm::normalize(toGlm(forward));
  glm::vec3 x = glm::cross(toGlm(up), z);
  if (glm::dot(x, x) < 1e-10f)
    x = glm::cross(std::abs(z.z) < 0.9f ? glm::vec3(0, 0, 1) : glm::vec3(1, 0, 0), z);
  x = glm::normalize(x);
  glm::mat4 matrix(glm::transpose(glm::mat3(x, glm::cross(z, x), z)));
  matrix[3] = matrix * glm::vec4(-toGlm(position), 1);
  return matrix;
}

inline void writeMatrix(BufferData& buffer, size_t firstVector, const Matrix4& matrix) {
  std::ranges::copy(std::bit_cast<std::array<Float4, 4>>(matrix), &buffer[firstVector]);
}

inline Result<> checkCount(size_t count, size_t most, const char* what) {
  if (count > most) return fail({}, "{} {} are too many: the shaders hold {}", count, what, most);
  return {};
}

}  // namespace shadetrim::packing
