#include "base/text.h"
#include "tests/support/library_probe.h"

namespace shadetrim::test {
namespace {

std::string graphOf(const std::string& options, const std::string& outputs = "") {
  return "<graph format='1' " + options + "><output " + outputs + "/></graph>";
}

Matrix4 translation(float x, float y, float z) {
  return {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1};
}

/// The probe's square, at z = 0.5, exactly fills it. So does it for the light, which shines from the camera.
Probe frontView(uint32_t size, const Object& object = {}, const Conventions& conventions = {}) {
  const CameraBuffer camera = packCamera({.position = {0, 0, -5},
                                          .orthographicSize = 1,
                                          .nearPlane = 1,
                                          .farPlane = 11,
                                          .width = size,
                                          .height = size},
                                         conventions);
  const ShadowSlice slice{.worldToClip = camera.viewProjection};
  LightingBuffer lighting = packLighting({}, {});
  lighting.planarShadowPlane = {0, 0, -1, -2};
  Probe probe{.width = size, .height = size};
  probe.inputs.setBuffer("UnityPerCamera", camera);
  probe.inputs.setBuffer("UnityLighting", lighting);
  probe.inputs.setBuffer("ShadowCasterSlices", must(packShadowCaster({}, std::span(&slice, 1), {})));
  probe.inputs.setBuffer("UnityPerDraw", packDraw(object));
  return probe;
}

Float4 topLeftOf(const std::string& value, const Probe& probe) {
  return compileGraph(graphOf("surface='unlit'", "base_color='" + value + "'"), "ForwardLit", "")
      .draw(probe)
      .at(0, 0);
}

TEST(Conventions, XIsRightYIsUpAndUvsStartAtTheBottomLeft) {
  EXPECT_THAT(topLeftOf("@world_position", frontView(2)), isNear({-0.5, 0.5, 0.5}));
  EXPECT_THAT(topLeftOf("@view_position", frontView(2)), isNear({-0.5, 0.5, -5.5}));
  EXPECT_THAT(topLeftOf("@uv0", frontView(2)), isNear({0.25, 0.75}));
  EXPECT_THAT(topLeftOf("@screen_position", frontView(2)), isNear({0.25, 0.75}));
  EXPECT_THAT(topLeftOf("@raw_screen_position", frontView(2)), isNear({0.25, 0.75, 0.55}));
}

TEST(Conventions, AMirroredObjectKeepsItsBitangent) {
  const Probe mirrored = frontView(2, {.objectToWorld = {-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}});
  const Float4 plain = topLeftOf("@world_bitangent", frontView(2));
  EXPECT_EQ(std::abs(plain[1]), 1);
  EXPECT_THAT(topLeftOf("@world_bitangent", mirrored), isNear({0, plain[1], 0}));
  EXPECT_THAT(topLeftOf("@object_position", mirrored), isNear({0.5, 0.5, 0.5}));
}

TEST(Conventions, DepthIsReversedUnlessAskedOtherwise) {
  const std::string graph = graphOf("surface='unlit'");
  EXPECT_NEAR(compileGraph(graph, "DepthOnly", "").draw(frontView(1)).depth.at(0, 0)[0], 0.55, 1e-6);
  EXPECT_NEAR(compileGraph(graph, "DepthOnly", "", ordinaryZ())
                  .draw(frontView(1, {}, {.reversedZ = false}))
                  .depth.at(0, 0)[0],
              0.45, 1e-6);
}

TEST(Conventions, PerspectiveDepthAndFogAgreeInBothConventions) {
  const Camera camera{.position = {1, 2, 3},
                      .forward = {1, 0, 0},
                      .fieldOfView = 90,
                      .nearPlane = 1,
                      .farPlane = 101,
                      .width = 2};
  for (const bool reversed : {true, false}) {
    gpu::Inputs inputs;
    inputs.setBuffer("UnityPerCamera", packCamera(camera, {.reversedZ = reversed}));
    inputs.setBuffer("UnityLighting", packLighting({}, {.fog = {.start = 0, .end = 101}}));
    const LibraryVariant compiled = compileBody(R"(
      float4 position = TransformWorldToHClip(float3(11, 7, -1));
      return float4(position.xy / position.w, LinearEyeDepth(position.z / position.w, _ZBufferParams), ComputeFogFactor(position.z));)",
                                                "FOG_LINEAR", reversed ? CodeOptions{} : ordinaryZ());
    // Looking along +x, -z is to the right. The point is 9 of the 100 units from the near plane to the far.
    EXPECT_THAT(compiled.draw({.inputs = inputs}).at(), isNear({0.2, 0.5, 10, 0.91}));
  }
}

struct MeshPass {
  const char* surface;
  const char* pass;
};

void PrintTo(const MeshPass& mesh, std::ostream* out) {
  *out << mesh.surface << '_' << mesh.pass;
}

class EveryMeshPass : public testing::TestWithParam<MeshPass> {
 protected:
  static std::string coverage(const std::string& keywords, const Probe& probe) {
    const std::string options =
        std::string("surface='") + GetParam().surface + "' planar_shadow='true' lod_crossfade='true'";
    return coverageOf(compileGraph(graphOf(options), GetParam().pass, keywords).draw(probe));
  }
};

TEST_P(EveryMeshPass, SkinsEachInstanceAndFadesItsLevel) {
  Probe probe = frontView(4, {.objectToWorld = translation(9, 9, 9), .lodFade = -0.25});
  // The bones shrink the square to a quarter of the picture, at the top left. The second instance is below
  // right.
  gpu::MeshData square = gpu::fullScreenQuad();
  const size_t vertices = square.attributes[gpu::attribute::position].size();
  square.attributes[gpu::attribute::blendWeights].assign(vertices, {0.5, 0, 0.5, 0});
  square.attributes[gpu::attribute::blendIndices].assign(vertices, {2, 0, 1, 0});
  probe.mesh = must(gpu::makeMesh(device(), square));
  const std::vector<Matrix4> bones = {
      translation(9, 9, 9), identityMatrix, {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, 1, 0, 1}};
  probe.inputs.setArray<Float4>("UnityBones", must(packBones(bones)));
  probe.inputs.setArray<Float4>("UnityInstances",
                                must(packInstances({{identityMatrix, translation(1, -1, 0)}})));
  probe.instances = 2;
  EXPECT_EQ(coverage("_SKINNING INSTANCING_ON LOD_FADE_CROSSFADE", probe), ".#.. ##.. ...# ..##");
}

INSTANTIATE_TEST_SUITE_P(Passes, EveryMeshPass,
                         testing::Values(MeshPass{"lit", "ForwardLit"}, MeshPass{"lit", "ShadowCaster"},
                                         MeshPass{"lit", "DepthOnly"}, MeshPass{"lit", "DepthNormals"},
                                         MeshPass{"lit", "PlanarShadow"}, MeshPass{"lit", "Universal2D"},
                                         MeshPass{"simple_lit", "ForwardLit"},
                                         MeshPass{"unlit", "ForwardLit"},
                                         MeshPass{"sprite_lit", "Universal2D"},
                                         MeshPass{"sprite_lit", "NormalsRendering"},
                                         MeshPass{"sprite_unlit", "Universal2D"}));

TEST(LodFade, TwoLevelsShareEveryPixelOnce) {
  const LibraryVariant level =
      compileGraph(graphOf("surface='unlit' lod_crossfade='true'"), "DepthOnly", "LOD_FADE_CROSSFADE");
  std::vector<bool> fadingIn = level.draw(frontView(4, {.lodFade = 0.7})).drawn;
  EXPECT_EQ(std::count(fadingIn.begin(), fadingIn.end(), true), 11);
  fadingIn.flip();
  EXPECT_EQ(level.draw(frontView(4, {.lodFade = -0.7})).drawn, fadingIn);
}

TEST(ShadowCaster, OneDrawFillsEachSliceAndNothingAroundIt) {
  // The square overhangs both slices, which see it at different depths.
  const std::vector<ShadowSlice> slices = {
      {.worldToClip = {3, 0, 0, 0, 0, 3, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}, .x = 0, .y = 2, .size = 2},
      {.worldToClip = {9, 0, 0, 0, 0, 9, 0, 0, 0, 0, 1, 0, 0, 0, 0, 2}, .x = 3, .y = 1, .size = 1}};
  Probe probe = frontView(4);
  probe.instances = 2;
  probe.inputs.setBuffer("ShadowCasterSlices", must(packShadowCaster({}, slices, {.width = 4, .height = 4})));
  const ProbeResult drawn =
      compileGraph(graphOf("surface='lit'"), "ShadowCaster", "_SHADOW_SLICES_INSTANCED").draw(probe);
  EXPECT_EQ(coverageOf(drawn), "##.. ##.. ...# ....");
  EXPECT_EQ(drawn.depth.at(0, 0)[0], 0.5);
  EXPECT_EQ(drawn.depth.at(3, 2)[0], 0.25);
}

TEST(ShadowCaster, ACasterBeforeTheNearPlaneIsFlattenedOntoIt) {
  const Object tooNear{.objectToWorld = translation(0, 0, -20)};
  const std::string graph = graphOf("surface='lit'");
  EXPECT_EQ(compileGraph(graph, "ShadowCaster", "").draw(frontView(1, tooNear)).depth.at(0, 0)[0], 1);
  const ProbeResult ordinary =
      compileGraph(graph, "ShadowCaster", "", ordinaryZ()).draw(frontView(1, tooNear, {.reversedZ = false}));
  EXPECT_EQ(coverageOf(ordinary), "#");
  EXPECT_EQ(ordinary.depth.at(0, 0)[0], 0);
}

TEST(ShadowCaster, AClippedSurfaceCastsItsCutOutShape) {
  const std::string graph =
      graphOf("surface='lit' alpha_clip='true'", "alpha='@uv0.y' alpha_clip_threshold='0.5'");
  EXPECT_EQ(coverageOf(compileGraph(graph, "ShadowCaster", "").draw(frontView(2))), "## ..");
}

TEST(PlanarShadow, FallsAlongTheLightOntoThePlaneAndOnlyFromAboveIt) {
  const LibraryVariant planar =
      compileGraph(graphOf("surface='lit' planar_shadow='true'"), "PlanarShadow", "");
  const auto drawn = [&](const Float3& forward, float planeHeight) {
    // Seen from above: a level square, 1 wide, at height 1, whose corner is over the origin.
    Probe probe = frontView(4, {.objectToWorld = {0.5, 0, 0, 0, 0, 0, 0.5, 0, 0, 2, 0, 0, -0.5, 0, 0.5, 1}});
    probe.inputs.setBuffer(
        "UnityPerCamera",
        packCamera({.position = {0, 9, 0}, .forward = {0, -1, 0}, .up = {0, 0, 1}, .orthographicSize = 2}));
    probe.inputs.setBuffer("UnityLighting",
                           packLighting({.forward = forward}, {.planarShadowHeight = planeHeight}));
    return planar.draw(probe);
  };
  EXPECT_EQ(coverageOf(drawn({1, -2, -2}, -1)), ".... .... .... ..#.");
  EXPECT_THAT(drawn({1, -2, -2}, -1).at(2, 3), isNear({0, 0, 0, 0.5}));
  EXPECT_EQ(coverageOf(drawn({0, -1, 0}, 2)), ".... .... .... ....");
  EXPECT_EQ(coverageOf(drawn({0, 1, 0}, -1)), ".... .... .... ....");
}

TEST(LitPass, ALightmapIsReadThroughItsScaleAndOffset) {
  Probe probe = frontView(1, {.receivesMainLight = false, .lightmapScaleOffset = {0.5, 0.5, 0.5, 0.25}});
  gpu::MeshData square = gpu::fullScreenQuad();
  square.attributes[gpu::attribute::texcoord0 + 1].assign(square.attributes[gpu::attribute::position].size(),
                                                          {0.5, 1});
  probe.mesh = must(gpu::makeMesh(device(), square));
  probe.inputs.textures["unity_Lightmap"] = quadrantTexture();
  const std::string graph = graphOf("surface='simple_lit'", "base_color='0.5 0.5 0.5'");
  EXPECT_THAT(compileGraph(graph, "ForwardLit", "LIGHTMAP_ON").draw(probe).at(), isNear({0, 0.5, 0, 1}));
}

}  // namespace
}  // namespace shadetrim::test
