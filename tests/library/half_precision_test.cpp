#include <cmath>

#include "preview/gpu/lavapipe.h"
#include "tests/support/library_probe.h"

namespace shadetrim::test {
namespace {

// Any test of this program may be the first to open the device.
[[maybe_unused]] const bool lavapipeIsPrepared = [] {
  gpu::prepareLavapipeForHalfArithmetic();
  return true;
}();

const CodeOptions sixteenBits{.halfArithmetic = true};

#define SKIP_WITHOUT_HALF_ARITHMETIC() \
  if (!gpu::infoOf(device()).halfArithmetic) GTEST_SKIP() << "the device has no 16-bit arithmetic"

/// The cosines of the rows run from head-on, through ever more grazing angles, to behind the surface. The
/// light is mirrored, so every pixel is on the peak of its highlight.
LibraryVariant compileSweep(const std::string& function, const std::string& keywords) {
  return compileBody(R"(
    const float cosines[8] = {1, 0.9999, 0.7, 0.1, 1e-3, 1e-5, 0, -1e-3};
    float cosine = cosines[int(uv.y * 8)];
    float sine = sqrt(1 - cosine * cosine);
    InputData input = (InputData)0;
    input.normalWS = float3(0, cosine, sine);
    float3 toEye = reflect(float3(0, -1, 0), input.normalWS);
    input.viewDirectionWS = toEye;
    input.bakedGI = 1;
    float roughness = floor(uv.x * 64) / 63 * 0.1;
    SurfaceData surface = (SurfaceData)0;
    surface.albedo = surface.specular = half3(1, 0.5, 0);
    surface.metallic = surface.occlusion = surface.alpha = surface.clearCoatMask = 1;
    surface.smoothness = surface.clearCoatSmoothness = 1 - sqrt(roughness);
    return )" + function +
                         "(input, surface);",
                     "REAL_IS_HALF _ADDITIONAL_LIGHTS " + keywords, sixteenBits);
}

void expectFiniteSweep(const LibraryVariant& sweep) {
  // A bright sun, and a bright lamp that all but touches the surface.
  const std::vector<Light> lamp = {
      {.type = LightType::Point, .color = {500, 500, 500}, .position = {0, 1e-3, 0}}};
  for (const float intensity : {1.0f, 1000.0f}) {
    gpu::Inputs inputs;
    inputs.setBuffer("UnityLighting",
                     packLighting({.color = {intensity, intensity, intensity}, .forward = {0, -1, 0}}, {}));
    inputs.setArray<Float4>("AdditionalLights", must(packAdditionalLights(lamp)));
    inputs.setBuffer("UnityPerDraw", packDraw({.lights = std::vector<uint32_t>(intensity > 1 ? 2 : 0)}));
    const Image drawn = sweep.draw({.width = 64, .height = 8, .inputs = inputs}).colors[0];
    const auto isBroken = [](const Float4& c) { return !std::isfinite(c[0] + c[1] + c[2] + c[3]); };
    EXPECT_EQ(std::ranges::count_if(drawn.pixels, isBroken), 0) << "at intensity " << intensity;
    EXPECT_GT(drawn.at(0, 7)[0], intensity) << "the head-on highlight is missing";
  }
}

TEST(HalfPrecision, SmoothSurfacesStayFiniteAtEveryAngle) {
  SKIP_WITHOUT_HALF_ARITHMETIC();
  expectFiniteSweep(compileSweep("UniversalFragmentPBR", ""));
  expectFiniteSweep(compileSweep("UniversalFragmentPBR", "_CLEARCOAT _SPECULAR_SETUP"));
  expectFiniteSweep(compileSweep("UniversalFragmentBlinnPhong", "_SPECULAR_COLOR"));
}

TEST(HalfPrecision, TheOptionReallyComputesInSixteenBits) {
  SKIP_WITHOUT_HALF_ARITHMETIC();
  const gpu::Inputs inputs{.values = {{"_Time", {1.0001}}}};
  EXPECT_EQ(evaluate("Pow4(_Time.x)", "REAL_IS_HALF", inputs, sixteenBits)[0], 1);
  EXPECT_NEAR(evaluate("Pow4(_Time.x)", "", inputs, sixteenBits)[0], 1.0004, 1e-6);
}

/// Stripes of shadow, one texel each, in a map that has more texels than a half has values between 0.5 and 1.
gpu::Texture stripedShadowMap(uint32_t width) {
  std::vector<float> depths(width);
  for (uint32_t x = 0; x < width; ++x) depths[x] = x % 5 < 2 ? 0.9f : 0.1f;
  return must(gpu::makeTexture(device(), {.width = width, .format = gpu::Format::Depth},
                               std::as_bytes(std::span(depths))));
}

/// A glossy wall 4,000 units from the origin, where halves are 2 apart, under every kind of light.
gpu::Inputs distantScene() {
  const Camera camera{.position = {4000, 3000, -5}, .orthographicSize = 0.25, .width = 16, .height = 4};
  const ShadowSettings map{.width = 4096, .height = 4096};
  const Camera fromLight{.position = {3950, 3000, -50}, .orthographicSize = 128, .farPlane = 100};
  const ShadowSlice slice{
      .worldToClip = packCamera(fromLight).viewProjection, .size = 4096, .sphere = {4000, 3000, 0, 1.2}};
  const Light sun{.forward = {0.03, 0, 1}, .shadowFilter = ShadowFilter::Medium, .cookie = LightCookie{}};
  const std::vector<Light> lamps = {{.type = LightType::Spot,
                                     .position = {4000.3, 3000, -1},
                                     .spotAngle = 90,
                                     .shadowFilter = ShadowFilter::Low,
                                     .cookie = LightCookie{}}};
  LightingBuffer lighting = packLighting(sun, {.fog = {.start = 0, .end = 20}});
  must(packMainLightShadows(lighting, sun, std::span(&slice, 1), map));

  gpu::Inputs inputs{.textures = {{"_MainLightShadowmapTexture", stripedShadowMap(4096)},
                                  {"_AdditionalLightsShadowmapTexture", stripedShadowMap(4096)},
                                  {"_MainLightCookieTexture", quadrantTexture()},
                                  {"_AdditionalLightsCookieAtlasTexture", quadrantTexture()}}};
  inputs.setBuffer("UnityPerCamera", packCamera(camera));
  inputs.setBuffer("UnityLighting", lighting);
  inputs.setArray<Float4>("AdditionalLights", must(packAdditionalLights(lamps)));
  inputs.setArray<Float4>("LightCookies", must(packLightCookies(lamps)));
  inputs.setArray<Float4>("AdditionalLightShadows", must(packAdditionalShadows(lamps, {{{slice}}}, map)));
  inputs.setBuffer("UnityPerDraw",
                   packDraw({.objectToWorld = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 4000, 3000, 0, 1},
                             .lights = {0},
                             .probe = {.position = {4000, 3000, 0},
                                       .boxMin = {3999, 2999, -1},
                                       .boxMax = {4001, 3001, 1},
                                       .blendDistance = 1.5,
                                       .boxProjection = true}}));
  return inputs;
}

TEST(HalfPrecision, PositionsShadowCoordinatesAndHighlightsKeepThirtyTwoBits) {
  SKIP_WITHOUT_HALF_ARITHMETIC();
  const std::string wall = R"(<graph format="1" surface="lit"><output smoothness="0.8"/></graph>)";
  const std::string keywords =
      "_MAIN_LIGHT_SHADOWS_CASCADE _SHADOWS_SOFT _ADDITIONAL_LIGHTS _ADDITIONAL_LIGHT_SHADOWS _LIGHT_COOKIES "
      "FOG_LINEAR "
      "_REFLECTION_PROBE_BLENDING _REFLECTION_PROBE_BOX_PROJECTION";
  const Probe probe{.width = 16, .height = 4, .inputs = distantScene()};
  const Image full = compileGraph(wall, "ForwardLit", keywords).draw(probe).colors[0];
  const Image half =
      compileGraph(wall, "ForwardLit", keywords + " REAL_IS_HALF", sixteenBits).draw(probe).colors[0];
  EXPECT_NE(half, full);
  for (size_t i = 0; i < full.pixels.size(); ++i) {
    for (size_t channel = 0; channel < 3; ++channel)
      ASSERT_NEAR(half.pixels[i][channel], full.pixels[i][channel], 0.02 * full.pixels[i][channel])
          << "pixel " << i;
  }
}

#undef SKIP_WITHOUT_HALF_ARITHMETIC

}  // namespace
}  // namespace shadetrim::test
