#include <algorithm>
#include <random>

#include "base/error.h"
#include "base/files.h"
#include "preview/renderer/variant_picking.h"
#include "tests/preview/renderer/render_fixture.h"
#include "tests/support/library_probe.h"

namespace shadetrim::test {
namespace {

constexpr const char* facingQuad =
    "<camera position='0 0 -2' orthographic_size='0.5'/><object shape='quad' material='m'/>";

TEST(NearestKeptKey, CostsNoMoreThanAnyKeptKey) {
  std::mt19937 random(5);
  for (int round = 0; round < 300; ++round) {
    const auto anyKey = [&] { return Key{{random() % 256}}; };
    std::vector<Key> keys(1 + random() % 60);
    std::ranges::generate(keys, anyKey);
    std::vector<uint64_t> costs(8);
    std::ranges::generate(costs, [&] { return 1 + random() % 20; });
    const Key wanted = anyKey();
    const auto costOf = [&](const Key& key) {
      uint64_t sum = 0;
      for (size_t i = 0; i < costs.size(); ++i) sum += key.has(i) != wanted.has(i) ? costs[i] : 0;
      return sum;
    };
    const Key nearest = nearestKeptKey(KeptSet::fromKeys(8, keys), wanted, costs);
    ASSERT_GT(std::ranges::count(keys, nearest), 0);
    ASSERT_EQ(costOf(nearest), costOf(std::ranges::min(keys, {}, costOf)));
  }
}

TEST(SceneMaterials, AnImageIsUprightDecodedAndTinted) {
  SceneRig rig(RendererOptions{});
  Image image(2, 2, {0.2F, 0.2F, 0.2F, 1});
  image.at(0, 0) = {1, 0, 0, 1};
  must(writePng(rig.folder.path("pixel art.png"), image));
  rig.folder.write("pixel art.png.meta", "TextureImporter:\r\n  textureSettings:\r\n    filterMode: 0\r\n");
  const Image picture = rig.draw(rig.read(
      std::string(
          "<material name='m' source='unlit' _BaseMap='pixel art.png' _BaseColor='linear 0.5 1 1'/>") +
      facingQuad));
  EXPECT_THAT(picture.at(60, 44), isNear({0.5F, 0, 0}, 0.003F));
  EXPECT_THAT(picture.at(60, 52), isNear({0.1F, 0.2F, 0.2F}, 0.003F));
  EXPECT_THAT(rig.warnings, testing::IsEmpty());
}

TEST(SceneMaterials, AMissingImageGetsOneWarningAndAStandIn) {
  SceneRig rig(RendererOptions{});
  rig.folder.write(
      "g.xml",
      R"(<graph surface='unlit'><property name='_Map' type='texture2d' default='red' image='gone.png'/>
    <node id='map' type='sample_texture_2d' texture='_Map'/><output base_color='map.rgba.rgb'/></graph>)");
  const Scene scene = rig.read(std::string("<material name='m' source='g.xml'/>") + facingQuad);
  rig.draw(scene);
  EXPECT_THAT(centerOf(rig.draw(scene)), isNear({1, 0, 0}));
  ASSERT_EQ(rig.warnings.size(), 1);
  EXPECT_THAT(rig.warnings[0].message, HasSubstr("gone.png"));
}

TEST(SceneMaterials, AnImageThatLacksItsKeywordGetsAWarning) {
  SceneRig rig(RendererOptions{});
  must(writePng(rig.folder.path("glow.png"), Image(1, 1, {1, 0, 0, 1})));
  Scene scene = rig.read(
      std::string("<material name='m' _EmissionMap='glow.png' _EmissionColor='1' keywords='_EMISSION'/>") +
      facingQuad);
  EXPECT_THAT(centerOf(rig.draw(scene)), isNear({1, 0, 0}));
  EXPECT_THAT(rig.warnings, testing::IsEmpty());
  scene.materials[1].keywords.clear();
  rig.draw(scene);
  EXPECT_THAT(rig.warnings.at(0).message, HasSubstr("does not read _EmissionMap"));
}

TEST(SceneMaterials, AUnityMaterialBringsItsValuesAndKeywords) {
  SceneRig rig(RendererOptions{});
  rig.folder.write("glow.mat", R"(%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!21 &2100000
Material:
  m_Name: glow
  m_Shader: {fileID: 4800000, guid: 933532a4fcc9baf4fa0491de14d08ed7, type: 3}
  m_ValidKeywords:
  - _EMISSION
  m_SavedProperties:
    m_Colors:
    - _EmissionColor: {r: 0.25, g: 0.5, b: 2, a: 1}
)");
  Scene scene = rig.read(std::string("<material name='m' source='glow.mat'/>") + facingQuad);
  EXPECT_THAT(centerOf(rig.draw(scene)), isNear({0.25F, 0.5F, 2}));
  scene.materials[1].keywords = {"-_EMISSION"};
  EXPECT_THAT(centerOf(rig.draw(scene)), isNear({0, 0, 0}));
}

TEST(SceneMaterials, AMirroredObjectKeepsItsFrontAndEffectsComeBeforeExposure) {
  SceneRig rig(RendererOptions{});
  rig.folder.write("swap.hlsl",
                   "#pragma fragment f\n#include \"scene_buffers.hlsl\"\n"
                   "float4 f(float2 uv : TEXCOORD0) : SV_Target { return SampleBlitSource(uv).bgra; }");
  Scene scene = rig.read(std::string("<material name='m' source='unlit' _BaseColor='linear 0.4 0 0'/>"
                                     "<material name='swap' source='swap.hlsl'/><effect material='swap'/>") +
                         facingQuad);
  scene.objects[0].scale[0] = -1;
  scene.objects[0].position[1] = 0.5F + 0.5F / 96;  // its edge halves a row of pixels
  scene.supersampling = 2;
  scene.exposure = 2;
  const Image picture = rig.draw(scene);
  EXPECT_THAT(picture.at(64, 46), isNear({0, 0, 0.8F}, 0.002F));
  EXPECT_THAT(picture.at(64, 47), isNear({0, 0, 0.4F}, 0.002F));
  EXPECT_THAT(picture.at(64, 48), isNear({0, 0, 0}));
}

constexpr const char* litBall = R"(<camera position='0 3 -4' look_at='0 0 0'/><light direction='1 -1 0'/>
  <light type='point' position='1 1 -1' color='0 0 1'/><object shape='plane' scale='20'/><object position='-1 1 0' scale='2'/>)";

TEST(SceneMaterials, ThePlainBuildAndOtherConventionsGiveTheSamePicture) {
  const auto pictureWith = [](const RendererOptions& options) {
    SceneRig rig(options);
    return rig.draw(rig.read(std::string("<shadows cascades='2' filter='hard'/>") + litBall));
  };
  const Image specialized = pictureWith({.choice = {.profile = "all"}});
  EXPECT_GT(specialized.pixels.size() - pixelsBelow(specialized, 0.5F), 5000);
  EXPECT_EQ(pixelsThatDiffer(specialized, pictureWith({.plainBuild = true}), 0.002F), 0);
  const RendererOptions fewerLights{.load = {.defines = {{"MAX_VISIBLE_LIGHTS", "8"}}}};
  EXPECT_EQ(pixelsThatDiffer(specialized, pictureWith(fewerLights), 0.002F), 0);
  // Ordinary Z, 32 lights and a draw for each cascade.
  EXPECT_LE(pixelsThatDiffer(specialized, pictureWith({.choice = {.profile = "mobile"}}), 0.01F), 3);
}

TEST(SceneMaterials, AProfileThatLacksAVariantGetsTheNearestAndAWarning) {
  SceneRig rig({.choice = {.profile = "mobile"}});
  Scene scene =
      rig.read(std::string("<shadows enabled='false'/><lighting additional='forward_plus'/>") + litBall);
  rig.draw(scene);
  EXPECT_THAT(rig.last.variants.at(0).variant->keywords,
              testing::ElementsAre("_ADDITIONAL_LIGHTS", "REAL_IS_HALF"));
  ASSERT_THAT(rig.warnings, testing::Not(testing::IsEmpty()));
  EXPECT_THAT(rig.warnings.back().message, HasSubstr("keeps no variant with _FORWARD_PLUS"));
  scene.materials[0].keywords = {"_LIGHT_COOKIES"};
  EXPECT_THAT(rig.errorOfDrawing(scene), HasSubstr("keeps no variant \"_LIGHT_COOKIES\""));
}

TEST(SceneMaterials, CascadesServeForOneMapAndARuleMayBeForAnotherMaterial) {
  const TemporaryFolder folder;
  SceneRig rig({.choice = {.profile = folder.write(
                               "engine.xml",
                               R"(<profile unnamed='hold'><vary keywords='_WET _ADDITIONAL_LIGHTS'/>
    <limit to='_ _MAIN_LIGHT_SHADOWS_CASCADE'/></profile>)")}});
  const Scene scene = rig.read(std::string("<shadows filter='hard'/>") + litBall);
  SceneRig unlimited(RendererOptions{});
  EXPECT_EQ(pixelsThatDiffer(rig.draw(scene), unlimited.draw(scene), 0.002F), 0);
  EXPECT_THAT(rig.last.variants.at(0).variant->keywords, testing::Contains("_MAIN_LIGHT_SHADOWS_CASCADE"));
  EXPECT_THAT(rig.warnings, testing::IsEmpty());
}

TEST(SceneMaterials, WhatCannotBeDrawnIsAClearError) {
  SceneRig rig(RendererOptions{});
  const std::string arm = sourcePath("samples/scenes/models/arm.gltf");
  const std::pair<std::string, const char*> faults[] = {
      {"<object mesh='gone.glb'/>", "gone.glb is missing"},
      {"<object mesh='matte.xml'/>", "matte.xml is not a .gltf"},
      {"<effect material='matte'/>", "needs a full-screen shader"},
      {"<material name='m' paint='1'/><object material='m'/>", "it has _BaseMap, _BaseColor"},
      {"<object mesh='" + arm + "' animation='wave'/>", "no animation 'wave'; it has bend"},
      {"<material name='m' _BaseColour='1'/><object material='m'/>", "did you mean '_BaseColor'"},
      {"<material name='m' _Metallic='1 0'/><object material='m'/>", "_Metallic takes 1 number"},
      {"<material name='m' keywords='_EMISION'/><object material='m'/>", "did you mean '_EMISSION'"},
      {"<material name='m' keywords='FOG_EXP FOG_EXP2'/><object material='m' position='0 2 0'/>",
       "only one can be on"},
      {"<material name='m' _BaseMap='matte.xml'/><object material='m'/>", "matte.xml"},
      {"<shadows light_resolution='8192'/><light type='point' shadows='true' repeat='9 1 1'/><object/>",
       "65536 texels wide, but"}};
  for (const auto& [elements, cause] : faults)
    EXPECT_THAT(rig.errorOfDrawing(rig.read(elements)), HasSubstr(cause));
}

class SampleScene : public testing::TestWithParam<std::string> {};

TEST_P(SampleScene, DrawsSomethingWithoutAWarningOrAValidationMessage) {
  Sources sources;
  Scene scene = must(readScene(sourcePath("samples/scenes/" + GetParam() + ".xml"), sources));
  scene.camera.width = 96;
  scene.camera.height = 54;
  scene.supersampling = 1;
  scene.softenHighlights = false;
  scene.shadows.resolution = scene.shadows.lightResolution = scene.shadows.gridResolution = 256;
  SceneRig rig(RendererOptions{});
  const Image picture = rig.draw(scene);
  EXPECT_TRUE(gpu::infoOf(device()).validation);
  EXPECT_THAT(rig.warnings, testing::IsEmpty());
  EXPECT_EQ(pixelsThatDiffer(picture, picture, 0), 0) << "NaN or infinity";
  EXPECT_GT(pixelsThatDiffer(picture, Image(96, 54, picture.at(0, 0)), 0.1F), 100);
}

std::vector<std::string> sampleSceneNames() {
  std::vector<std::string> names;
  Sources sources;
  for (const std::string& file : must(listFiles(sourcePath("samples/scenes")))) {
    if (isSceneFile(file, sources)) names.push_back(stemOf(file));
  }
  return names;
}

INSTANTIATE_TEST_SUITE_P(All, SampleScene, testing::ValuesIn(sampleSceneNames()),
                         [](const auto& sample) { return sample.param; });

}  // namespace
}  // namespace shadetrim::test
