#include "tests/support/library_probe.h"

namespace shadetrim::test {
namespace {

gpu::Inputs withCookieLights(const std::vector<Light>& lights) {
  gpu::Inputs inputs{.textures = {{"_AdditionalLightsCookieAtlasTexture", quadrantTexture()}}};
  inputs.setArray<Float4>("AdditionalLights", must(packAdditionalLights(lights)));
  inputs.setArray<Float4>("LightCookies", must(packLightCookies(lights)));
  inputs.setBuffer("UnityPerDraw", packDraw({.lights = {static_cast<uint32_t>(lights.size() - 1)}}));
  return inputs;
}

Float4 cookieColorAt(const std::string& position, const std::vector<Light>& lights) {
  return evaluate("GetAdditionalLight(0, float3(" + position + "), half4(1, 1, 1, 1)).color",
                  "_LIGHT_COOKIES", withCookieLights(lights));
}

TEST(Cookie, TheMainLightsRepeatsUprightAcrossTheGround) {
  const Light sun{
      .color = {2, 3, 4}, .forward = {0, -1, 0}, .up = {0, 0, 1}, .cookie = LightCookie{.size = {2, 4}}};
  gpu::Inputs inputs{.textures = {{"_MainLightCookieTexture", quadrantTexture()}}};
  inputs.setBuffer("UnityLighting", packLighting(sun, {}));
  const ProbeResult drawn = compileBody(
                                "return float4(GetMainLight(0, float3(uv.x * 4 - 1, 7, uv.y * 4 - 2), "
                                "half4(1, 1, 1, 1)).color, 1);",
                                "_LIGHT_COOKIES")
                                .draw({.width = 4, .height = 2, .inputs = inputs});
  EXPECT_THAT(drawn.at(0, 0), isNear({2, 0, 0}));
  EXPECT_THAT(drawn.at(1, 0), isNear({0, 3, 0}));
  EXPECT_THAT(drawn.at(2, 1), isNear({0, 0, 4}));
}

TEST(Cookie, ASpotLightProjectsItsPictureOverItsCone) {
  const Light spot{.type = LightType::Spot, .position = {0, 0, 1}, .spotAngle = 90, .cookie = LightCookie{}};
  EXPECT_THAT(cookieColorAt("1, 1, 3", {{}, spot}), isNear({0, 1, 0}));
  EXPECT_THAT(cookieColorAt("-2, 2, 5", {{}, spot}), isNear({1, 0, 0}));
}

TEST(Cookie, APointLightWrapsAnOctahedralMap) {
  EXPECT_THAT(cookieColorAt("3, -3, 0", {{.type = LightType::Point, .cookie = LightCookie{}}}),
              isNear({1, 1, 0}));
  EXPECT_THAT(evaluate("OctahedralUV(float3(-1, 1, -2))", "", {}), isNear({0.125, 0.875}));
}

TEST(Cookie, ALightReadsOnlyItsRectangleAndOneWithoutACookieIsWhite) {
  const Light sun{.cookie = LightCookie{.atlasRect = {0.5, 0.5, 0, 0}}};
  EXPECT_THAT(cookieColorAt("5, -3, 0", {sun}), isNear({0, 0, 1}));
  EXPECT_THAT(cookieColorAt("5, -3, 0", {sun, {}}), isNear({1, 1, 1}));
}

TEST(Shadow, BehindTheCasterIsDarkInEitherDepthConvention) {
  const Camera fromLight{.orthographicSize = 1, .nearPlane = 0, .farPlane = 10};
  for (const bool reversed : {true, false}) {
    const ShadowSlice slice{.worldToClip = packCamera(fromLight, {.reversedZ = reversed}).viewProjection};
    LightingBuffer lighting = packLighting({}, {});
    must(packMainLightShadows(lighting, {.shadowStrength = 0.75}, std::span(&slice, 1), {}));
    gpu::Inputs inputs{.textures = {{"_MainLightShadowmapTexture", flatDepth(reversed ? 0.6f : 0.4f)}}};
    inputs.setBuffer("UnityLighting", lighting);
    const ProbeResult drawn =
        compileBody("return MainLightRealtimeShadow(TransformWorldToShadowCoord(float3(0, 0, uv.x * 15)));",
                    "_MAIN_LIGHT_SHADOWS", reversed ? CodeOptions{} : ordinaryZ())
            .draw({.width = 3, .inputs = inputs});
    // The caster is at 4. The last point is beyond the map.
    EXPECT_EQ((std::array{drawn.at(0)[0], drawn.at(1)[0], drawn.at(2)[0]}), (std::array{1.0f, 0.25f, 1.0f}));
  }
}

TEST(Shadow, APointLightsFacesLandInTheirOwnSquares) {
  std::vector<ShadowSlice> faces(6, {.size = 2});
  faces[3].x = 4;
  faces[3].y = 2;
  const std::vector<Light> lights = {{.type = LightType::Spot}, {.type = LightType::Point}};
  const std::vector<std::vector<ShadowSlice>> slices = {{ShadowSlice{}}, faces};
  gpu::Inputs inputs;
  inputs.setArray<Float4>("AdditionalLightShadows",
                          must(packAdditionalShadows(lights, slices, {.width = 8, .height = 4})));
  EXPECT_THAT(evaluate("mul(_AdditionalLightsWorldToShadow[_AdditionalShadowParams[1].w + "
                       "CubeMapFaceID(float3(0, -1, 0))],"
                       "float4(1, -1, 0.3, 1))",
                       "", inputs),
              isNear({0.75, 0.5, 0.3, 1}));
}

TEST(Shadow, UnitySixKeywordsFixTheQualityThatALightWouldChoose) {
  const std::array<float, 16> depths = {1, 0, 0, 1, 0, 0, 1, 0, 1, 1, 0, 0, 0, 1, 0, 0};
  gpu::Inputs inputs{
      .textures = {{"_MainLightShadowmapTexture",
                    must(gpu::makeTexture(device(), {.width = 4, .height = 4, .format = gpu::Format::Depth},
                                          std::as_bytes(std::span(depths))))}}};
  const auto filtered = [&](ShadowFilter filter, const std::string& keyword) {
    LightingBuffer lighting{};
    must(packMainLightShadows(lighting, {.shadowFilter = filter}, {}, {.width = 4, .height = 4}));
    inputs.setBuffer("UnityLighting", lighting);
    return evaluate("MainLightRealtimeShadow(float4(0.4, 0.55, 0.5, 0))", "_MAIN_LIGHT_SHADOWS " + keyword,
                    inputs)[0];
  };
  const std::array chosen = {filtered(ShadowFilter::Low, "_SHADOWS_SOFT"),
                             filtered(ShadowFilter::Medium, "_SHADOWS_SOFT"),
                             filtered(ShadowFilter::High, "_SHADOWS_SOFT")};
  EXPECT_GT(std::min(std::abs(chosen[0] - chosen[1]), std::abs(chosen[1] - chosen[2])), 1e-3);
  EXPECT_NEAR(filtered(ShadowFilter::Hard, "_SHADOWS_SOFT_LOW"), chosen[0], 1e-5);
  EXPECT_NEAR(filtered(ShadowFilter::Hard, "_SHADOWS_SOFT_MEDIUM"), chosen[1], 1e-5);
  EXPECT_NEAR(filtered(ShadowFilter::Hard, "_SHADOWS_SOFT_HIGH"), chosen[2], 1e-5);
}

TEST(Shadow, BeyondTheDistanceTheStaticMapTakesOver) {
  LightingBuffer lighting{};
  must(packMainLightShadows(lighting, {}, {}, {.distance = 10}));
  packStaticShadows(lighting, packCamera({.orthographicSize = 30, .farPlane = 100}).viewProjection);
  gpu::Inputs inputs{.textures = {{"_StaticShadowmapTexture", flatDepth(1)}}};
  inputs.setBuffer("UnityLighting", lighting);
  const ProbeResult drawn = compileBody("return MainLightShadow(0, float3(uv.x * 60 - 10, 0, 1), 1, 0);",
                                        "_MAIN_LIGHT_SHADOWS _STATIC_SHADOW_GRID")
                                .draw({.width = 3, .inputs = inputs});
  // Near the camera, in the static map, and outside it.
  EXPECT_EQ((std::array{drawn.at(0)[0], drawn.at(1)[0], drawn.at(2)[0]}), (std::array{1.0f, 0.0f, 1.0f}));
}

TEST(Shadow, TheScreenSpacePassShadowsThePointThatDepthShows) {
  const Camera camera{.orthographicSize = 1, .nearPlane = 0, .farPlane = 10};
  const ShadowSlice slice{.worldToClip = packCamera({.position = {0, 0.8, 4},
                                                     .forward = {0, -1, 0},
                                                     .orthographicSize = 2,
                                                     .nearPlane = 0,
                                                     .farPlane = 2})
                                             .viewProjection};
  LightingBuffer lighting{};
  must(packMainLightShadows(lighting, {}, std::span(&slice, 1), {}));
  gpu::Inputs inputs{.textures = {{"_CameraDepthTexture", flatDepth(0.6f)},
                                  {"_MainLightShadowmapTexture", flatDepth(0.6f)}}};
  inputs.setBuffer("UnityLighting", lighting);
  inputs.setBuffer("UnityPerCamera", packCamera(camera));
  // A wall at z = 4, under a roof at y = 0.
  const ProbeResult drawn = compileBody("return CollectMainLightShadow(uv);", "_MAIN_LIGHT_SHADOWS")
                                .draw({.height = 2, .inputs = inputs});
  EXPECT_EQ((std::array{drawn.at(0, 0)[0], drawn.at(0, 1)[0]}), (std::array{1.0f, 0.0f}));
}

TEST(Shadow, CasterBiasGrowsWithTheTexelAndTheFilter) {
  const ShadowSlice slice{.texelSize = 0.1f};
  Light light{.shadowFilter = ShadowFilter::Medium, .depthBias = 2, .normalBias = 3};
  EXPECT_THAT(must(packShadowCaster(light, std::span(&slice, 1), {})).bias, isNear({-0.5, -0.75}));
  light.type = LightType::Point;
  EXPECT_THAT(must(packShadowCaster(light, std::span(&slice, 1), {})).bias, isNear({-0.5, 0}));
}

TEST(DebugDisplay, ModesWithoutReferenceVectorsShowWhatTheyName) {
  const LibraryVariant shaded = compileBody(R"(
    InputData input = (InputData)0;
    input.bakedGI = 1;
    input.normalWS = input.viewDirectionWS = float3(0, 1, 0);
    return UniversalFragmentPBR(input, float3(0.95, 0.95, 0.95), 0, 0, 0.5, 1, 0, 1);)",
                                            "DEBUG_DISPLAY _SPECULAR_SETUP _ENVIRONMENTREFLECTIONS_OFF");
  const auto shown = [&](const DebugBuffer& modes) {
    gpu::Inputs inputs{
        .values = {{"_CascadeShadowSplitSphereRadii", {0, 1, 1, 1}}, {"_GlossyEnvironmentColor", {0, 0, 0}}}};
    inputs.setBuffer("DebugDisplay", modes);
    return shaded.draw({.inputs = inputs}).at();
  };
  EXPECT_THAT(shown({}), isNear({0.95, 0.95, 0.95}));
  EXPECT_THAT(shown({.lightingMode = 1}), isNear({0.4, 0.9, 0.4}));
  EXPECT_THAT(shown({.lightingMode = 2}), isNear({0.5, 0.5, 0.5}));
  EXPECT_THAT(shown({.lightingMode = 4}), isNear({0, 0, 0}));
  EXPECT_THAT(shown({.materialValidationMode = 1}), isNear({0, 0, 1}));
  EXPECT_THAT(shown({.color = {0.1, 0.2, 0.3, 0.4}, .materialMode = 1, .sceneOverrideMode = 1}),
              isNear({0.1, 0.2, 0.3, 0.4}));
  EXPECT_THAT(shown({.materialMode = 9, .sceneOverrideMode = 1}), isNear({0, 0, 1}));
  EXPECT_THAT(shown({.materialMode = 77}), isNear({1, 0, 1}));
}

}  // namespace
}  // namespace shadetrim::test
