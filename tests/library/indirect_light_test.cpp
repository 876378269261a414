#include "tests/support/library_probe.h"

namespace shadetrim::test {
namespace {

/// Red is the face and green the mip.
gpu::Texture labelledCube() {
  constexpr uint32_t size = 64;
  std::vector<Float4> texels;
  for (uint32_t mip = 0; (size >> mip) > 0; ++mip) {
    for (uint32_t face = 0; face < 6; ++face)
      texels.insert(texels.end(), size_t{size >> mip} * (size >> mip), {1.0f * face, 1.0f * mip, 0, 1});
  }
  return must(gpu::makeTexture(
      device(), {.width = size, .height = size, .shape = TextureShape::Cube, .layers = 6, .mips = 7},
      std::as_bytes(std::span(texels))));
}

gpu::Inputs insideProbe(const ReflectionProbe& probe) {
  gpu::Inputs inputs{.textures = {{"unity_SpecCube0", labelledCube()}}};
  inputs.setBuffer("UnityPerDraw", packDraw({.probe = probe}));
  return inputs;
}

TEST(Lightmap, EncodingsDecodeToLinearLight) {
  const gpu::Inputs inputs{.textures = {{"unity_Lightmap", flatTexture({0.5, 0.25, 1, 0.5})}}};
  const std::string light = "SampleLightmap(uv, half3(0, 1, 0))";
  EXPECT_THAT(evaluate(light, "", inputs), isNear({0.5, 0.25, 1}));
  // 5^2.2 * 0.5^2.2 and 2^2.2
  EXPECT_THAT(evaluate(light, "UNITY_LIGHTMAP_RGBM_ENCODING", inputs),
              isNear({3.7535, 1.8768, 7.5070}, 1e-3f));
  EXPECT_THAT(evaluate(light, "UNITY_LIGHTMAP_DLDR_ENCODING", inputs),
              isNear({2.2974, 1.1487, 4.5948}, 1e-3f));
}

TEST(Lightmap, ADirectionalOneFavoursNormalsTowardItsLight) {
  const gpu::Inputs inputs{.textures = {{"unity_Lightmap", flatTexture({1, 1, 1, 1})},
                                        {"unity_LightmapInd", flatTexture({0.5, 1, 0.5, 0.4})}}};
  // (0.5 + 0.3) / 0.4 and (0.5 - 0.3) / 0.4
  EXPECT_THAT(
      evaluate("float2(SampleLightmap(uv, half3(0, 0.6, 0.8)).r, SampleLightmap(uv, half3(0, -0.6, 0.8)).r)",
               "DIRLIGHTMAP_COMBINED", inputs),
      isNear({2, 0.5}));
}

TEST(LightProbe, AGradientShowsItsThreeColours) {
  gpu::Inputs inputs;
  inputs.setBuffer("UnityPerDraw",
                   packDraw({.ambient = gradientAmbient({0.9, 0, 0}, {0.2, 0, 0}, {0.4, 0, 0})}));
  EXPECT_THAT(
      evaluate("float4(SampleSH(half3(0, 1, 0)).r, SampleSH(half3(0, -1, 0)).r, SampleSH(half3(1, 0, 0)).r,"
               "SampleSH(half3(0.6, 0, -0.8)).r)",
               "", inputs),
      isNear({0.9, 0.4, 0.2, 0.2}));
}

TEST(Reflection, AMirrorShowsTheFaceAlongTheReflectedRay) {
  const LibraryVariant mirror = compileBody(R"(
    InputData input = (InputData)0;
    input.normalWS = float3(0, 1, 0);
    input.viewDirectionWS = uv.x < 0.5 ? float3(0.8, 0.6, 0) : float3(0, 0.6, -0.8);
    return UniversalFragmentPBR(input, 1, 1, 0, 1, 1, 0, 1);)",
                                            "");
  const ProbeResult drawn = mirror.draw({.width = 2, .inputs = insideProbe({})});
  EXPECT_THAT(drawn.at(0), isNear({1, 0}, 1e-3f));  // -x
  EXPECT_THAT(drawn.at(1), isNear({4, 0}, 1e-3f));  // +z
}

TEST(Reflection, RoughnessChoosesTheMip) {
  // 6 * 0.5 * (1.7 - 0.35)
  EXPECT_THAT(evaluate("SampleEnvironment(float3(0, 1, 0), 0, 0.5, uv).g", "", insideProbe({})),
              isNear({4.05}, 0.02f));
}

TEST(Reflection, BoxProjectionLooksFromTheProbeToTheWall) {
  const gpu::Inputs inputs =
      insideProbe({.boxMin = {-4, -1, -4}, .boxMax = {4, 1, 4}, .boxProjection = true});
  const std::string face = "SampleEnvironment(float3(0, 1, 0), float3(0, 0, -3), 0, uv).r";
  EXPECT_THAT(evaluate(face, "", inputs), isNear({2}));                                  // straight up
  EXPECT_THAT(evaluate(face, "_REFLECTION_PROBE_BOX_PROJECTION", inputs), isNear({5}));  // toward (0, 1, -3)
}

TEST(Reflection, TheMoreImportantProbeLeads) {
  gpu::Inputs inputs = insideProbe({});
  inputs.textures["unity_SpecCube1"] = labelledCube();
  const ReflectionProbe room{
      .intensity = 10, .boxMin = {-1, -1, -1}, .boxMax = {1, 1, 1}, .blendDistance = 4, .importance = 2};
  inputs.setBuffer("UnityPerDraw", packDraw({.secondProbe = room}));
  // Face 2: a quarter from the room at intensity 10, and the rest from the first probe.
  EXPECT_THAT(
      evaluate("SampleEnvironment(float3(0, 1, 0), 0, 0, uv).r", "_REFLECTION_PROBE_BLENDING", inputs),
      isNear({6.5}));
}

TEST(Reflection, AForwardPlusProbeBlendsTwoMipsAndLeavesTheRestToTheSky) {
  const gpu::Inputs inputs{.values = {{"_FPParams0", {0, 0, 3, 0}},
                                      {"_FPParams1", {1, 1, 1, 1}},
                                      {"URP_ZBins", {0xFFFF, 0x30003, 8}},
                                      {"urp_Tiles", {8}},
                                      {"urp_ReflProbes_BoxMin", {-1, -1, -1, 0}},
                                      {"urp_ReflProbes_BoxMax", {1, 1, 1, 2}},
                                      {"urp_ReflProbes_MipScaleOffset", {0, 0, 0.25, 0.75, 0, 0, 0.75, 0.75}},
                                      {"_GlossyEnvironmentCubeMap_HDR", {3, 1, 0, 0}}},
                           .textures = {{"urp_ReflProbes_Atlas", quadrantTexture()}}};
  // The probe weighs a half, at mip 6 * 0.05 * 1.665 between red and green. The sky is a white stand-in
  // times 3.
  EXPECT_THAT(evaluate("SampleEnvironment(float3(0, 1, 0), 0, 0.05, uv)", "_FORWARD_PLUS", inputs),
              isNear({1.5f + 0.5f * 0.5005f, 1.5f + 0.5f * 0.4995f, 1.5}));
}

}  // namespace
}  // namespace shadetrim::test
