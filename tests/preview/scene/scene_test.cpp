#include "preview/scene/scene.h"

#include "base/error.h"
#include "base/files.h"
#include "preview/assets/shapes.h"
#include "tests/support/library_probe.h"

namespace shadetrim::test {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::Pointwise;

Result<Scene> sceneFromText(const std::string& text) {
  Sources sources;
  sources.provide("s.xml", text);
  return readScene("s.xml", sources);
}

TEST(SceneFile, Format1OpensWhole) {
  Sources sources;
  const Scene scene = must(readScene(sourcePath("tests/data/format1/scene.xml"), sources));
  EXPECT_EQ(std::tie(scene.time, scene.supersampling, scene.exposure, scene.softenHighlights),
            std::tuple(1.5F, 3U, 2.F, true));
  const Camera& camera = scene.camera;
  EXPECT_EQ(std::tie(camera.width, camera.height, camera.position, camera.forward),
            std::tuple(320U, 200U, Float3{1, 2, -3}, Float3{0, 0, 3}));
  EXPECT_EQ(std::tie(camera.fieldOfView, camera.orthographicSize, camera.nearPlane, camera.farPlane),
            std::tuple(50.F, 4.F, 0.5F, 90.F));
  EXPECT_EQ(scene.sky, (Sky{{0.1F, 0.2F, 0.3F}, {1, 1, 1}, {0, 0, 0}, 2}));
  EXPECT_EQ(scene.background, (Float3{0.25F, 0.25F, 0.25F}));
  EXPECT_EQ(std::tie(scene.fogMode, scene.fog.color, scene.fog.density, scene.fog.start, scene.fog.end),
            std::tuple(FogMode::ExponentialSquared, Float3{1, 0, 0}, 0.05F, 3.F, 40.F));

  const SceneShadows& shadows = scene.shadows;
  EXPECT_EQ(std::tie(shadows.resolution, shadows.lightResolution, shadows.distance, shadows.fade,
                     shadows.filter, shadows.cascades),
            std::tuple(512U, 256U, 25.F, 0.3F, ShadowFilter::Low, 4U));
  EXPECT_THAT(shadows.manualSplits, ElementsAre(0.1F, 0.25F, 0.5F));
  EXPECT_EQ(std::tie(shadows.oneDraw, shadows.screenSpace, shadows.blur, shadows.cache, shadows.gridCells,
                     shadows.gridResolution),
            std::tuple(false, true, 2U, false, 3U, 128U));
  EXPECT_EQ(std::tie(scene.planarShadowHeight, scene.planarShadowColor),
            std::tuple(-1.F, Float4{0, 0, 0, 0.25F}));
  EXPECT_EQ(std::tie(scene.additionalLighting, scene.lightLayers),
            std::tuple(AdditionalLighting::ForwardPlus, true));
  EXPECT_EQ(scene.debug.value().lightingMode, 1);
  const BlendStyle& style = scene.blendStyles[2];
  EXPECT_EQ(std::tie(style.mode, style.maskChannel, style.invertMask),
            std::tuple(BlendMode2D::Subtractive, 1, true));

  ASSERT_EQ(scene.lights.size(), 6);
  const Light& sun = scene.lights[0].light;
  EXPECT_THAT(sun.forward, Pointwise(FloatNear(1e-6F), Float3{0, -1, 0}));
  EXPECT_EQ(std::tie(sun.color, sun.shadowStrength, sun.depthBias, sun.normalBias),
            std::tuple(Float3{2, 2, 0}, 0.5F, 2.F, 3.F));
  const Light& spot = scene.lights[1].light;
  EXPECT_EQ(std::tie(spot.type, spot.position, spot.forward, spot.range, spot.spotAngle, spot.innerSpotAngle,
                     spot.renderingLayers),
            std::tuple(LightType::Spot, Float3{0, 5, 0}, Float3{0, -1, 1}, 12.F, 60.F, 20.F, 9U));
  EXPECT_TRUE(scene.lights[0].shadows && scene.lights[1].shadows && !scene.lights[2].shadows);
  EXPECT_EQ(scene.lights[5].light.position, (Float3{4, 1, 4}));
  ASSERT_EQ(scene.lights2D.size(), 2);
  EXPECT_EQ(std::tie(scene.lights2D[0].global, scene.lights2D[0].style, scene.lights2D[0].color[0]),
            std::tuple(true, 1U, 0.5F));
  const SceneLight2D& cone = scene.lights2D[1];
  EXPECT_EQ(
      std::tie(cone.position, cone.radius, cone.innerRadius, cone.direction, cone.angle, cone.innerAngle),
      std::tuple(Float2{3, 4}, 5.F, 1.F, 45.F, 90.F, 60.F));

  ASSERT_EQ(scene.materials.size(), 2);
  EXPECT_EQ(scene.materials[0].source, "lit");
  EXPECT_THAT(scene.materials[0].keywords, ElementsAre("_EMISSION", "-_NORMALMAP"));
  ASSERT_EQ(scene.materials[0].properties.size(), 2);
  EXPECT_EQ(scene.materials[0].properties[1].name + scene.materials[0].properties[1].text,
            "_BaseMappaint.png");
  EXPECT_EQ(scene.materials[1].source, sourcePath("tests/data/format1/graph.xml"));
  EXPECT_EQ(scene.materials[1].member, "fixture");
  EXPECT_THAT(scene.effects, ElementsAre(1));

  ASSERT_EQ(scene.objects.size(), 4);
  const SceneObject& torus = scene.objects[1];
  EXPECT_EQ(std::tie(torus.shape, torus.material, torus.position, torus.rotation, torus.scale),
            std::tuple("torus", 0U, Float3{6, 2, 3}, Float3{10, 20, 30}, Float3{2, 2, 2}));
  EXPECT_EQ(std::tie(torus.casting, torus.receivesShadows, torus.planarShadow, torus.isStatic, torus.layers,
                     torus.order),
            std::tuple(ShadowCasting::TwoSided, false, true, true, 8U, 1));
  EXPECT_EQ(scene.objects[2].model, sourcePath("tests/data/format1/models/fox.glb"));
  EXPECT_EQ(scene.objects[2].animation, "Run");
  const SceneObject& sprite = scene.objects[3];
  EXPECT_EQ(
      std::tie(sprite.sprite, sprite.position, sprite.rotation, sprite.scale, sprite.color, sprite.order),
      std::tuple(true, Float3{4, 5, 6}, Float3{0, 0, 30}, Float3{2, 3, 1}, Float4{0, 1, 0, 0.5F}, -2));
}

TEST(SceneFile, SplitSchemesBlendFromUniformToLogarithmic) {
  const auto blendOf = [](const char* attributes) {
    return must(sceneFromText(fmt::format("<scene><shadows {}/></scene>", attributes))).shadows.logarithmic;
  };
  EXPECT_EQ(blendOf("splits='uniform'"), 0);
  EXPECT_EQ(blendOf(""), 0.5F);
  EXPECT_EQ(blendOf("splits='practical' split_blend='0.75'"), 0.75F);
  EXPECT_EQ(blendOf("splits='Logarithmic'"), 1);
}

TEST(SceneFile, TakesUnitysWordsForABoxAndAFilter) {
  const Scene scene = must(sceneFromText("<scene><shadows filter='Soft'/><object shape='Cube'/></scene>"));
  EXPECT_EQ(scene.shadows.filter, ShadowFilter::Medium);
  EXPECT_EQ(makeShape(scene.objects.at(0).shape).value().indices, makeShape("box").value().indices);
}

TEST(SceneFile, ColoursAreSrgbUnlessTheySayOtherwise) {
  EXPECT_THAT(must(parseSceneColor("0.5 0 1 0.5", {})), isNear({0.21404F, 0, 1, 0.5F}));
  EXPECT_THAT(must(parseSceneColor(" #80FF0080 ", {}, true)), isNear({0.21586F, 1, 0, 0.50196F}));
  EXPECT_THAT(must(parseSceneColor("linear 0.5", {})), isNear({0.5F, 0.5F, 0.5F, 1}));
  EXPECT_THAT(must(parseSceneColor("4, 2, 1", {}, true)), isNear({4, 2, 1, 1}));
  EXPECT_THAT(must(parseSceneColor("srgb 0.5", {}, true)), isNear({0.21404F}));
}

TEST(SceneFile, AFaultNamesItsLineAndCause) {
  const std::pair<const char*, const char*> faults[] = {
      {"<ligth/>", "did you mean 'light'"},
      {"<object positon='0 0 0'/>", "did you mean 'position'"},
      {"<object position='0,5 1,5 2'/>", "decimal commas"},
      {"<object position='1 2'/>", "must be 3 numbers"},
      {"<object scale='1e60'/>", "in size"},
      {"<object shape='teapot'/>", "none of sphere, box"},
      {"<object material='lit'/>", "declare it as <material"},
      {"<light color='255 128 0'/>", "white is 1, not 255"},
      {"<shadows splits='0.5'/>", "more than one cascade"},
      {"<object shape='box' mesh='a.glb'/>", "either"},
      {"<material name='wood'/><object material='wod'/>", "did you mean 'wood'"},
      {"<material name='a'/><material name='a'/>", "already"},
      {"<material name='a' source='nowhere.xml'/>", "nowhere.xml is neither"},
      {"<camera/><camera/>", "only one"},
      {"<camera position='1 1 1' look_at='1 1 1'/>", "no direction"},
      {"<camera near='5' far='2'/>", "less than 'far'"},
      {"<picture width='100000'/>", "from 1 to 8192"},
      {"<shadows cascades='5'/>", "from 1 to 4"},
      {"<shadows cascades='4' splits='0.5 0.2 0.7'/>", "must rise"},
      {"<shadows cascades='2' splits='0.2 0.5'/>", "must be 1 number"},
      {"<shadows blur='2'/>", "needs screen_space"},
      {"<light/><light shadows='true'/>", "only the first directional"},
      {"<light color='#12345'/>", "is no colour"},
      {"<light layers='32'/>", "from 0 to 31"},
      {"<object repeat='1000 1000 1000'/>", "at most 65536"},
      {"<object repeat='256 256 1'/><object/>", "limit of 65536"}};
  for (const auto& [elements, cause] : faults) {
    EXPECT_THAT(errorOf(sceneFromText(fmt::format("<scene>\n{}</scene>", elements))),
                testing::AllOf(HasSubstr("s.xml:2: error"), HasSubstr(cause)));
  }
  EXPECT_THAT(errorOf(sceneFromText("<scene format='2'/>")), HasSubstr("reads format 1"));
}

TEST(SceneFile, IsReadAsWindowsSavesIt) {
  const TemporaryFolder folder;
  folder.write("내 장면/my materials/a.xml", "<graph/>");
  const std::string path = folder.write(
      "내 장면/LEVEL.XML",
      "\xEF\xBB\xBF<scene>\r\n<material name='a' source='my materials\\a.xml'/>\r\n</scene>\r\n");
  Sources sources;
  EXPECT_TRUE(isSceneFile(path, sources));
  const std::string graph = must(readScene(path, sources)).materials.at(0).source;
  EXPECT_TRUE(isFile(graph));
  EXPECT_FALSE(isSceneFile(graph, sources));
}

}  // namespace
}  // namespace shadetrim::test
