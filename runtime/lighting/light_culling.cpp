// Tiles and depth bins as in Drobot, Improved Culling for Tiled and Clustered Rendering, SIGGRAPH 2017.
#include <cmath>

#include "runtime/lighting/packing_math.h"
#include "shadetrim/light_setup.h"

namespace shadetrim {
namespace {

constexpr uint32_t binWords = 4096;
constexpr uint32_t emptyBinHeader = 0xFFFF;

struct LitSphere {
  glm::vec3 center;
  float radius;
};

LitSphere sphereAround(const Light& light) {
  const glm::vec3 position = packing::toGlm(light.position);
  const float cosine = std::cos(glm::radians(light.spotAngle) / 2);
  if (light.type != LightType::Spot || cosine < 0.5f) return {position, light.range};
  const float radius = light.range / (2 * cosine);  // through the tip and the rim
  return {position + glm::normalize(packing::toGlm(light.forward)) * radius, radius};
}

/// What a sphere covers along one axis of the screen, before the projection's scale.
Float2 sideways(float offset, float depth, float radius, bool orthographic) {
  if (orthographic) return {offset - radius, offset + radius};
  const float spare = depth * depth - radius * radius;
  if (spare <= 0) return {-INFINITY, INFINITY};
  const float spread = radius * std::sqrt(offset * offset + spare);  // of the two tangents from the eye
  return {(offset * depth - spread) / spare, (offset * depth + spread) / spare};
}

/// The cells that an interval touches, as the first and one past the last.
std::array<uint32_t, 2> cellsBetween(float from, float to, uint32_t count) {
  constexpr float rounding = 1e-2f;  // the shader may put a point on a border into either cell
  const auto limit = static_cast<float>(count);
  return {static_cast<uint32_t>(std::fmin(std::fmax(from - rounding, 0), limit)),
          static_cast<uint32_t>(std::fmin(std::fmax(to + rounding + 1, 0), limit))};
}

}  // namespace

std::vector<uint32_t> chooseObjectLights(std::span<const Light> lights, const WorldBounds& bounds) {
  const auto squaredDistanceTo = [&](const glm::vec3& point) {
    const glm::vec3 gap = point - glm::clamp(point, packing::toGlm(bounds.min), packing::toGlm(bounds.max));
    return glm::dot(gap, gap);
  };
  std::vector<uint32_t> slots;
  std::vector<float> brightness(lights.size(), INFINITY);
  for (uint32_t slot = 0; slot < lights.size(); ++slot) {
    if (const Light& light = lights[slot]; light.type != LightType::Directional) {
      const auto [center, radius] = sphereAround(light);
      if (squaredDistanceTo(center) > radius * radius) continue;
      brightness[slot] =
          std::ranges::max(light.color) / (1 + squaredDistanceTo(packing::toGlm(light.position)));
    }
    slots.push_back(slot);
  }
  std::ranges::stable_sort(slots, std::greater(), [&](uint32_t slot) { return brightness[slot]; });
  slots.resize(std::min<size_t>(slots.size(), maxLightsPerObject));
  return slots;
}

Result<ForwardPlusLights> binLights(const Camera& camera, std::span<const Light> lights,
                                    const Conventions& conventions) {
  TRY(packing::checkCount(lights.size(), conventions.maxVisibleLights, "additional lights"));
  const auto isDirectional = [](const Light& light) { return light.type == LightType::Directional; };
  if (!std::ranges::is_partitioned(lights, isDirectional)) {
    return fail({}, "Forward+ needs the directional lights in the first slots");
  }
  const std::span<const Light> items = lights.subspan(std::ranges::count_if(lights, isDirectional));
  const uint32_t maskWords = std::max<uint32_t>(1, (items.size() + 31) / 32);
  const uint32_t tileWords = conventions.maxVisibleLights > 32 ? 16384 : 4096;
  uint32_t tileSize = 8;
  const auto tilesOver = [&](uint32_t pixels) { return (pixels + tileSize - 1) / tileSize; };
  while (uint64_t{tilesOver(camera.width)} * tilesOver(camera.height) * maskWords > tileWords) tileSize *= 2;
  const glm::uvec2 tiles(tilesOver(camera.width), tilesOver(camera.height));
  const glm::vec2 tileScale = glm::vec2(camera.width, camera.height) / static_cast<float>(tileSize);

  const bool orthographic = camera.orthographicSize > 0;
  const auto warped = [&](float depth) { return orthographic ? depth : std::log2(depth); };
  const uint32_t binLength = 2 + maskWords;
  const uint32_t binCount = binWords / binLength;
  const float binScale = static_cast<float>(binCount) / (warped(camera.farPlane) - warped(camera.nearPlane));
  const float binOffset = -warped(camera.nearPlane) * binScale;
  const auto binAt = [&](float depth) {
    return warped(std::max(depth, camera.nearPlane)) * binScale + binOffset;
  };

  ForwardPlusLights result{
      {{{binScale, binOffset, static_cast<float>(items.size()),
         static_cast<float>(lights.size() - items.size())},
        {tileScale.x, tileScale.y, static_cast<float>(tiles.x), static_cast<float>(maskWords)},
        {static_cast<float>(binCount), static_cast<float>(tiles.x * tiles.y), 0, 0}}},
      std::vector<uint32_t>(binWords),
      std::vector<uint32_t>(tileWords)};
  for (uint32_t bin = 0; bin < binCount; ++bin) std::fill_n(&result.bins[bin * binLength], 2, emptyBinHeader);

  const glm::mat4 toView = packing::worldToLocal(camera.position, camera.forward, camera.up);
  const glm::mat4 projection = packing::toGlm(projectionMatrix(camera, conventions));
  for (uint32_t item = 0; item < items.size(); ++item) {
    const LitSphere sphere = sphereAround(items[item]);
    const glm::vec3 center = toView * glm::vec4(sphere.center, 1);
    if (center.z + sphere.radius < camera.nearPlane) continue;
    const uint32_t bit = 1U << item % 32;
    const auto bins =
        cellsBetween(binAt(center.z - sphere.radius), binAt(center.z + sphere.radius), binCount);
    for (uint32_t bin = bins[0]; bin < bins[1]; ++bin) {
      uint32_t* words = &result.bins[bin * binLength];
      words[0] = std::min(words[0] & 0xFFFF, item) | item << 16;
      words[2 + item / 32] |= bit;
    }
    const auto tilesAlong = [&](int axis) {
      const Float2 span = sideways(center[axis], center.z, sphere.radius, orthographic);
      const auto tileAt = [&](float place) {
        return (place * projection[axis][axis] + 1) / 2 * tileScale[axis];
      };
      return cellsBetween(tileAt(span[0]), tileAt(span[1]), tiles[axis]);
    };
    const auto columns = tilesAlong(0);
    const auto rows = tilesAlong(1);
    for (uint32_t row = rows[0]; row < rows[1]; ++row) {
      for (uint32_t column = columns[0]; column < columns[1]; ++column) {
        result.tiles[(row * tiles.x + column) * maskWords + item / 32] |= bit;
      }
    }
  }
  return result;
}

}  // namespace shadetrim
