#include "shadetrim/light_setup.h"

#include <cmath>
#include <random>

#include "runtime/lighting/packing_math.h"
#include "tests/support/results.h"

namespace shadetrim::test {
namespace {

using packing::toGlm;
using testing::ElementsAre;
using testing::FloatNear;
using testing::Pointwise;

struct RandomViews {
  float between(float low, float high) {
    return low + (high - low) * static_cast<float>(random() % 65536) / 65536;
  }
  Float3 point(float reach) {
    return {between(-reach, reach), between(-reach, reach), between(-reach, reach)};
  }
  Camera camera() {
    return {.position = point(20),
            .forward = point(1),
            .fieldOfView = between(20, 100),
            .orthographicSize = random() % 3 == 0 ? between(2, 10) : 0,
            .farPlane = 100,
            .width = 200 + static_cast<uint32_t>(random() % 2000),
            .height = 200 + static_cast<uint32_t>(random() % 1000)};
  }

  std::mt19937 random{3};
};

glm::vec3 pointInView(const Camera& camera, glm::vec2 uv, float depth) {
  const float halfHeight = camera.orthographicSize > 0
                               ? camera.orthographicSize
                               : depth * std::tan(glm::radians(camera.fieldOfView) / 2);
  const glm::vec2 aside = (uv * 2.F - 1.F) * glm::vec2(camera.width, camera.height) * halfHeight /
                          static_cast<float>(camera.height);
  return glm::inverse(toGlm(viewMatrix(camera))) * glm::vec4(aside, -depth, 1);
}

glm::vec3 projected(const ShadowSlice& slice, const glm::vec3& point) {
  const glm::vec4 clip = toGlm(slice.worldToClip) * glm::vec4(point, 1);
  return clip / clip.w;
}

/// With room for a filter around it.
bool sliceShows(const ShadowSlice& slice, const glm::vec3& point) {
  const glm::vec3 place = projected(slice, point);
  const float limit = 1 - 2 * (shadowMarginTexels - 0.6F) / static_cast<float>(slice.size);
  return std::abs(place.x) <= limit && std::abs(place.y) <= limit && place.z >= 0 && place.z <= 1;
}

TEST(Cascades, SplitsAreUniformLogarithmicOrBetween) {
  EXPECT_THAT(splitCascades(1, 81, 4, 0), Pointwise(FloatNear(1e-4F), {21, 41, 61, 81}));
  EXPECT_THAT(splitCascades(1, 81, 4, 1), Pointwise(FloatNear(1e-4F), {3, 9, 27, 81}));
  EXPECT_THAT(splitCascades(1, 81, 4, 0.5F), Pointwise(FloatNear(1e-4F), {12, 25, 44, 81}));
}

TEST(Cascades, EachHoldsItsPartOfTheViewAndAllThatCanShadowIt) {
  RandomViews views;
  for (int round = 0; round < 200; ++round) {
    const Camera camera = views.camera();
    const Light sun{.forward = views.point(1)};
    const Conventions conventions{.reversedZ = round % 2 == 0};
    const Float3 caster = views.point(300);
    const std::array ends = {5.F, 15.F, 60.F};
    const std::vector<ShadowSlice> cascades =
        fitCascades(camera, sun, ends, 256, {caster, caster}, conventions);
    for (size_t i = 0; i < 8 * ends.size(); ++i) {
      const ShadowSlice& cascade = cascades.at(i / 8);
      const float depth = i & 4 ? ends[i / 8] : i < 8 ? camera.nearPlane : ends[i / 8 - 1];
      const glm::vec3 corner = pointInView(camera, {i & 1, i >> 1 & 1}, depth);
      const auto [x, y, z, radius] = cascade.sphere;
      ASSERT_LE(glm::distance(corner, {x, y, z}), radius * 1.0001F);
      ASSERT_TRUE(sliceShows(cascade, corner));
      const float casterDepth = projected(cascade, toGlm(caster)).z;
      ASSERT_TRUE(conventions.reversedZ ? casterDepth <= 1 : casterDepth >= 0);
    }
  }
}

TEST(Cascades, TexelsStayFixedInTheWorld) {
  RandomViews views;
  Camera camera{.width = 16, .height = 9};
  const Light sun{.forward = {0.3F, -0.8F, 0.5F}};
  const auto texelOfPoint = [&] {
    return glm::vec2(projected(fitCascades(camera, sun, std::array{20.F}, 512, {})[0], {1, 2, 3})) * 256.F;
  };
  const glm::vec2 first = texelOfPoint();
  for (int round = 0; round < 100; ++round) {
    camera.position = views.point(10);
    camera.forward = views.point(1);
    const glm::vec2 moved = texelOfPoint() - first;
    ASSERT_LT(glm::distance(moved, glm::round(moved)), 0.002);
  }
}

TEST(ShadowViews, APointLightsFacesShowEveryDirectionAndASpotItsCone) {
  RandomViews views;
  const Light lamp{.type = LightType::Point, .position = {1, 2, 3}};
  const std::vector<ShadowSlice> faces = fitPunctualShadow(lamp, 64);
  const Light spot{
      .type = LightType::Spot, .position = lamp.position, .forward = {1, -1, 0}, .spotAngle = 120};
  const ShadowSlice cone = fitPunctualShadow(spot, 64).at(0);
  for (int round = 0; round < 1000; ++round) {
    const glm::vec3 way = glm::normalize(toGlm(views.point(1)));
    const glm::vec3 point = toGlm(lamp.position) + way * views.between(0.2F, 9.9F);
    const glm::vec3 size = glm::abs(way);
    const int axis = size.z >= std::max(size.x, size.y) ? 2 : size.y >= size.x ? 1 : 0;
    ASSERT_TRUE(sliceShows(faces.at(2 * axis + (way[axis] < 0)), point));
    ASSERT_TRUE(glm::dot(way, glm::normalize(toGlm(spot.forward))) < 0.5F || sliceShows(cone, point));
  }
}

TEST(ShadowViews, TheStaticGridsCellsTileItsWholeView) {
  RandomViews views;
  const StaticShadowGrid grid =
      fitStaticGrid({.forward = {0.5F, -1, 0.2F}}, {{-9, -9, -9}, {9, 9, 9}}, 3, 64);
  for (int round = 0; round < 200; ++round) {
    const glm::vec3 point = toGlm(views.point(9));
    ASSERT_TRUE(sliceShows({.worldToClip = grid.worldToClip, .size = 192}, point));
    const glm::vec2 texel = (glm::vec2(projected({grid.worldToClip}, point)) + 1.F) * 96.F;
    for (const ShadowSlice& cell : grid.cells)
      ASSERT_LT(
          glm::distance((glm::vec2(projected(cell, point)) + 1.F) * 32.F + glm::vec2(cell.x, cell.y), texel),
          0.001);
  }
}

TEST(ShadowViews, SlicesOfAnAtlasNeverOverlap) {
  std::vector<std::vector<ShadowSlice>> slices = {
      std::vector(6, ShadowSlice{.size = 32}), {}, {{.size = 64}}};
  ShadowSettings atlas;
  placeInAtlas(slices, atlas);
  slices[0].push_back(slices[2][0]);
  for (const ShadowSlice& a : slices[0]) {
    EXPECT_TRUE(a.x + a.size <= atlas.width && a.y + a.size <= atlas.height);
    const auto overlaps = [&](const ShadowSlice& b) {
      return a.x < b.x + b.size && b.x < a.x + a.size && a.y < b.y + b.size && b.y < a.y + a.size;
    };
    EXPECT_EQ(std::ranges::count_if(slices[0], overlaps), 1);
  }
}

TEST(LightCulling, AnObjectGetsTheBrightestLightsThatReachIt) {
  const Light lights[] = {{.type = LightType::Point, .position = {5, 0, 0}},
                          {.type = LightType::Point, .position = {20, 0, 0}},
                          {.type = LightType::Point, .position = {2, 0, 0}},
                          {.type = LightType::Spot, .position = {3, 0, 0}, .forward = {1, 0, 0}},
                          {}};
  EXPECT_THAT(chooseObjectLights(lights, {{-1, -1, -1}, {1, 1, 1}}), ElementsAre(4, 2, 0));
}

TEST(LightCulling, TilesAndBinsMissNoLightAndLeaveOutMost) {
  RandomViews views;
  size_t reached = 0;
  size_t inTile = 0;
  size_t inBoth = 0;
  for (int round = 0; round < 20; ++round) {
    const Camera camera = views.camera();
    std::vector<Light> lights(256);
    for (Light& light : lights) {
      const glm::vec3 place = pointInView(camera, {views.between(-0.2F, 1.2F), views.between(-0.2F, 1.2F)},
                                          views.between(-2, 30));
      light = {
          .type = LightType::Point, .position = {place.x, place.y, place.z}, .range = views.between(0.5F, 3)};
    }
    const auto [params, bins, tiles] = must(binLights(camera, lights));
    const auto words = static_cast<size_t>(params[1][3]);
    for (int sample = 0; sample < 200; ++sample) {
      // As docs/engine.md tells a shader to.
      const glm::vec2 uv(views.between(0, 1), views.between(0, 1));
      const float depth = views.between(camera.nearPlane, 30);
      const glm::vec3 point = pointInView(camera, uv, depth);
      const auto tile = static_cast<size_t>(std::floor(uv.y * params[1][1]) * params[1][2] +
                                            std::floor(uv.x * params[1][0]));
      const auto bin = static_cast<size_t>(
          (camera.orthographicSize > 0 ? depth : std::log2(depth)) * params[0][0] + params[0][1]);
      const uint32_t header = bins.at(bin * (2 + words));
      for (uint32_t item = 0; item < lights.size(); ++item) {
        const bool ofTile = tiles.at(tile * words + item / 32) >> item % 32 & 1;
        const bool ofBin = (bins.at(bin * (2 + words) + 2 + item / 32) >> item % 32 & 1) &&
                           item >= (header & 0xFFFF) && item <= header >> 16;
        const bool reaches = glm::distance(point, toGlm(lights[item].position)) < lights[item].range;
        ASSERT_TRUE(!reaches || (ofTile && ofBin));
        reached += reaches;
        inTile += ofTile;
        inBoth += ofTile && ofBin;
      }
    }
  }
  EXPECT_GT(reached, 1000);
  EXPECT_LT(inTile, 20 * 200 * 256 / 4);
  EXPECT_LT(inBoth, inTile / 3);
  EXPECT_LT(inBoth, 4 * reached);
}

}  // namespace
}  // namespace shadetrim::test
