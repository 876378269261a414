#include <cmath>

#include "runtime/lighting/packing_math.h"

namespace shadetrim {

using packing::fromGlm;
using packing::toGlm;

namespace {

float aspectRatioOf(const Camera& camera) {
  return static_cast<float>(camera.width) / static_cast<float>(camera.height);
}

void packClock(CameraBuffer& buffer, float t, float dt) {
  buffer.time = {t / 20, t, t * 2, t * 3};
  buffer.sinTime = {std::sin(t / 8), std::sin(t / 4), std::sin(t / 2), std::sin(t)};
  buffer.cosTime = {std::cos(t / 8), std::cos(t / 4), std::cos(t / 2), std::cos(t)};
  const float rate = dt > 0 ? 1 / dt : 0;
  buffer.deltaTime = {dt, rate, dt, rate};
  buffer.timeParameters = {t, std::sin(t), std::cos(t), 0};
}

}  // namespace

Matrix4 viewMatrix(const Camera& camera) {
  glm::mat4 lookDownNegativeZ(1);
  lookDownNegativeZ[2][2] = -1;
  return fromGlm(lookDownNegativeZ * packing::worldToLocal(camera.position, camera.forward, camera.up));
}

Matrix4 projectionMatrix(const Camera& camera, const Conventions& conventions) {
  const bool orthographic = camera.orthographicSize > 0;
  const float atZero = conventions.reversedZ ? camera.farPlane : camera.nearPlane;
  const float atOne = conventions.reversedZ ? camera.nearPlane : camera.farPlane;
  const float depthScale = (orthographic ? 1 : atOne) / (atOne - atZero);

  glm::mat4 matrix(0);
  matrix[1][1] =
      1 / (orthographic ? camera.orthographicSize : std::tan(glm::radians(camera.fieldOfView) / 2));
  matrix[0][0] = matrix[1][1] / aspectRatioOf(camera);
  matrix[2][2] = -depthScale;
  matrix[3][2] = -depthScale * atZero;
  matrix[2][3] = orthographic ? 0 : -1;
  matrix[3][3] = orthographic ? 1 : 0;
  return fromGlm(matrix);
}

CameraBuffer packCamera(const Camera& camera, const Conventions& conventions, float seconds,
                        float deltaSeconds) {
  CameraBuffer buffer{};
  buffer.view = viewMatrix(camera);
  buffer.projection = projectionMatrix(camera, conventions);
  buffer.inverseView = fromGlm(glm::inverse(toGlm(buffer.view)));
  buffer.inverseProjection = fromGlm(glm::inverse(toGlm(buffer.projection)));
  buffer.viewProjection = fromGlm(toGlm(buffer.projection) * toGlm(buffer.view));
  // Inverting the product itself would lose digits far from the origin.
  buffer.inverseViewProjection = fromGlm(toGlm(buffer.inverseView) * toGlm(buffer.inverseProjection));
  buffer.position = packing::withW(camera.position, 0);

  const float far = camera.farPlane;
  const float ratio = far / camera.nearPlane;
  const float x = conventions.reversedZ ? ratio - 1 : 1 - ratio;
  const float y = conventions.reversedZ ? 1 : ratio;
  buffer.projectionParams = {1, camera.nearPlane, far, 1 / far};
  buffer.zBufferParams = {x, y, x / far, y / far};

  const auto width = static_cast<float>(camera.width);
  const auto height = static_cast<float>(camera.height);
  const float size = camera.orthographicSize;
  buffer.screenParams = {width, height, 1 + 1 / width, 1 + 1 / height};
  buffer.orthoParams = {size * aspectRatioOf(camera), size, 0, size > 0 ? 1.0f : 0.0f};
  buffer.pixelToScreenUv =
      camera.topRowFirst ? Float4{1 / width, -1 / height, 0, 1} : Float4{1 / width, 1 / height, 0, 0};
  packClock(buffer, seconds, deltaSeconds);
  return buffer;
}

}  // namespace shadetrim
