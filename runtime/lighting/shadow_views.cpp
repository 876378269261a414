#include <cmath>
#include <limits>

#include "runtime/lighting/packing_math.h"
#include "shadetrim/light_setup.h"

namespace shadetrim {
namespace {

/// The same whatever the light's position, and with no roll, so level ground slopes along one texture axis.
glm::mat4 worldToSun(const Light& light) {
  return packing::worldToLocal({}, light.forward, {0, 1, 0});
}

std::pair<glm::vec3, glm::vec3> extentIn(const glm::mat4& space, const WorldBounds& box) {
  glm::vec3 low(std::numeric_limits<float>::max());
  glm::vec3 high = -low;
  for (int corner = 0; corner < 8; ++corner) {
    low = glm::min(low, glm::vec3(space * packing::cornerOf(box, corner)));
    high = glm::max(high, glm::vec3(space * packing::cornerOf(box, corner)));
  }
  return {low, high};
}

Matrix4 sunView(const glm::mat4& toSun, glm::vec2 center, float halfWidth, float nearest, float farthest,
                const Conventions& conventions) {
  const float atZero = conventions.reversedZ ? farthest : nearest;
  const float atOne = conventions.reversedZ ? nearest : farthest;
  glm::mat4 toClip(1 / halfWidth);
  toClip[2][2] = 1 / (atOne - atZero);
  toClip[3] = {-center / halfWidth, -atZero / (atOne - atZero), 1};
  return packing::fromGlm(toClip * toSun);
}

/// How much wider than what it must show a slice is.
float marginScale(uint32_t size) {
  return static_cast<float>(size) / static_cast<float>(size - 2 * shadowMarginTexels);
}

/// The depth of the centre and the radius of the least sphere around a part of the view. Unlike a box, it
/// keeps its size when the camera turns. Valient, Stable Rendering of Cascaded Shadow Maps, ShaderX6.
Float2 sphereAroundView(const Camera& camera, float from, float to) {
  const float diagonal =
      std::hypot(1.f, static_cast<float>(camera.width) / static_cast<float>(camera.height));
  if (camera.orthographicSize > 0) {
    return {(from + to) / 2, std::hypot((to - from) / 2, camera.orthographicSize * diagonal)};
  }
  const float spread = std::tan(glm::radians(camera.fieldOfView) / 2) * diagonal;
  const float center = std::min((from + to) / 2 * (1 + spread * spread), to);
  return {center, std::hypot(to - center, to * spread)};
}

ShadowSlice perspectiveSlice(const Light& light, const Float3& forward, float halfTangent, uint32_t size,
                             const Conventions& conventions) {
  const float widened = halfTangent * marginScale(size);
  const Camera eye{.position = light.position,
                   .forward = forward,
                   .fieldOfView = 2 * glm::degrees(std::atan(widened)),
                   .nearPlane = light.range / 200,
                   .farPlane = light.range};
  const glm::mat4 toClip =
      packing::toGlm(projectionMatrix(eye, conventions)) * packing::toGlm(viewMatrix(eye));
  return {.worldToClip = packing::fromGlm(toClip),
          .size = size,
          .texelSize = 2 * widened * light.range / static_cast<float>(size)};
}

}  // namespace

std::vector<float> splitCascades(float nearPlane, float distance, uint32_t count, float logarithmic) {
  std::vector<float> ends(count, distance);
  for (uint32_t i = 1; i < count; ++i) {
    const float share = static_cast<float>(i) / static_cast<float>(count);
    ends[i - 1] = std::lerp(std::lerp(nearPlane, distance, share),
                            nearPlane * std::pow(distance / nearPlane, share), logarithmic);
  }
  return ends;
}

std::vector<ShadowSlice> fitCascades(const Camera& camera, const Light& light, std::span<const float> ends,
                                     uint32_t size, const WorldBounds& casters,
                                     const Conventions& conventions) {
  assert(size >= minShadowSliceSize);
  const glm::mat4 toSun = worldToSun(light);
  const float nearestCaster = extentIn(toSun, casters).first.z;
  std::vector<ShadowSlice> cascades;
  float from = camera.nearPlane;
  for (const float to : ends) {
    const auto [depth, radius] = sphereAroundView(camera, std::min(from, to), to);
    const glm::vec3 center =
        packing::toGlm(camera.position) + glm::normalize(packing::toGlm(camera.forward)) * depth;
    const float halfWidth = radius * marginScale(size);
    const float texel = 2 * halfWidth / static_cast<float>(size);
    const glm::vec3 snapped = glm::round(glm::vec3(toSun * glm::vec4(center, 1)) / texel) * texel;
    // A power of two seldom changes when a caster moves, which keeps a cached map good.
    const float reach = std::exp2(std::ceil(std::log2(std::max(snapped.z - nearestCaster, halfWidth))));
    cascades.push_back({.worldToClip = sunView(toSun, snapped, halfWidth, snapped.z - reach,
                                               snapped.z + halfWidth, conventions),
                        .size = size,
                        .texelSize = texel,
                        .sphere = {center.x, center.y, center.z, radius}});
    from = to;
  }
  return cascades;
}

std::vector<ShadowSlice> fitPunctualShadow(const Light& light, uint32_t size,
                                           const Conventions& conventions) {
  assert(size >= minShadowSliceSize && light.type != LightType::Directional);
  if (light.type == LightType::Spot) {
    return {perspectiveSlice(light, light.forward, std::tan(glm::radians(light.spotAngle) / 2), size,
                             conventions)};
  }
  std::vector<ShadowSlice> faces;
  for (int face = 0; face < 6; ++face) {
    Float3 forward{};
    forward[face / 2] = face % 2 == 0 ? 1 : -1;
    faces.push_back(perspectiveSlice(light, forward, 1, size, conventions));
  }
  return faces;
}

StaticShadowGrid fitStaticGrid(const Light& light, const WorldBounds& region, uint32_t cellsASide,
                               uint32_t size, const Conventions& conventions) {
  assert(size >= minShadowSliceSize);
  const glm::mat4 toSun = worldToSun(light);
  const auto [low, high] = extentIn(toSun, region);
  const glm::vec3 center = (low + high) / 2.f;
  const float halfWidth =
      std::max({high.x - center.x, high.y - center.y, 1e-3f}) * marginScale(size * cellsASide);
  // Shadows fall on what lies behind the region too.
  const float depth = high.z - low.z + halfWidth;
  const float nearest = low.z - depth / 16;
  const float farthest = high.z + 16 * depth;
  const float halfCell = halfWidth / static_cast<float>(cellsASide);

  StaticShadowGrid grid{sunView(toSun, center, halfWidth, nearest, farthest, conventions)};
  for (uint32_t row = 0; row < cellsASide; ++row) {
    for (uint32_t column = 0; column < cellsASide; ++column) {
      const glm::vec2 cell =
          glm::vec2(center) - halfWidth + glm::vec2(2 * column + 1, 2 * row + 1) * halfCell;
      grid.cells.push_back({sunView(toSun, cell, halfCell, nearest, farthest, conventions), column * size,
                            row * size, size, 2 * halfCell / static_cast<float>(size)});
    }
  }
  return grid;
}

void placeInAtlas(std::span<std::vector<ShadowSlice>> slicesByLight, ShadowSettings& settings) {
  uint32_t count = 0;
  uint32_t pitch = 1;
  for (const std::vector<ShadowSlice>& slices : slicesByLight) {
    count += static_cast<uint32_t>(slices.size());
    for (const ShadowSlice& slice : slices) pitch = std::max(pitch, slice.size);
  }
  count = std::max(count, 1U);
  const auto columns = static_cast<uint32_t>(std::ceil(std::sqrt(count)));
  settings.width = columns * pitch;
  settings.height = (count + columns - 1) / columns * pitch;
  uint32_t place = 0;
  for (std::vector<ShadowSlice>& slices : slicesByLight) {
    for (ShadowSlice& slice : slices) {
      slice.x = place % columns * pitch;
      slice.y = place++ / columns * pitch;
    }
  }
}

bool mayShowIn(const Matrix4& worldToClip, const WorldBounds& bounds) {
  unsigned sidesThatAllPass = 0xF;
  for (int corner = 0; corner < 8; ++corner) {
    const glm::vec4 clip = packing::toGlm(worldToClip) * packing::cornerOf(bounds, corner);
    sidesThatAllPass &= (clip.x < -clip.w ? 1 : 0) | (clip.x > clip.w ? 2 : 0) | (clip.y < -clip.w ? 4 : 0) |
                        (clip.y > clip.w ? 8 : 0);
  }
  return sidesThatAllPass == 0;
}

}  // namespace shadetrim
