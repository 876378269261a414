#include "runtime/lighting/packing_math.h"

namespace shadetrim {

using packing::checkCount;
using packing::fromGlm;
using packing::toGlm;
using packing::withW;

namespace {

/// A sprite is often scaled to no depth. Its inverse stays finite if that axis is taken as the normal of the
/// other two, and is zero if the object has no area either.
Matrix4 inverseTransform(const Matrix4& objectToWorld) {
  glm::mat4 matrix = toGlm(objectToWorld);
  for (int axis = 0; axis < 3; ++axis) {
    if (glm::vec3(matrix[axis]) != glm::vec3(0)) continue;
    matrix[axis] = {glm::cross(glm::vec3(matrix[(axis + 1) % 3]), glm::vec3(matrix[(axis + 2) % 3])), 0};
  }
  return glm::determinant(matrix) == 0 ? Matrix4{} : fromGlm(glm::inverse(matrix));
}

std::array<Float4, 7> packHarmonics(const SphericalHarmonics& sh) {
  std::array<Float4, 7> packed{};
  for (size_t channel = 0; channel < 3; ++channel) {
    packed[channel] = {sh[3][channel], sh[1][channel], sh[2][channel], sh[0][channel] - sh[6][channel]};
    packed[3 + channel] = {sh[4][channel], sh[5][channel], 3 * sh[6][channel], sh[7][channel]};
  }
  packed[6] = withW(sh[8], 1);
  return packed;
}

DrawBuffer::Probe packProbe(const ReflectionProbe& probe, int importance) {
  return {packing::linearDecode(probe.intensity), withW(probe.boxMax, probe.blendDistance),
          withW(probe.boxMin, static_cast<float>(importance)),
          withW(probe.position, probe.boxProjection ? 1 : 0)};
}

}  // namespace

SphericalHarmonics gradientAmbient(const Float3& sky, const Float3& equator, const Float3& ground) {
  SphericalHarmonics sh{};
  for (size_t channel = 0; channel < 3; ++channel) {
    // The parabola through the three colours, with yy = 1/3 - (3zz - 1) / 6 - (xx - yy) / 2.
    const float curve = (sky[channel] + ground[channel]) / 2 - equator[channel];
    sh[0][channel] = equator[channel] + curve / 3;
    sh[1][channel] = (sky[channel] - ground[channel]) / 2;
    sh[6][channel] = -curve / 6;
    sh[8][channel] = -curve / 2;
  }
  return sh;
}

DrawBuffer packDraw(const Object& object) {
  DrawBuffer buffer{};
  buffer.objectToWorld = object.objectToWorld;
  buffer.worldToObject = inverseTransform(object.objectToWorld);
  buffer.lodFade[0] = object.lodFade;
  buffer.worldTransformParams[3] = glm::determinant(glm::mat3(toGlm(object.objectToWorld))) < 0 ? -1 : 1;
  buffer.renderingLayer[0] = object.renderingLayers;

  const size_t lights = std::min<size_t>(object.lights.size(), maxLightsPerObject);
  buffer.lightData = {0, static_cast<float>(lights), object.receivesMainLight ? 1.0f : 0.0f, 0};
  for (size_t i = 0; i < lights; ++i)
    buffer.lightIndices[i / 4][i % 4] = static_cast<float>(object.lights[i]);

  buffer.probesOcclusion = object.probeOcclusion;
  buffer.lightmapScaleOffset = object.lightmapScaleOffset;
  buffer.sphericalHarmonics = packHarmonics(object.ambient);
  buffer.probes[0] = packProbe(object.probe, 0);
  if (object.secondProbe)
    buffer.probes[1] =
        packProbe(*object.secondProbe, object.probe.importance - object.secondProbe->importance);
  buffer.boundsMin = withW(object.boundsMin, 0);
  buffer.boundsMax = withW(object.boundsMax, 0);
  buffer.spriteColor = object.spriteColor;
  return buffer;
}

Result<BufferData> packInstances(std::span<const Matrix4> objectToWorld) {
  TRY(checkCount(objectToWorld.size(), maxInstances, "instances in one draw"));
  BufferData buffer(2 * maxInstances * 4);
  for (size_t i = 0; i < objectToWorld.size(); ++i) {
    packing::writeMatrix(buffer, i * 4, objectToWorld[i]);
    packing::writeMatrix(buffer, (maxInstances + i) * 4, inverseTransform(objectToWorld[i]));
  }
  return buffer;
}

Result<BufferData> packBones(std::span<const Matrix4> bones) {
  TRY(checkCount(bones.size(), maxBones, "bones"));
  BufferData buffer(maxBones * 3);
  for (size_t i = 0; i < bones.size(); ++i) {
    const Matrix4& bone = bones[i];
    for (size_t row = 0; row < 3; ++row)
      buffer[i * 3 + row] = {bone[row], bone[4 + row], bone[8 + row], bone[12 + row]};
  }
  return buffer;
}

}  // namespace shadetrim
