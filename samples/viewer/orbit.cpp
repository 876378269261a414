#include "samples/viewer/orbit.h"

#include <algorithm>
#include <glm/glm.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace shadetrim::viewer {
namespace {

constexpr float steepestPitch = 89;
constexpr float nearestOrbit = 0.05F;
constexpr float farthestOrbit = 5000;

glm::vec3 vectorOf(const Float3& value) {
  return glm::make_vec3(value.data());
}

Float3 arrayOf(const glm::vec3& value) {
  return {value.x, value.y, value.z};
}

}  // namespace

Heading Heading::of(const Float3& direction) {
  const auto [x, y, z] = direction;
  return Heading{}.turned(glm::degrees(std::atan2(x, z)), glm::degrees(std::atan2(-y, std::hypot(x, z))));
}

Float3 Heading::direction() const {
  const float level = std::cos(glm::radians(pitch));
  return {level * std::sin(glm::radians(yaw)), -std::sin(glm::radians(pitch)),
          level * std::cos(glm::radians(yaw))};
}

Heading Heading::turned(float right, float down) const {
  return {std::remainder(yaw + right, 360.F), std::clamp(pitch + down, -steepestPitch, steepestPitch)};
}

Orbit Orbit::of(const Scene& scene) {
  const Camera& camera = scene.camera;
  Orbit orbit{.heading = Heading::of(camera.forward),
              .orthographicSize = camera.orthographicSize,
              .fieldOfView = camera.fieldOfView};
  const glm::vec3 eye = vectorOf(camera.position);
  const glm::vec3 forward = vectorOf(orbit.heading.direction());
  float depth = 0;
  for (const SceneObject& object : scene.objects) {
    depth += glm::dot(vectorOf(object.position) - eye, forward) / static_cast<float>(scene.objects.size());
  }
  orbit.distance = std::max(depth, 2 * camera.nearPlane);
  orbit.pivot = arrayOf(eye + forward * orbit.distance);
  return orbit;
}

void Orbit::zoom(float factor) {
  float& size = orthographicSize > 0 ? orthographicSize : distance;
  size = std::clamp(size * factor, nearestOrbit, farthestOrbit);
}

void Orbit::pan(float right, float down) {
  const float height =
      2 * (orthographicSize > 0 ? orthographicSize : distance * std::tan(glm::radians(fieldOfView) / 2));
  const glm::vec3 forward = vectorOf(heading.direction());
  const glm::vec3 side = glm::normalize(glm::cross({0, 1, 0}, forward));
  pivot = arrayOf(vectorOf(pivot) + height * (glm::cross(forward, side) * down - side * right));
}

void Orbit::aim(Camera& camera) const {
  camera.forward = heading.direction();
  camera.up = {0, 1, 0};
  camera.position = arrayOf(vectorOf(pivot) - vectorOf(camera.forward) * distance);
  camera.orthographicSize = orthographicSize;
  camera.farPlane = std::max(camera.farPlane, 2 * distance);
}

void fitNarrowPicture(Camera& camera) {
  if (camera.width >= camera.height) return;
  const float stretch = static_cast<float>(camera.height) / static_cast<float>(camera.width);
  camera.orthographicSize *= stretch;
  camera.fieldOfView = 2 * glm::degrees(std::atan(stretch * std::tan(glm::radians(camera.fieldOfView) / 2)));
}

}  // namespace shadetrim::viewer
