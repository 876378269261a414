#include <bit>

#include "base/files.h"
#include "base/formats/json.h"
#include "base/text.h"
#include "tests/support/library_probe.h"

namespace shadetrim::test {
namespace {

/// Its reflection holds every buffer of the library.
ShaderReflection reflectLibrary(const CodeOptions& options = {}) {
  return compileBody(R"(
    return _Time + _MainLightColor + _AdditionalLightsColor[0] + _AdditionalShadowParams[0] + URP_ZBins[0] +
           _AdditionalLightsCookieAtlasUVRects[0] + urp_Tiles[0] + urp_ReflProbes_BoxMin[0] + _ShadowBias +
           _ShapeLightMaskFilter0 + _DebugColor + unity_LODFade + unity_ObjectToWorldArray[0][0] + unity_BoneRows[0];)",
                     "", options)
      .pack.reflection();
}

const Resource& bufferNamed(const ShaderReflection& shader, const std::string& name) {
  const auto found = std::ranges::find(shader.resources, name, &Resource::name);
  if (found == shader.resources.end()) throw std::runtime_error("no buffer " + name);
  return *found;
}

const BufferMember& memberNamed(const Resource& buffer, const std::string& name) {
  const auto found = std::ranges::find(buffer.members, name, &BufferMember::name);
  if (found == buffer.members.end()) throw std::runtime_error("no member " + name);
  return *found;
}

using Offsets = std::vector<std::pair<std::string, size_t>>;

void expectLayout(const Resource& buffer, size_t size, const Offsets& offsets) {
  EXPECT_EQ((buffer.size + 15) / 16 * 16, size) << buffer.name;
  for (const auto& [name, offset] : offsets) EXPECT_EQ(memberNamed(buffer, name).offset, offset) << name;
}

#define AT(name, member) {name, offsetof(Buffer, member)}

TEST(Packing, CameraAndLightingStructsLieAsTheShadersRead) {
  const ShaderReflection shader = reflectLibrary();
  {
    using Buffer = CameraBuffer;
    expectLayout(
        bufferNamed(shader, "UnityPerCamera"), sizeof(Buffer),
        {AT("unity_MatrixV", view), AT("unity_MatrixInvV", inverseView), AT("unity_MatrixP", projection),
         AT("unity_MatrixInvP", inverseProjection), AT("unity_MatrixVP", viewProjection),
         AT("unity_MatrixInvVP", inverseViewProjection), AT("_WorldSpaceCameraPos", position),
         AT("_ProjectionParams", projectionParams), AT("_ScreenParams", screenParams),
         AT("_ZBufferParams", zBufferParams), AT("unity_OrthoParams", orthoParams),
         AT("_PixelToScreenUV", pixelToScreenUv), AT("_Time", time), AT("_SinTime", sinTime),
         AT("_CosTime", cosTime), AT("unity_DeltaTime", deltaTime), AT("_TimeParameters", timeParameters)});
  }
  using Buffer = LightingBuffer;
  expectLayout(bufferNamed(shader, "UnityLighting"), sizeof(Buffer),
               {AT("_MainLightPosition", mainLightPosition),
                AT("_MainLightColor", mainLightColor),
                AT("_MainLightOcclusionProbes", mainLightOcclusionProbes),
                AT("_MainLightLayerMask", mainLightLayerMask),
                AT("_MainLightWorldToLight", mainLightWorldToLight),
                AT("_AdditionalLightsCount", additionalLightsCount),
                AT("_FPParams0", forwardPlusParams),
                AT("unity_AmbientSky", ambientSky),
                AT("unity_AmbientEquator", ambientEquator),
                AT("unity_AmbientGround", ambientGround),
                AT("_GlossyEnvironmentColor", glossyEnvironmentColor),
                AT("_GlossyEnvironmentCubeMap_HDR", glossyEnvironmentDecode),
                AT("_SubtractiveShadowColor", subtractiveShadowColor),
                AT("_AmbientOcclusionParam", ambientOcclusionParam),
                AT("unity_FogColor", fogColor),
                AT("unity_FogParams", fogParams),
                AT("_PlanarShadowPlane", planarShadowPlane),
                AT("_PlanarShadowTint", planarShadowColor),
                AT("_MainLightWorldToShadow", mainLightWorldToShadow),
                AT("_CascadeShadowSplitSpheres0", cascadeSpheres),
                AT("_CascadeShadowSplitSphereRadii", cascadeSquaredRadii),
                AT("_MainLightShadowParams", mainLightShadowParams),
                AT("_MainLightShadowmapSize", mainLightShadowmapSize),
                AT("_MainLightShadowOffset0", mainLightShadowOffsets),
                AT("_StaticWorldToShadow", staticWorldToShadow)});
}

TEST(Packing, DrawCasterShapeAndDebugStructsLieAsTheShadersRead) {
  const ShaderReflection shader = reflectLibrary();
  {
    using Buffer = DrawBuffer;
    expectLayout(bufferNamed(shader, "UnityPerDraw"), sizeof(Buffer),
                 {AT("unity_ObjectToWorld", objectToWorld), AT("unity_WorldToObject", worldToObject),
                  AT("unity_LODFade", lodFade), AT("unity_WorldTransformParams", worldTransformParams),
                  AT("unity_RenderingLayer", renderingLayer), AT("unity_LightData", lightData),
                  AT("unity_LightIndices", lightIndices), AT("unity_ProbesOcclusion", probesOcclusion),
                  AT("unity_LightmapST", lightmapScaleOffset), AT("unity_SHAr", sphericalHarmonics),
                  AT("unity_SpecCube0_HDR", probes), AT("unity_RendererBounds_Min", boundsMin),
                  AT("unity_RendererBounds_Max", boundsMax), AT("unity_SpriteColor", spriteColor)});
  }
  {
    using Buffer = ShadowCasterBuffer;
    expectLayout(bufferNamed(shader, "ShadowCasterSlices"), sizeof(Buffer),
                 {AT("_ShadowBias", bias), AT("_ShadowCasterLight", light),
                  AT("_ShadowSliceCount", sliceCount), AT("_ShadowSliceWorldToClip", worldToClip),
                  AT("_ShadowSliceTile", tile), AT("_ShadowSliceBias", sliceBias)});
  }
  {
    using Buffer = ShapeLightBuffer;
    expectLayout(bufferNamed(shader, "ShapeLights"), sizeof(Buffer),
                 {AT("_ShapeLightMaskFilter0", styles), AT("_HDREmulationScale", hdrEmulationScale),
                  AT("_UseSceneLighting", useSceneLighting)});
  }
  using Buffer = DebugBuffer;
  expectLayout(
      bufferNamed(shader, "DebugDisplay"), sizeof(Buffer),
      {AT("_DebugColor", color), AT("_DebugColorInvalidMode", invalidModeColor),
       AT("_DebugMaterialMode", materialMode), AT("_DebugLightingMode", lightingMode),
       AT("_DebugLightingFeatureFlags", lightingFeatureFlags),
       AT("_DebugMaterialValidationMode", materialValidationMode),
       AT("_DebugSceneOverrideMode", sceneOverrideMode),
       AT("_DebugValidateAlbedoMinLuminance", minAlbedoLuminance),
       AT("_DebugValidateAlbedoMaxLuminance", maxAlbedoLuminance),
       AT("_DebugValidateMetallicMinValue", minMetallic), AT("_DebugValidateMetallicMaxValue", maxMetallic)});
}

#undef AT

TEST(Packing, WithThirtyTwoLightsEveryBufferFitsAPhone) {
  const Conventions phone{.maxVisibleLights = 32};
  const ShaderReflection shader = reflectLibrary({.defines = {{"MAX_VISIBLE_LIGHTS", "32"}}});
  for (const Resource& resource : shader.resources) EXPECT_LE(resource.size, 16384U) << resource.name;
  const auto expectSize = [&](const char* name, const Result<BufferData>& packed) {
    expectLayout(bufferNamed(shader, name), must(packed).size() * sizeof(Float4), {});
  };
  expectSize("AdditionalLights", packAdditionalLights({}, phone));
  expectSize("AdditionalLightShadows", packAdditionalShadows({}, {}, {}, phone));
  expectSize("LightCookies", packLightCookies({}, phone));
  expectSize("UnityInstances", packInstances({}));
  expectSize("UnityBones", packBones({}));
}

TEST(Packing, TheEngineManualNamesEveryUniform) {
  const std::string manual = must(readText(sourcePath("docs/engine.md")));
  for (const Resource& buffer : reflectLibrary().resources) {
    EXPECT_THAT(manual, HasSubstr(buffer.name));
    // The manual writes the numbered ones as a range from 0.
    for (const BufferMember& member : buffer.members)
      EXPECT_TRUE(manual.find(member.name.substr(0, member.name.find_last_not_of("0123") + 1)) !=
                  std::string::npos)
          << member.name;
  }
}

TEST(Packing, MoreThanTheShadersHoldIsRefused) {
  const std::vector<Light> lights(33, {.type = LightType::Point});
  EXPECT_THAT(errorOf(packAdditionalLights(lights, {.maxVisibleLights = 32})),
              HasSubstr("33 additional lights are too many: the shaders hold 32"));
  EXPECT_THAT(errorOf(packBones(std::vector<Matrix4>(257))), HasSubstr("257 bones"));
  const std::vector<std::vector<ShadowSlice>> oneFace = {{ShadowSlice{}}};
  EXPECT_THAT(errorOf(packAdditionalShadows(lights, oneFace, {})),
              HasSubstr("light 0 has 1 shadow slices, but needs 6"));
}

TEST(Packing, ASpriteOfNoDepthHasAFiniteInverse) {
  const DrawBuffer draw = packDraw({.objectToWorld = {2, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 6, 0, 0, 1}});
  EXPECT_EQ(draw.worldToObject, (Matrix4{0.5, 0, 0, 0, 0, 0.25, 0, 0, 0, 0, 0.125, 0, -3, 0, 0, 1}));
}

// The vectors' `authored` fields are the scene values that their uniforms were packed from.

std::vector<Json::Value> vectorInputsWith(const char* authored) {
  std::vector<Json::Value> found;
  for (const std::string& file : must(listFiles(sourcePath("tests/data/oracle/urp")))) {
    if (extensionOf(file) != ".jsonl") continue;
    for (const std::string& line : splitWords(must(readText(file)), "\n")) {
      const Json::Value inputs = must(parseJson(line, {file}))["inputs"];
      if (inputs["authored"].isMember(authored)) found.push_back(inputs);
    }
  }
  return found;
}

Light authoredLight(const Json::Value& given) {
  const auto vector3 = [&](const char* name, const Float3& otherwise) {
    const Json::Value& v = given[name];
    return v.isNull() ? otherwise : Float3{v[0].asFloat(), v[1].asFloat(), v[2].asFloat()};
  };
  const std::string type = given["type"].asString();
  return {.type = type == "spot"    ? LightType::Spot
                  : type == "point" ? LightType::Point
                                    : LightType::Directional,
          .color = vector3("color", {}),
          .position = vector3("position", {}),
          .forward = vector3("forward", {0, 0, 1}),
          .range = given["range"].asFloat(),
          .spotAngle = given["spotAngle"].asFloat(),
          .innerSpotAngle = given["innerSpotAngle"].asFloat(),
          .renderingLayers = given["renderingLayers"].asUInt(),
          .shadowMaskChannel = given.get("shadowMaskChannel", -1).asInt()};
}

void expectPacked(const Float4& packed, const Json::Value& expected, int first, int count) {
  for (int i = first; i < first + count; ++i)
    EXPECT_NEAR(packed[i], expected[i].asFloat(), 1e-6 + 1e-4 * std::abs(expected[i].asFloat()))
        << toCompactJson(expected);
}

TEST(Packing, AuthoredLightsGiveUrpsUniforms) {
  const Resource layout = bufferNamed(reflectLibrary(), "AdditionalLights");
  const std::vector<Json::Value> vectors = vectorInputsWith("additionalLights");
  ASSERT_GT(vectors.size(), 50U);
  for (const Json::Value& inputs : vectors) {
    std::vector<Light> lights;
    for (const Json::Value& light : inputs["authored"]["additionalLights"])
      lights.push_back(authoredLight(light));
    const BufferData packed = must(packAdditionalLights(lights));
    for (const BufferMember& member : layout.members) {
      const Json::Value& expected = inputs["uniforms"][member.name];
      for (Json::ArrayIndex slot = 0; slot < expected.size(); ++slot) {
        const Float4& entry = packed[(member.offset + slot * member.arrayStride) / sizeof(Float4)];
        if (member.type == ScalarType::Uint) {
          EXPECT_EQ(std::bit_cast<uint32_t>(entry[0]), expected[slot].asUInt());
        } else {
          expectPacked(entry, expected[slot], 0, 4);
        }
      }
    }
  }
}

TEST(Packing, AuthoredShadowSettingsGiveUrpsUniforms) {
  const std::vector<Json::Value> vectors = vectorInputsWith("shadowDistance");
  ASSERT_GT(vectors.size(), 30U);
  for (const Json::Value& inputs : vectors) {
    const Json::Value& uniforms = inputs["uniforms"];
    const Json::Value& size = uniforms["_MainLightShadowmapSize"];
    const ShadowSettings settings{size[2].asUInt(), size[3].asUInt(),
                                  inputs["authored"]["shadowDistance"].asFloat(),
                                  inputs["authored"]["cascadeBorder"].asFloat()};
    LightingBuffer main{};
    must(packMainLightShadows(main, {}, {}, settings));
    if (uniforms.isMember("_MainLightShadowParams"))
      expectPacked(main.mainLightShadowParams, uniforms["_MainLightShadowParams"], 2, 2);
    if (uniforms.isMember("_AdditionalShadowFadeParams"))
      expectPacked(must(packAdditionalShadows({}, {}, settings))[0], uniforms["_AdditionalShadowFadeParams"],
                   0, 4);
    if (size.isNull()) continue;
    expectPacked(main.mainLightShadowmapSize, size, 0, 4);
    expectPacked(main.mainLightShadowOffsets[0], uniforms["_MainLightShadowOffset0"], 0, 4);
    expectPacked(main.mainLightShadowOffsets[1], uniforms["_MainLightShadowOffset1"], 0, 4);
  }
}

TEST(Packing, AuthoredFogGivesUrpsUniforms) {
  const std::vector<Json::Value> vectors = vectorInputsWith("fogDensity");
  ASSERT_FALSE(vectors.empty());
  for (const Json::Value& inputs : vectors) {
    const Json::Value& given = inputs["authored"];
    const Fog fog{.density = given["fogDensity"].asFloat(),
                  .start = given["fogStart"].asFloat(),
                  .end = given["fogEnd"].asFloat()};
    expectPacked(packLighting({}, {.fog = fog}).fogParams, inputs["uniforms"]["unity_FogParams"], 0, 4);
  }
}

}  // namespace
}  // namespace shadetrim::test
