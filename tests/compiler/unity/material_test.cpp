#include "compiler/unity/material.h"

#include <filesystem>
#include <set>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "compiler/driver/input/load.h"
#include "compiler/driver/prune/select_variants.h"
#include "compiler/unity/collection.h"
#include "compiler/unity/unity_yaml.h"
#include "tests/support/results.h"
#include "tests/support/unity_project.h"

namespace shadetrim::test {
namespace {

using Floats = std::vector<float>;

std::string savedValues() {
  return fmt::format(R"(m_CustomRenderQueue: 3000
m_SavedProperties:
  m_TexEnvs:
  - _BaseMap:
      m_Texture: {{fileID: 2800000, guid: {},
        type: 3}}
      m_Scale: {{x: 2, y: 3}}
      m_Offset: {{x: 0.5, y: 0}}
  m_Floats:
  - : 0.5
  - _Smoothness: 0.25
  - _Cull: 0
  - _SrcBlend: 5
  - _DstBlend: 1
  m_Colors:
  - _BaseColor: {{r: 0.5, g: 1, b: 0, a: 0.5}}
  - _EmissionColor: {{r: 2, g: 0.5, b: 0, a: 1}}
  - _CameraFadeParams: {{r: 0, g: Infinity, b: 0, a: 0}})",
                     guidFor("돌.png"));
}

Shader loadMaterial(const std::string& path) {
  Sources sources;
  Diagnostics warnings;
  return must(loadShaders(path, {}, sources, warnings)).at(0);
}

const Property& propertyOf(const Shader& shader, const std::string& name) {
  return shader.properties.at(std::ranges::find(shader.properties, name, &Property::name) -
                              shader.properties.begin());
}

TEST(Material, StandsForItsShaderWithItsKeywordsValuesAndState) {
  const UnityProjectFolder project;
  project.writeAsset("돌.png", "");
  const Shader shader =
      loadMaterial(project.writeMaterial("Stone", litGuid, "_RECEIVE_SHADOWS_OFF _EMISSION", savedValues()));
  EXPECT_EQ(shader.outputStem, "Stone");
  EXPECT_EQ(propertyOf(shader, "_Smoothness").value, Floats{0.25});
  EXPECT_THAT(propertyOf(shader, "_BaseColor").value,
              testing::Pointwise(testing::FloatNear(1e-4), Floats{0.2140, 1, 0, 0.5}));
  EXPECT_EQ(propertyOf(shader, "_EmissionColor").value, (Floats{2, 0.5, 0, 1}));
  EXPECT_EQ(propertyOf(shader, "_BaseMap_ST").value, (Floats{2, 3, 0.5, 0}));
  EXPECT_EQ(propertyOf(shader, "_BaseMap").imagePath, "돌.png");
  const RenderState& state = shader.passes[0].state;
  EXPECT_EQ(std::tuple(state.cull, state.sourceColor, state.destinationColor, state.queue),
            std::tuple(CullMode::Off, BlendFactor::SrcAlpha, BlendFactor::One, 3000));

  for (const VariantChoice& choice : {VariantChoice{}, VariantChoice{.variants = {"_MAIN_LIGHT_SHADOWS"}}}) {
    Sources sources;
    Diagnostics warnings;
    const PassSelection forward = must(selectVariants(shader, choice, sources, warnings)).passes.at(0);
    const auto canBe = [&](const char* name, bool on) {
      return forward.kept.keywordsEver(on).has(std::ranges::find(forward.keywords, name, &Keyword::name) -
                                               forward.keywords.begin());
    };
    EXPECT_FALSE(canBe("_EMISSION", false) || canBe("_RECEIVE_SHADOWS_OFF", false));
    EXPECT_FALSE(canBe("_NORMALMAP", true) || canBe("_SPECULARHIGHLIGHTS_OFF", true));
  }
}

TEST(Material, LeavesOutThePassesThatItSwitchesOffUnlessTheyAreNamed) {
  const UnityProjectFolder project;
  const Shader shader =
      loadMaterial(project.writeMaterial("Smoke", litGuid, "", "disabledShaderPasses:\n- SHADOWCASTER"));
  const auto chosenPasses = [&](const VariantChoice& choice) {
    Sources sources;
    Diagnostics warnings;
    const Selection selection = must(selectVariants(shader, choice, sources, warnings));
    std::set<std::string> names;
    for (const PassSelection& pass : selection.passes) names.insert(shader.passes[pass.pass].name);
    return names;
  };
  EXPECT_THAT(chosenPasses({}), testing::AllOf(testing::Contains("ForwardLit"),
                                               testing::Not(testing::Contains("ShadowCaster"))));
  EXPECT_THAT(chosenPasses({.passes = {"ShadowCaster"}}), testing::ElementsAre("ShadowCaster"));
}

std::string writeGlass(const UnityProjectFolder& project) {
  project.writeAsset("돌.png", "");
  project.writeAsset("Shaders/Glass.shader", R"(Shader "Glass" {
    Properties { _BaseColor ("", Color) = (1, 1, 1, 1) [Gamma] _Smoothness ("", Float) = 1 _BaseMap ("", 2D) = "" {}
                 _SrcBlend ("", Float) = 1 _DstBlend ("", Float) = 0 _Cull ("", Float) = 2 }
    SubShader { Pass { Blend [_SrcBlend] [_DstBlend] Cull [_Cull]
      HLSLPROGRAM
      #pragma fragment f
      #ifdef UNITY_COLORSPACE_GAMMA
      #pragma multi_compile _ SEES_GAMMA
      #endif
      ENDHLSL } } })");
  return project.writeMaterial("Glass", guidFor("Shaders/Glass.shader"), "", savedValues());
}

TEST(Material, GivesAHandWrittenShaderItsStateQueueAndTiling) {
  const UnityProjectFolder project;
  const Shader shader = loadMaterial(writeGlass(project));
  const RenderState& state = shader.passes[0].state;
  EXPECT_EQ(std::tuple(state.cull, state.sourceColor, state.destinationColor, state.queue),
            std::tuple(CullMode::Off, BlendFactor::SrcAlpha, BlendFactor::One, 3000));
  EXPECT_NEAR(propertyOf(shader, "_BaseColor").value[0], 0.2140, 1e-4);
  EXPECT_NEAR(propertyOf(shader, "_Smoothness").value[0], 0.0509, 1e-4);
  EXPECT_EQ(propertyOf(shader, "_BaseMap").imagePath, "돌.png");
  EXPECT_EQ(propertyOf(shader, "_BaseMap_ST").value, (Floats{2, 3, 0.5, 0}));
  EXPECT_TRUE(shader.passes[0].keywordSets.empty());
}

TEST(Material, KeepsItsColoursEncodedInAGammaProject) {
  const UnityProjectFolder project;
  project.write("ProjectSettings/ProjectSettings.asset",
                unityAsset("PlayerSettings", "m_ActiveColorSpace: 0"));
  const Shader glass = loadMaterial(writeGlass(project));
  EXPECT_EQ(propertyOf(glass, "_BaseColor").value[0], 0.5);
  EXPECT_EQ(propertyOf(glass, "_Smoothness").value[0], 0.25);
  EXPECT_EQ(glass.passes[0].keywordSets.size(), 1U);
  const Shader stock = loadMaterial(project.writeMaterial("Stone", litGuid, "", savedValues()));
  EXPECT_EQ(propertyOf(stock, "_BaseColor").value[0], 0.5);
}

TEST(Material, FindsAShaderThatMovedSinceAnEarlierLoadInThisProcess) {
  const UnityProjectFolder project;
  const std::string material = writeGlass(project);
  loadMaterial(material);
  std::filesystem::rename(project.path("Assets/Shaders"), project.path("Assets/Moved"));
  EXPECT_EQ(loadMaterial(material).path, project.path("Assets/Moved/Glass.shader"));
}

TEST(Material, VariantInheritsWhatItDoesNotOverride) {
  const UnityProjectFolder project;
  const auto parent = [](const char* name) {
    return "m_Parent: {fileID: 2100000, guid: " + guidFor(name) + ", type: 2}\n";
  };
  project.writeMaterial("Base", litGuid, "_EMISSION", savedValues());
  const std::string loop = project.writeMaterial("Loop", litGuid, "", parent("Loop.mat"));
  const Shader child = loadMaterial(
      project.writeMaterial("Child", litGuid, "_NORMALMAP",
                            parent("Base.mat") + "m_SavedProperties:\n  m_Floats:\n  - _Smoothness: 1"));
  EXPECT_EQ(propertyOf(child, "_Smoothness").value, Floats{1});
  EXPECT_EQ(propertyOf(child, "_EmissionColor").value[0], 2);
  EXPECT_EQ(child.materialKeywords, std::vector<std::string>{"_NORMALMAP"});

  Sources sources;
  Diagnostics warnings;
  EXPECT_THAT(errorOf(loadShaders(loop, {}, sources, warnings)), HasSubstr("circle"));
  EXPECT_THAT(errorOf(loadShaders(project.writeMaterial("Lost", guidFor("gone"), ""), {}, sources, warnings)),
              HasSubstr("cannot find the material's shader"));
}

TEST(UnityYaml, TruncatedMaterialIsRefusedOrKeepsItsKeywords) {
  const UnityProjectFolder project;
  const std::string text = must(readText(project.writeMaterial("Stone", litGuid, "A B", savedValues())));
  for (size_t length = 0; length < text.size(); ++length) {
    const Result<UnityMaterial> material = parseMaterial(text.substr(0, length), "m.mat", MaterialParts::All);
    if (!material) continue;
    EXPECT_EQ(material->keywords, (std::vector<std::string>{"A", "B"})) << length;
  }
}

TEST(UnityYaml, CollectionSurvivesWritingAndTruncationAddsNothing) {
  const RecordedShader shader{
      "0000000000000000e000000000000001", "4800000", false, {{13, {"A", "B"}}, {8, {}}}};
  const std::string text = collectionText("a: \"b\"\n", {&shader, 1});
  const RecordedShader read = must(parseCollection(text, "c")).at(0);
  EXPECT_EQ(read.guid, shader.guid);
  ASSERT_EQ(read.variants.size(), 2);
  EXPECT_EQ(read.variants[0].keywords, shader.variants[0].keywords);
  for (size_t length = 0; length < text.size(); ++length) {
    const auto shaders = parseCollection(text.substr(0, length), "c");
    EXPECT_TRUE(!shaders || shaders->size() <= 1);
  }
}

TEST(UnityYaml, BadInputIsNamed) {
  EXPECT_THAT(errorOf(parseUnityYaml("UnityFS", "a.mat")), HasSubstr("Force Text"));
  EXPECT_THAT(errorOf(parseUnityYaml(unityAsset("Material", "a: 1\nb: {x: ]"), "a.mat")),
              HasSubstr("a.mat:6: error: malformed YAML"));
  EXPECT_THAT(errorOf(parseUnityYaml(
                  unityAsset("Material", "a: " + std::string(500, '[') + std::string(500, ']')), "a.mat")),
              HasSubstr("too deeply"));
}

}  // namespace
}  // namespace shadetrim::test
