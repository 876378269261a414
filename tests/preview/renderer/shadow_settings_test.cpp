#include <algorithm>
#include <cmath>
#include <numbers>

#include "runtime/lighting/packing_math.h"
#include "tests/preview/renderer/render_fixture.h"

namespace shadetrim::test {
namespace {

constexpr const char* threeCasters = R"(
  <camera position='0 4 -6' look_at='0 0 0'/><object shape='plane' scale='20' cast='off'/>
  <object shape='box' position='-2 0.6 -1' rotation='0 25 0' scale='1.2'/>
  <object shape='sphere' position='0.5 0.7 -2' scale='1.4'/><object shape='torus' position='2 1 1' scale='2'/>)";

/// One unit is 24 pixels, and the sun stands 45 degrees high in -x.
constexpr const char* seenFromAbove = R"(
  <camera position='0 5 0' rotation='90 0 0' orthographic_size='2'/><light direction='1 -1 0'/>
  <object shape='plane' scale='10' cast='off'/>)";

TEST(ShadowSettings, OneDrawEqualsADrawForEachCascadeOrFace) {
  SceneRig rig;
  for (const char* light :
       {"direction='1 -1 0.2'", "type='point' position='0 2 -0.5' intensity='8' shadows='true'"}) {
    Scene scene = rig.read(
        fmt::format("<shadows cascades='4' distance='20' filter='hard'/><light {}/>{}", light, threeCasters));
    const Image together = rig.draw(scene);
    EXPECT_EQ(rig.last.shadowDraws, 3);
    scene.shadows.oneDraw = false;
    const Image apart = rig.draw(scene);
    EXPECT_GE(rig.last.shadowDraws, 6);
    // The rasterizer may round a vertex the other way once it is squeezed into its square.
    EXPECT_LE(pixelsThatDiffer(together, apart, 0.002F), 3) << light;
    EXPECT_GT(pixelsBelow(rig.shadowsOf(scene), 0.1F), 200);
  }
}

TEST(ShadowSettings, CachedEqualsRedrawnWithFewerDrawsWhateverChanges) {
  SceneRig rig;
  Scene scene =
      rig.read(fmt::format("<shadows cascades='2' distance='20' filter='hard'/><light direction='1 -1 0.2'/>"
                           "<light type='spot' position='0 6 0' angle='80' intensity='9' shadows='true'/>{}",
                           threeCasters));
  scene.objects[1].isStatic = scene.objects[2].isStatic = true;
  const auto expectDraws = [&](uint32_t draws, const char* after) {
    const Image cached = rig.draw(scene);
    EXPECT_EQ(rig.last.shadowDraws, draws) << after;
    Scene redrawn = scene;
    redrawn.shadows.cache = false;
    EXPECT_EQ(pixelsThatDiffer(cached, rig.draw(redrawn), 0), 0) << after;
    EXPECT_EQ(rig.last.shadowDraws, 6);
  };
  expectDraws(6, "the first frame");
  scene.objects[3].position[0] -= 0.5F;
  expectDraws(2, "a dynamic caster moved");
  scene.objects[1].position[0] += 0.5F;
  expectDraws(6, "a static caster moved");
  scene.lights[1].light.position[0] += 0.5F;
  expectDraws(4, "the spot light moved");
  scene.camera.position[0] += 0.5F;
  expectDraws(4, "the cascades moved");
}

TEST(ShadowSettings, ObjectsCastAndReceiveAsTheyAreTold) {
  SceneRig rig;
  // The shadow of this square, which faces away from the sun, is one unit each way.
  Scene scene =
      rig.read(fmt::format("{}<object shape='quad' position='-1 1 0' rotation='0 -90 0'/>", seenFromAbove));
  const auto shadowArea = [&](ShadowCasting casting) {
    scene.objects[1].casting = casting;
    return static_cast<double>(pixelsBelow(rig.draw(scene), 0.35F)) / (24 * 24);
  };
  EXPECT_EQ(shadowArea(ShadowCasting::On), 0);
  EXPECT_NEAR(shadowArea(ShadowCasting::TwoSided), 1, 0.1);
  scene.objects[1].rotation[1] = 90;
  EXPECT_NEAR(shadowArea(ShadowCasting::On), 1, 0.1);
  EXPECT_EQ(shadowArea(ShadowCasting::Off), 0);
  const uint32_t drawsWhenSeen = rig.last.draws;
  EXPECT_NEAR(shadowArea(ShadowCasting::ShadowsOnly), 1, 0.1);
  EXPECT_EQ(rig.last.draws - rig.last.shadowDraws, drawsWhenSeen - 1);

  scene.lights[0].shadows = false;
  EXPECT_EQ(shadowArea(ShadowCasting::On), 0);
  scene.lights[0].shadows = true;
  scene.objects[0].receivesShadows = false;
  EXPECT_EQ(shadowArea(ShadowCasting::On), 0);
}

TEST(ShadowSettings, EachLightCastsOrNotByItself) {
  SceneRig rig;
  // The red sun's shadow falls to the right, and the blue lamp's to the left.
  Scene scene = rig.read(
      "<camera position='0 9 0' rotation='90 0 0' orthographic_size='3'/><object shape='plane' scale='20'/>"
      "<object position='0 2 0'/><light direction='1 -1 0' color='1 0 0'/>"
      "<light type='point' position='2 4 0' color='0 0 1' intensity='30' range='30' shadows='true'/>");
  for (const bool sunCasts : {true, false}) {
    scene.lights[0].shadows = sunCasts;
    scene.lights[1].shadows = !sunCasts;
    const Image picture = rig.draw(scene);
    EXPECT_EQ(picture.at(96, 48)[0] < 0.1F, sunCasts);
    EXPECT_EQ(picture.at(32, 48)[2] < 0.1F, !sunCasts);
  }
}

TEST(ShadowSettings, NormalBiasShrinksAShadowAndDepthBiasLetsLightUnder) {
  SceneRig rig;
  // From above: a ball in the air at the right, and a thin plate near the floor at the left.
  Scene scene = rig.read(
      "<camera position='0 5 0' rotation='90 0 0' orthographic_size='1.5'/>"
      "<shadows resolution='512' distance='8' filter='hard'/><light depth_bias='0' normal_bias='0'/>"
      "<object shape='plane' scale='20' cast='off'/><object position='1 2 0' cast='shadows_only'/>"
      "<object shape='plane' position='-1 0.08 0' cast='shadows_only'/>");
  constexpr float pixelsInAUnit = 32;
  const float texel = 2 * std::hypot(3.95F, 2.5F) / (512 - 2 * shadowMarginTexels);
  const auto shadowArea = [&] {
    return static_cast<float>(pixelsBelow(rig.draw(scene), 0.5F)) / pixelsInAUnit / pixelsInAUnit;
  };
  const auto disc = [](float radius) { return std::numbers::pi_v<float> * radius * radius; };
  Light& sun = scene.lights[0].light;
  EXPECT_NEAR(shadowArea(), 1 + disc(0.5F), 0.05);
  sun.depthBias = 0.06F / texel;
  EXPECT_NEAR(shadowArea(), 1 + disc(0.5F), 0.05);
  sun.depthBias = 0.1F / texel;
  EXPECT_NEAR(shadowArea(), disc(0.5F), 0.03);
  sun.depthBias = 0;
  sun.normalBias = 0.15F / texel;
  // It acts less where a surface faces the light: the radius is the greatest (0.35 + 0.15 sin a) cos a.
  EXPECT_NEAR(shadowArea(), 1 + disc(0.377F), 0.03);
}

TEST(ShadowSettings, EdgesWidenWithTheFilterWithLowResolutionAndWithBlur) {
  SceneRig rig;
  Scene scene =
      rig.read(fmt::format("<shadows resolution='128' distance='8' filter='hard'/>{}"
                           "<object position='-2 2 0' scale='2' cast='shadows_only'/>",
                           seenFromAbove));
  const auto edgePixels = [&] {
    const Image shadows = rig.shadowsOf(scene);
    return pixelsBelow(shadows, 0.95F) - pixelsBelow(shadows, 0.05F);
  };
  size_t narrower = 0;
  for (const ShadowFilter filter :
       {ShadowFilter::Hard, ShadowFilter::Low, ShadowFilter::Medium, ShadowFilter::High}) {
    scene.shadows.filter = filter;
    EXPECT_GT(edgePixels(), narrower);
    narrower = edgePixels();
  }
  scene.shadows = {.resolution = 1024, .distance = 8, .filter = ShadowFilter::Hard, .screenSpace = true};
  const size_t sharp = edgePixels();
  EXPECT_LT(8 * sharp, narrower);
  scene.shadows.blur = 4;
  EXPECT_GT(edgePixels(), 8 * sharp);
}

TEST(ShadowSettings, AFilterChosenAtRunTimeEqualsOneFixedByItsKeyword) {
  SceneRig rig;
  Scene scene = rig.read(
      fmt::format("<shadows resolution='128'/>{}<object position='-2 2 0' scale='2'/>", seenFromAbove));
  for (const ShadowFilter filter : {ShadowFilter::Low, ShadowFilter::Medium, ShadowFilter::High}) {
    scene.shadows.filter = filter;
    scene.materials[0].keywords = {};
    const Image fixed = rig.draw(scene);
    scene.materials[0].keywords = {"_SHADOWS_SOFT"};
    EXPECT_EQ(pixelsThatDiffer(fixed, rig.draw(scene), 0.001F), 0);
    EXPECT_THAT(rig.last.variants.at(0).variant->keywords,
                testing::ElementsAre("_MAIN_LIGHT_SHADOWS", "_SHADOWS_SOFT"));
  }
  EXPECT_THAT(rig.warnings, testing::IsEmpty());
}

TEST(ShadowSettings, BlurStaysOnItsSurface) {
  SceneRig rig;
  // A lit tile floats over the middle of a shadow.
  const Scene scene =
      rig.read(fmt::format("<shadows screen_space='true' blur='4' filter='hard'/>{}<object shape='plane' "
                           "position='0 2 0' cast='off'/>"
                           "<object shape='plane' position='-1 1 0' scale='3' cast='shadows_only'/>",
                           seenFromAbove));
  const Image shadows = rig.shadowsOf(scene);
  EXPECT_NEAR(shadows.at(64 + 11, 48)[0], 1, 0.01);
  EXPECT_NEAR(shadows.at(64 + 12, 48)[0], 0, 0.01);
}

TEST(ShadowSettings, ShadowsFadeOverTheLastPartOfTheDistance) {
  SceneRig rig;
  const Scene scene = rig.read(R"(
    <camera position='0 3 0' rotation='30 0 0'/><shadows distance='10' fade='0.4' filter='hard'/>
    <light direction='0 -1 0' shadow_strength='0.8'/><object shape='plane' scale='100' cast='off'/>
    <object shape='plane' position='0 8 0' scale='100' cast='shadows_only'/>)");
  const Image shadows = rig.shadowsOf(scene);
  for (uint32_t y = 0; y < shadows.height; ++y) {
    const float away = traceRay(rayThrough(scene.camera, 64, y), {scene.objects.data(), 1}).distance;
    const float faded = std::clamp((away * away - 36) / (100 - 36), 0.F, 1.F);
    EXPECT_NEAR(shadows.at(64, y)[0], 0.2 + 0.8 * faded, 0.01) << away;
  }
}

TEST(ShadowSettings, TheDebugViewColoursEachCascade) {
  SceneRig rig;
  const Scene scene = rig.read(R"(
    <camera position='0 1 0' rotation='12 0 0' fov='24'/><debug view='cascades'/><light direction='0 -1 0'/>
    <shadows distance='32' cascades='4' splits='0.125 0.25 0.5' filter='hard'/>
    <object shape='plane' scale='200' cast='off'/>)");
  const Image picture = rig.draw(scene);
  std::string seen;
  for (uint32_t y = 0; y < picture.height; ++y) {
    const float depth = traceRay(rayThrough(scene.camera, 64, y), scene.objects).position.z;
    const auto [red, green, blue, alpha] = picture.at(64, y);
    const char color = blue > 0.6F ? 'b' : green < 0.6F ? 'r' : red > 0.6F ? 'y' : 'g';
    // A sphere reaches a little past its split.
    for (const float split : {4.F, 8.F, 16.F, 32.F}) {
      if (depth > 0.7F * split && depth < 0.97F * split && !seen.ends_with(color)) seen += color;
    }
  }
  EXPECT_EQ(seen, "rygb");
}

/// With the camera looking along the light, a mesh covers just the pixels that its shadow does.
Image expectShadowIsSilhouette(SceneRig& rig, const std::string& object, float time) {
  Scene scene = rig.read(
      "<camera position='0 1 -6' orthographic_size='1.3'/><light direction='0 0 1'/>"
      "<shadows resolution='2048' distance='12' filter='hard'/>"
      "<object shape='quad' position='0 0 3' scale='10' cast='off'/>" +
      object);
  scene.time = time;
  scene.objects[1].casting = ShadowCasting::ShadowsOnly;
  const Image shadow = rig.draw(scene);
  scene.objects[1].casting = ShadowCasting::Off;
  scene.objects.erase(scene.objects.begin());
  const Image seen = rig.draw(scene);
  size_t covered = 0;
  size_t wrong = 0;
  for (size_t i = 0; i < seen.pixels.size(); ++i) {
    const bool covers = seen.pixels[i][3] > 0.5F;
    covered += covers;
    wrong += covers != (shadow.pixels[i][0] < 0.5F);
  }
  EXPECT_GT(covered, 800);
  EXPECT_LT(wrong, covered / 20);
  return shadow;
}

TEST(ShadowSettings, ASkinnedCasterCastsItsPose) {
  SceneRig rig;
  const std::string arm =
      fmt::format("<object mesh='{}' animation='bend'/>", sourcePath("samples/scenes/models/arm.gltf"));
  const Image straight = expectShadowIsSilhouette(rig, arm, 0);
  const Image bent = expectShadowIsSilhouette(rig, arm, 1);
  // The forearm turns toward glTF's +x, which is our -x.
  EXPECT_LT(straight.at(64, 20)[0], 0.1);
  EXPECT_GT(straight.at(36, 48)[0], 0.9);
  EXPECT_GT(bent.at(64, 20)[0], 0.9);
  EXPECT_LT(bent.at(36, 48)[0], 0.1);
}

TEST(ShadowSettings, TheFoxCastsItsPose) {
  SKIP_WITHOUT_CORPUS();
  SceneRig rig;
  const std::string fox = fmt::format("<object mesh='{}' animation='Run' scale='0.02' rotation='0 90 0'/>",
                                      corpusPath("gltf/Fox.glb"));
  EXPECT_GT(
      pixelsThatDiffer(expectShadowIsSilhouette(rig, fox, 0), expectShadowIsSilhouette(rig, fox, 0.5F), 0.5F),
      300);
}

TEST(ShadowSettings, AClippedCasterCastsItsHoles) {
  SceneRig rig(RendererOptions{});
  const Image shadow =
      expectShadowIsSilhouette(rig,
                               fmt::format("<material name='holes' source='{}' _Holes='1'/><object "
                                           "shape='quad' material='holes' position='0 1 0' scale='2'/>",
                                           sourcePath("samples/scenes/materials/lattice.xml")),
                               0);
  const double pixelsInAUnit = 48 / 1.3;
  EXPECT_NEAR(static_cast<double>(pixelsBelow(shadow, 0.5F)) / pixelsInAUnit / pixelsInAUnit,
              4 - M_PI * 0.76 * 0.76, 0.08);
}

TEST(ShadowSettings, ACasterWrittenForUrpGetsADrawForEachCascade) {
  SceneRig rig(RendererOptions{});
  rig.folder.write("old.shader", R"(Shader "Old" { SubShader { Pass { Tags { "LightMode" = "ShadowCaster" }
    HLSLPROGRAM
    #pragma vertex ShadowPassVertex
    #pragma fragment ShadowPassFragment
    #include "Packages/com.unity.render-pipelines.universal/Shaders/LitInput.hlsl"
    #include "Packages/com.unity.render-pipelines.universal/Shaders/ShadowCasterPass.hlsl"
    ENDHLSL } } })");
  Scene scene = rig.read(fmt::format(
      "<shadows cascades='2' distance='9' filter='hard'/><material name='old' source='old.shader'/>{}"
      "<object position='-2 2 0.5' scale='2' cast='shadows_only'/>",
      seenFromAbove));
  const Image ours = rig.draw(scene);
  scene.objects[1].material = 1;
  EXPECT_LE(pixelsThatDiffer(ours, rig.draw(scene), 0.002F), 3);
  EXPECT_EQ(rig.last.shadowDraws, 2);
  EXPECT_GT(pixelsBelow(ours, 0.1F), 2000);
}

}  // namespace
}  // namespace shadetrim::test
