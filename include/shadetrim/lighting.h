#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "shadetrim/result.h"

// Fills the shader library's uniform buffers from plain descriptions. docs/engine.md defines every member.
// Left-handed with y up, colours linear, angles in degrees, row 0 of every texture at the bottom.
namespace shadetrim {

using Float2 = std::array<float, 2>;
using Float3 = std::array<float, 3>;
using Float4 = std::array<float, 4>;
using Uint4 = std::array<uint32_t, 4>;
using Matrix4 = std::array<float, 16>;  // column after column, applied to column vectors

constexpr Matrix4 identityMatrix = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

constexpr uint32_t maxLightsPerObject = 8;
constexpr uint32_t maxCascades = 4;
constexpr uint32_t maxSlicesPerDraw = 6;
constexpr uint32_t maxInstances = 128;
constexpr uint32_t maxBones = 256;
constexpr uint32_t maxBlendStyles = 4;

/// Must agree with the profile that the shaders were compiled with.
struct Conventions {
  bool reversedZ = true;
  uint32_t maxVisibleLights = 256;
};

// Descriptions

struct Camera {
  Float3 position{};
  Float3 forward{0, 0, 1};
  Float3 up{0, 1, 0};
  float fieldOfView = 60;      // vertical
  float orthographicSize = 0;  // half the height of the view; 0: perspective
  float nearPlane = 0.3f;
  float farPlane = 1000;
  uint32_t width = 1;  // of the target, in pixels
  uint32_t height = 1;
  bool topRowFirst = true;  // false in OpenGL, and in Vulkan with a positive viewport
};

enum class LightType : uint8_t { Directional, Point, Spot };
enum class ShadowFilter : uint8_t { Hard, Low, Medium, High };

struct LightCookie {
  Float4 atlasRect{1, 1, 0, 0};  // scale and offset in the additional lights' atlas
  Float2 size{1, 1};             // of one repeat of a directional light's cookie, in world units
};

struct Light {
  LightType type = LightType::Directional;
  Float3 color{1, 1, 1};  // times the intensity
  Float3 position{};
  Float3 forward{0, 0, 1};  // the way the light travels
  Float3 up{0, 1, 0};       // turns its cookie
  float range = 10;
  float spotAngle = 30;  // of the whole cone
  float innerSpotAngle = 21.8f;
  uint32_t renderingLayers = 1;
  int shadowMaskChannel = -1;  // 0 to 3; -1: no baked shadow
  bool subtractive = false;    // its light is in the lightmaps already
  float shadowStrength = 1;
  ShadowFilter shadowFilter = ShadowFilter::Hard;
  float depthBias = 1;  // in shadow texels
  float normalBias = 1;
  std::optional<LightCookie> cookie;
};

struct Fog {
  Float3 color{0.5f, 0.5f, 0.5f};
  float density = 0.01f;  // FOG_EXP and FOG_EXP2
  float start = 0;        // FOG_LINEAR
  float end = 300;
};

struct Environment {
  Float3 sky{};
  Float3 equator{};
  Float3 ground{};
  Float3 reflectionColor{};       // stands in for reflections under _ENVIRONMENTREFLECTIONS_OFF
  float reflectionIntensity = 1;  // of _GlossyEnvironmentCubeMap
  Float3 subtractiveShadowColor{0.15f, 0.19f, 0.35f};
  float directOcclusionStrength = 0.25f;  // how much screen-space occlusion dims direct light
  Fog fog;
  float planarShadowHeight = 0;
  Float4 planarShadowColor{0, 0, 0, 0.5f};
};

/// One view of a light in a shadow map: a cascade, a spot light's cone or a cube face.
struct ShadowSlice {
  Matrix4 worldToClip = identityMatrix;
  uint32_t x = 0;  // its square in the map, in texels from the bottom left
  uint32_t y = 0;
  uint32_t size = 1;
  float texelSize = 0;  // in world units; for a spot or point light, at its range
  Float4 sphere{};      // of a cascade: centre and radius
};

struct ShadowSettings {
  uint32_t width = 1;  // of the whole map
  uint32_t height = 1;
  float distance = 50;
  float border = 0.2f;  // the last part of the distance, over which shadows fade out
};

/// Diffuse light by normal, as the factors of 1, y, z, x, xy, yz, 3zz - 1, zx and xx - yy.
using SphericalHarmonics = std::array<Float3, 9>;

struct ReflectionProbe {
  float intensity = 1;
  Float3 position{};
  Float3 boxMin{-1e5f, -1e5f, -1e5f};
  Float3 boxMax{1e5f, 1e5f, 1e5f};
  float blendDistance = 1;
  bool boxProjection = false;
  int importance = 1;
};

struct Object {
  Matrix4 objectToWorld = identityMatrix;
  Float3 boundsMin{};  // in the world
  Float3 boundsMax{};
  uint32_t renderingLayers = 1;
  bool receivesMainLight = true;
  std::vector<uint32_t> lights;  // slots of the additional lights that reach it, most important first
  SphericalHarmonics ambient{};
  Float4 probeOcclusion{1, 1, 1, 1};
  Float4 lightmapScaleOffset{1, 1, 0, 0};
  ReflectionProbe probe;
  std::optional<ReflectionProbe> secondProbe;
  float lodFade = 1;  // 0 to 1 for the level that fades in, the same but negative for the one that fades out
  Float4 spriteColor{1, 1, 1, 1};
};

enum class BlendMode2D : uint8_t { Multiply, Additive, Subtractive };

struct BlendStyle {
  BlendMode2D mode = BlendMode2D::Multiply;
  int maskChannel = -1;  // of the sprite's mask, 0 to 3; -1: none
  bool invertMask = false;
};

// Buffers, byte for byte

struct CameraBuffer {  // UnityPerCamera
  Matrix4 view, inverseView, projection, inverseProjection, viewProjection, inverseViewProjection;
  Float4 position, projectionParams, screenParams, zBufferParams, orthoParams, pixelToScreenUv;
  Float4 time, sinTime, cosTime, deltaTime, timeParameters;
};

struct LightingBuffer {  // UnityLighting
  Float4 mainLightPosition, mainLightColor, mainLightOcclusionProbes;
  Uint4 mainLightLayerMask;
  Matrix4 mainLightWorldToLight;
  Float4 additionalLightsCount;
  std::array<Float4, 3> forwardPlusParams;
  Float4 ambientSky, ambientEquator, ambientGround, glossyEnvironmentColor, glossyEnvironmentDecode;
  Float4 subtractiveShadowColor, ambientOcclusionParam, fogColor, fogParams;
  Float4 planarShadowPlane, planarShadowColor;
  std::array<Matrix4, maxCascades + 1> mainLightWorldToShadow;
  std::array<Float4, maxCascades> cascadeSpheres;
  Float4 cascadeSquaredRadii, mainLightShadowParams, mainLightShadowmapSize;
  std::array<Float4, 2> mainLightShadowOffsets;
  Matrix4 staticWorldToShadow;
};

struct ShadowCasterBuffer {  // ShadowCasterSlices
  Float4 bias, light;
  Uint4 sliceCount;
  std::array<Matrix4, maxSlicesPerDraw> worldToClip;
  std::array<Float4, maxSlicesPerDraw> tile, sliceBias;
};

struct ShapeLightBuffer {  // ShapeLights
  struct Style {
    Float4 maskFilter, invertedFilter, blendFactors;
  };
  std::array<Style, maxBlendStyles> styles;
  float hdrEmulationScale, useSceneLighting;
  Float2 unused;
};

struct DebugBuffer {  // DebugDisplay
  Float4 color{1, 1, 1, 1};
  Float4 invalidModeColor{1, 0, 1, 1};
  int32_t materialMode = 0;
  int32_t lightingMode = 0;  // 1 shows the cascades
  int32_t lightingFeatureFlags = 0;
  int32_t materialValidationMode = 0;
  int32_t sceneOverrideMode = 0;
  float minAlbedoLuminance = 0.01f;
  float maxAlbedoLuminance = 0.9f;
  float minMetallic = 0;
  float maxMetallic = 0.9f;
  Float3 unused{};
};

struct DrawBuffer {  // UnityPerDraw
  struct Probe {
    Float4 decode, boxMax, boxMin, position;
  };
  Matrix4 objectToWorld, worldToObject;
  Float4 lodFade, worldTransformParams;
  Uint4 renderingLayer;
  Float4 lightData;
  std::array<Float4, 2> lightIndices;
  Float4 probesOcclusion, lightmapScaleOffset;
  std::array<Float4, 7> sphericalHarmonics;
  std::array<Probe, 2> probes;
  Float4 boundsMin, boundsMax, spriteColor;
};

/// A whole buffer that is too large for a struct, or whose size follows Conventions::maxVisibleLights.
using BufferData = std::vector<Float4>;

// Packing

Matrix4 viewMatrix(const Camera& camera);
Matrix4 projectionMatrix(const Camera& camera, const Conventions& conventions = {});
CameraBuffer packCamera(const Camera& camera, const Conventions& conventions = {}, float seconds = 0,
                        float deltaSeconds = 1.0f / 60);

/// With no shadows and no Forward+ parameters. A scene without a main light passes a black one.
LightingBuffer packLighting(const Light& mainLight, const Environment& environment);
Result<> packMainLightShadows(LightingBuffer& buffer, const Light& mainLight,
                              std::span<const ShadowSlice> cascades, const ShadowSettings& settings);
/// For _STATIC_SHADOW_GRID. `worldToClip` is the orthographic view that the whole static map shows.
void packStaticShadows(LightingBuffer& buffer, const Matrix4& worldToClip);

/// Light i takes slot i. For Forward+, directional lights come first.
Result<BufferData> packAdditionalLights(std::span<const Light> lights, const Conventions& conventions = {});
Result<BufferData> packLightCookies(std::span<const Light> lights, const Conventions& conventions = {});
/// `slices[i]` belongs to light i: none, one for a spot light, or +x, -x, +y, -y, +z, -z for a point light.
Result<BufferData> packAdditionalShadows(std::span<const Light> lights,
                                         std::span<const std::vector<ShadowSlice>> slices,
                                         const ShadowSettings& settings, const Conventions& conventions = {});

/// For one draw of the ShadowCaster pass: one slice, or several under _SHADOW_SLICES_INSTANCED.
Result<ShadowCasterBuffer> packShadowCaster(const Light& light, std::span<const ShadowSlice> slices,
                                            const ShadowSettings& settings);

Result<ShapeLightBuffer> packShapeLights(std::span<const BlendStyle> styles, float hdrEmulationScale = 1);

/// Light that is `sky` for a normal that points up, `equator` for a level one and `ground` for down.
SphericalHarmonics gradientAmbient(const Float3& sky, const Float3& equator, const Float3& ground);
/// Lights past maxLightsPerObject are left out.
DrawBuffer packDraw(const Object& object);
Result<BufferData> packInstances(std::span<const Matrix4> objectToWorld);
/// A bone's matrix takes a vertex from the bind pose to its pose in object space.
Result<BufferData> packBones(std::span<const Matrix4> bones);

}  // namespace shadetrim
