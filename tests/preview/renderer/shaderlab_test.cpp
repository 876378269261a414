#include "base/error.h"
#include "tests/preview/renderer/render_fixture.h"
#include "tests/support/library_probe.h"
#include "tests/support/unity_project.h"

namespace shadetrim::test {
namespace {

constexpr const char* urpCore = "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl";

/// Writes a shader of one colour, and gives the element of a material that is named as it is.
std::string labMaterial(const SceneRig& rig, const std::string& name, int queue, const std::string& state,
                        const std::string& values = "") {
  rig.folder.write(name + ".shader",
                   fmt::format(R"(Shader "{}" {{ Properties {{ _Ref ("", Float) = 9 }} SubShader {{
      Tags {{ "Queue" = "{}" }} Pass {{ {} }} }} }})",
                               name, queue, state));
  return fmt::format("<material name='{0}' source='{0}.shader' {1}/>", name, values);
}

constexpr const char* frontCamera = "<camera position='0 0 -2' orthographic_size='0.5'/>";

TEST(ShaderLabDrawing, TheStencilMasksByAPropertyThatTheSceneSets) {
  SceneRig rig(RendererOptions{});
  const Image picture = rig.draw(rig.read(
      frontCamera + labMaterial(rig, "mask", 1000, "ColorMask 0 ZWrite Off Stencil { Ref 3 Pass Replace }") +
      labMaterial(rig, "paint", 2000, "Color (1, 0, 0, 1) Stencil { Ref [_Ref] Comp Equal }", "_Ref='3'") +
      "<object shape='quad' material='mask' position='0.5 0 0'/><object shape='quad' material='paint'/>"));
  EXPECT_THAT(picture.at(80, 48), isNear({1, 0, 0}));
  EXPECT_LT(picture.at(48, 48)[0], 0.9);
}

TEST(ShaderLabDrawing, AnOffsetWinsATieAndTheBlendOperationCounts) {
  SceneRig rig(RendererOptions{});
  const Image picture = rig.draw(
      rig.read(frontCamera + labMaterial(rig, "wall", 2000, "Color (1, 1, 1, 1)") +
               labMaterial(rig, "poster", 3000,
                           "Color (0.25, 0.5, 1, 0) ZTest Less Offset 0, -8 Blend One One BlendOp RevSub") +
               "<object shape='quad' material='wall'/><object shape='quad' material='poster'/>"));
  EXPECT_THAT(centerOf(picture), isNear({0.75, 0.5, 0}));
}

TEST(ShaderLabDrawing, APassThatTheMaterialSwitchesOffIsNotDrawn) {
  const UnityProjectFolder project;
  project.writeAsset("Toon.shader", R"(Shader "Toon" { SubShader {
      Pass { Tags { "LightMode" = "SRPDefaultUnlit" } Color (1, 0, 0, 1) }
      Pass { Tags { "LightMode" = "UniversalForward" } Color (0, 1, 0, 1) Blend One One } } })");
  const std::string material =
      project.writeMaterial("Plain", guidFor("Toon.shader"), "", "disabledShaderPasses:\n- UNIVERSALFORWARD");
  SceneRig rig(RendererOptions{});
  const Image picture = rig.draw(rig.read(fmt::format(
      "{}<material name='m' source='{}'/><object shape='quad' material='m'/>", frontCamera, material)));
  EXPECT_THAT(centerOf(picture), isNear({1, 0, 0}));
}

TEST(ShaderLabDrawing, AShaderOnUnitysPackagesGetsItsUniformsByName) {
  SceneRig rig(RendererOptions{.load = {.library = Library::Project}});
  rig.folder.write(std::string("Game/") + urpCore, R"(
      float4x4 unity_MatrixVP;
      cbuffer UnityPerDraw { float4 unity_LODFade; float4x4 unity_ObjectToWorld; };
      float4 TransformObjectToHClip(float3 p) { return mul(unity_MatrixVP, mul(unity_ObjectToWorld, float4(p, 1))); })");
  rig.folder.write("Game/Assets/Own.hlsl", fmt::format(R"(#pragma vertex vert
      #pragma fragment frag
      #include "{}"
      float4 vert(float3 p : POSITION) : SV_Position {{ return TransformObjectToHClip(p); }}
      float4 frag() : SV_Target {{ return float4(0, 1, 0, 1); }})",
                                                       urpCore));
  const Image picture =
      rig.draw(rig.read(std::string(frontCamera) + "<material name='m' source='Game/Assets/Own.hlsl'/>"
                                                   "<object shape='quad' material='m' position='0.5 0 0'/>"));
  EXPECT_THAT(picture.at(80, 48), isNear({0, 1, 0}));
  EXPECT_LT(picture.at(48, 48)[1], 0.9);
}

TEST(ShaderLabDrawing, AnOldParticleMaterialIsARoundSpotThatBlends) {
  SceneRig rig(RendererOptions{});
  rig.folder.write("Spark.mat", R"(%YAML 1.1
--- !u!21 &2100000
Material:
  m_Shader: {fileID: 4800000, guid: 0406db5a14f94604a8c57ccfbc9f3b46, type: 3}
  m_ShaderKeywords: 
  m_CustomRenderQueue: 3000
  m_SavedProperties:
    m_TexEnvs:
    - _BaseMap:
        m_Texture: {fileID: 10300, guid: 0000000000000000f000000000000000, type: 0}
        m_Scale: {x: 1, y: 1}
        m_Offset: {x: 0, y: 0}
    m_Floats:
    - _Surface: 1
    - _SrcBlend: 5
    - _DstBlend: 10
)");
  const Image picture = rig.draw(
      rig.read(frontCamera + labMaterial(rig, "wall", 2000, "Color (0, 1, 0, 1)") +
               "<material name='m' source='Spark.mat'/>"
               "<object shape='quad' material='wall' position='0 0 1'/><object shape='quad' material='m'/>"));
  EXPECT_THAT(centerOf(picture), isNear({1, 1, 1}, 0.02F));
  EXPECT_THAT(picture.at(20, 4), isNear({0, 1, 0}));
}

}  // namespace
}  // namespace shadetrim::test
