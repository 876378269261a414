#include "tests/preview/renderer/render_fixture.h"

#include <algorithm>
#include <cmath>

#include "runtime/lighting/packing_math.h"
#include "tests/support/gpu.h"

namespace shadetrim::test {
namespace {

RayHit hitSphere(const Ray& ray, const glm::vec3& center, float radius) {
  const glm::vec3 toCenter = center - ray.origin;
  const float along = glm::dot(toCenter, ray.direction);
  const float inside = radius * radius - glm::dot(toCenter, toCenter) + along * along;
  if (radius <= 0 || inside < 0 || along + std::sqrt(inside) < 0) return {};
  const float distance = std::max(along - std::sqrt(inside), 0.F);
  return {.distance = distance, .normal = (ray.direction * distance - toCenter) / radius};
}

RayHit hitBox(const Ray& ray, const glm::vec3& center, const glm::vec3& half) {
  RayHit hit{.distance = 0};
  float leaves = 1e30F;
  for (int axis = 0; axis < 3; ++axis) {
    const float sign = std::copysign(1.F, ray.direction[axis]);
    const float enters = (center[axis] - sign * half[axis] - ray.origin[axis]) / ray.direction[axis];
    leaves = std::min(leaves, (center[axis] + sign * half[axis] - ray.origin[axis]) / ray.direction[axis]);
    if (enters < hit.distance) continue;
    hit = {.distance = enters};
    hit.normal[axis] = -sign;
  }
  return hit.distance <= leaves ? hit : RayHit{};
}

}  // namespace

SceneRig::SceneRig(RendererOptions options) : renderer_(device(), sources_, std::move(options)) {
  folder.write("matte.xml",
               "<graph surface='simple_lit' planar_shadow='true'><output base_color='1'/></graph>");
}

Scene SceneRig::read(const std::string& elements) {
  const std::string text = fmt::format(
      "<scene><picture width='128' height='96'/><sky color='0' background='0'/>"
      "<material name='matte' source='matte.xml'/>{}</scene>",
      elements);
  Scene scene = must(readScene(folder.write(fmt::format("scene{}.xml", ++scenes_), text), sources_));
  for (SceneObject& object : scene.objects) {
    if (!object.sprite) object.material = object.material.value_or(0);
  }
  return scene;
}

Image SceneRig::draw(const Scene& scene) {
  last = must(renderer_.draw(scene, warnings));
  return must(gpu::readTexture(last.picture));
}

Image SceneRig::shadowsOf(const Scene& scene) {
  Scene open = scene;
  open.shadows.enabled = false;
  for (SceneObject& object : open.objects) object.planarShadow = false;
  const Image lit = draw(open);
  Image shadows = draw(scene);
  for (size_t i = 0; i < lit.pixels.size(); ++i)
    shadows.pixels[i][0] = lit.pixels[i][0] > 0.002F ? shadows.pixels[i][0] / lit.pixels[i][0] : NAN;
  return shadows;
}

std::string SceneRig::errorOfDrawing(const Scene& scene) {
  return errorOf(renderer_.draw(scene, warnings));
}

Ray rayThrough(const Camera& camera, uint32_t x, uint32_t y) {
  using packing::toGlm;
  const glm::vec3 forward = glm::normalize(toGlm(camera.forward));
  const glm::vec3 right = glm::normalize(glm::cross(toGlm(camera.up), forward));
  const glm::vec2 size(camera.width, camera.height);
  const glm::vec2 place = (2.F * glm::vec2(x, y) + 1.F - size) / size.y;
  const glm::vec3 aside = right * place.x - glm::cross(forward, right) * place.y;
  if (camera.orthographicSize > 0) return {toGlm(camera.position) + aside * camera.orthographicSize, forward};
  return {toGlm(camera.position),
          glm::normalize(forward + aside * std::tan(glm::radians(camera.fieldOfView) / 2))};
}

RayHit traceRay(const Ray& ray, std::span<const SceneObject> objects, float margin,
                const SceneObject* ignored) {
  RayHit nearest;
  for (const SceneObject& object : objects) {
    const glm::vec3 center = packing::toGlm(object.position);
    glm::vec3 half = packing::toGlm(object.scale) / 2.F + margin;
    if (object.shape == "plane") half.y = 0;
    const RayHit hit = object.shape == "sphere" ? hitSphere(ray, center, half.x) : hitBox(ray, center, half);
    if (&object != ignored && hit.distance < nearest.distance)
      nearest = {&object, hit.distance, ray.origin + ray.direction * hit.distance, hit.normal};
  }
  return nearest;
}

size_t pixelsThatDiffer(const Image& a, const Image& b, float tolerance) {
  size_t count = 0;
  for (size_t i = 0; i < a.pixels.size(); ++i) {
    const auto agrees = [&](size_t channel) {
      return std::abs(a.pixels[i][channel] - b.pixels.at(i)[channel]) <=
             tolerance * std::max(a.pixels[i][channel], 1.F);
    };
    count += !(agrees(0) && agrees(1) && agrees(2));
  }
  return count;
}

size_t pixelsBelow(const Image& image, float red) {
  return std::ranges::count_if(image.pixels, [&](const Float4& pixel) { return pixel[0] < red; });
}

const Float4& centerOf(const Image& image) {
  return image.at(image.width / 2, image.height / 2);
}

}  // namespace shadetrim::test
