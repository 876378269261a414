#include <algorithm>

#include "preview/scene/orientation.h"
#include "preview/verify/probe_scenes.h"
#include "runtime/lighting/packing_math.h"

namespace shadetrim {
namespace {

constexpr Float3 stageCenter = {0, 0, 0.6F};
constexpr ShadowSettings stageShadows{.width = 32, .height = 32, .distance = 3.2F, .border = 0.5F};

/// Near the identity, and different for each `step`.
Matrix4 leaning(float step) {
  const float s = 0.02F * step;
  return {1 - s, s, 0, 0, -s, 1 - s / 2, s, 0, s / 2, -s, 1, 0, s, -s / 2, s, 1};
}

Matrix4 worldToClip(const Camera& camera, const Conventions& conventions) {
  using packing::toGlm;
  return packing::fromGlm(toGlm(projectionMatrix(camera, conventions)) * toGlm(viewMatrix(camera)));
}

/// The maps hold noise, so a slice only has to cover the shape. Each of `count` has another quarter of the
/// map.
std::vector<ShadowSlice> slicesOf(const Light& light, uint32_t count, const Conventions& conventions) {
  const bool directional = light.type == LightType::Directional;
  const Float3 eye = directional ? Float3{-0.8F, 1.2F, -1.4F} : light.position;
  std::vector<ShadowSlice> slices;
  for (uint32_t i = 0; i < count; ++i) {
    const auto step = static_cast<float>(i);
    const Camera view{.position = eye,
                      .forward = directionBetween(eye, stageCenter),
                      .fieldOfView = 100 + step,
                      .orthographicSize = directional ? 1.4F + 0.1F * step : 0,
                      .nearPlane = 0.5F,
                      .farPlane = 5};
    slices.push_back({worldToClip(view, conventions),
                      i % 2 * 16,
                      i / 2 % 2 * 16,
                      16,
                      0.02F,
                      {-0.3F, 0.2F, 0.2F, 0.45F + 0.3F * step}});
  }
  return slices;
}

std::vector<Light> additionalLights(ShadowFilter filter) {
  constexpr Float3 spot = {0.9F, 1, -1};
  std::vector<Light> lights = {
      {.color = {0.1F, 0.15F, 0.25F}, .forward = {-0.5F, 0.4F, 0.8F}, .shadowMaskChannel = 1},
      {.type = LightType::Point, .color = {1.2F, 0.4F, 0.3F}, .position = {-1, -0.6F, -0.6F}, .range = 4},
      {.type = LightType::Spot,
       .color = {0.6F, 2, 0.8F},
       .position = spot,
       .forward = directionBetween(spot, stageCenter),
       .range = 6,
       .spotAngle = 50,
       .innerSpotAngle = 20,
       .shadowMaskChannel = 2,
       .cookie = LightCookie{.atlasRect = {0.5F, 0.5F, 0.25F, 0.25F}}},
      {.type = LightType::Point,
       .color = {0.2F, 0.3F, 0.9F},
       .position = {0.7F, -0.8F, -0.4F},
       .range = 3,
       .renderingLayers = 2,  // not the object's
       .cookie = LightCookie{}}};
  for (Light& light : lights) {
    light.shadowFilter = filter;
    light.shadowStrength = 0.8F;
  }
  return lights;
}

Object stageObject(uint32_t scene) {
  Object object{.objectToWorld = leaning(1),
                .boundsMin = {-1, -1, 0},
                .boundsMax = {1, 1, 1},
                .lights = {2, 0, 3, 1},
                .ambient = gradientAmbient({0.2F, 0.25F, 0.35F}, {0.15F, 0.15F, 0.15F}, {0.1F, 0.07F, 0.05F}),
                .probeOcclusion = {0.7F, 0.6F, 0.8F, 0.9F},
                .lightmapScaleOffset = {0.8F, 0.9F, 0.1F, 0.05F},
                .probe = {0.5F, {0.3F, 0.2F, 0}, {-1.2F, -2, -2}, {0.9F, 2, 2}, 0.8F, true},
                .secondProbe = ReflectionProbe{0.4F, {-0.2F, 0, 0}, {-0.8F, -1.5F, -3}, {3, 3, 3}, 1, true},
                .lodFade = scene % 2 == 0 ? 0.8F : -0.3F,
                .spriteColor = {1, 0.9F, 0.8F, 0.9F}};
  // A plain gradient has no second-order terms, and those are what a vertex can evaluate instead.
  for (size_t term = 4; term < object.ambient.size(); ++term) object.ambient[term] = {0.03F, 0.02F, 0.025F};
  return object;
}

/// Tiles of 16 pixels, each without one of the lights. Items 0 to 2 are lights, and 3 and 4 are probes.
void setClusters(gpu::Inputs& inputs, LightingBuffer& lighting) {
  constexpr uint32_t tilesAcross = probeSceneSize / 16;
  constexpr uint32_t bins = 8;
  constexpr uint32_t allItems = 0b11111;
  lighting.forwardPlusParams = {
      {{4, 0, 3, 1}, {tilesAcross, tilesAcross, tilesAcross, 1}, {bins, tilesAcross * tilesAcross, 0, 0}}};
  std::vector<double>& binWords = inputs.values["URP_ZBins"] = {};
  for (uint32_t bin = 0; bin < bins; ++bin) binWords.insert(binWords.end(), {2 << 16, 4 << 16 | 3, allItems});
  std::vector<double>& tileWords = inputs.values["urp_Tiles"] = {};
  for (uint32_t tile = 0; tile < tilesAcross * tilesAcross; ++tile)
    tileWords.push_back(allItems & ~(1U << tile % 7));
  inputs.values["urp_ReflProbes_BoxMin"] = {-1.2, -2, -2, 0, -0.8, -1.5, -3, 0};
  inputs.values["urp_ReflProbes_BoxMax"] = {0.9, 2, 2, 0.8, 3, 3, 3, 1};
}

/// Sets whole buffers, but not a user's own that only shares a name with the library's.
class LibraryBuffers {
 public:
  LibraryBuffers(gpu::Inputs& inputs, const ShaderReflection& shader) : inputs_(inputs), shader_(shader) {}

  template <class Block>
  void set(const std::string& name, const Block& block) {
    if (claim(name)) inputs_.setBuffer(name, block);
  }
  void set(const std::string& name, const BufferData& vectors) {
    if (claim(name)) inputs_.setArray<Float4>(name, vectors);
  }

 private:
  bool claim(const std::string& name) {
    const auto buffer = std::ranges::find(shader_.resources, name, &Resource::name);
    if (buffer == shader_.resources.end() || buffer->set == materialSet) return false;
    for (const BufferMember& member : buffer->members) inputs_.values.erase(member.name);
    return true;
  }

  gpu::Inputs& inputs_;
  const ShaderReflection& shader_;
};

Result<> setAdditionalLights(LibraryBuffers& buffers, ShadowFilter filter, const Conventions& conventions) {
  std::vector<Light> lights = additionalLights(filter);
  lights.resize(std::min<size_t>(lights.size(), conventions.maxVisibleLights));
  std::vector<std::vector<ShadowSlice>> slices(lights.size());
  if (conventions.maxVisibleLights >= 7) slices[1] = slicesOf(lights[1], 6, conventions);
  if (lights.size() > 2) slices[2] = slicesOf(lights[2], 1, conventions);
  TRY_ASSIGN(const BufferData packed, packAdditionalLights(lights, conventions));
  TRY_ASSIGN(const BufferData cookies, packLightCookies(lights, conventions));
  TRY_ASSIGN(const BufferData shadows, packAdditionalShadows(lights, slices, stageShadows, conventions));
  buffers.set("AdditionalLights", packed);
  buffers.set("LightCookies", cookies);
  buffers.set("AdditionalLightShadows", shadows);
  return {};
}

Result<> setDrawBuffers(LibraryBuffers& buffers, uint32_t scene) {
  const Matrix4 poses[] = {leaning(-1), leaning(2), leaning(-2), leaning(3)};
  const BlendStyle styles[] = {
      {}, {BlendMode2D::Additive, 0}, {BlendMode2D::Multiply, 1, true}, {BlendMode2D::Subtractive, 2}};
  TRY_ASSIGN(const BufferData instances, packInstances(poses));
  TRY_ASSIGN(const BufferData bones, packBones(poses));
  TRY_ASSIGN(const ShapeLightBuffer shapeLights, packShapeLights(styles, 1.5F));
  buffers.set("UnityPerDraw", packDraw(stageObject(scene)));
  buffers.set("UnityInstances", instances);
  buffers.set("UnityBones", bones);
  buffers.set("ShapeLights", shapeLights);
  buffers.set("DebugDisplay", DebugBuffer{.materialMode = scene == 1 ? 7 : 0,
                                          .lightingMode = scene == 2 ? 1 : 0,
                                          .lightingFeatureFlags = scene == 3 ? 1 | 4 | 8 | 16 : 0});
  return {};
}

}  // namespace

Result<> setLibraryStage(gpu::Inputs& inputs, const ShaderReflection& shader, uint32_t scene) {
  LibraryBuffers buffers(inputs, shader);
  const Conventions conventions{shader.reversedZ,
                                gpu::visibleLightsOf(shader).value_or(Conventions{}.maxVisibleLights)};
  constexpr Float3 eye = {0.15F, 0.35F, -1.5F};
  const Camera camera{
      eye, directionBetween(eye, stageCenter), {0, 1, 0}, 48, 0, 0.5F, 8, probeSceneSize, probeSceneSize};
  buffers.set("UnityPerCamera", packCamera(camera, conventions, 0.7F + static_cast<float>(scene)));

  const auto filter = static_cast<ShadowFilter>((scene + 2) % 4);
  const Light sun{.color = {1, 0.95F, 0.85F},
                  .position = {-0.8F, 1.2F, -1.4F},
                  .forward = {0.35F, -0.55F, 0.75F},
                  .renderingLayers = scene == 3 ? 2U : 1U,
                  .shadowMaskChannel = 0,
                  .shadowStrength = 0.7F,
                  .shadowFilter = filter,
                  .cookie = LightCookie{}};
  const Environment environment{.sky = {0.3F, 0.4F, 0.6F},
                                .equator = {0.25F, 0.25F, 0.3F},
                                .ground = {0.15F, 0.12F, 0.1F},
                                .reflectionColor = {0.2F, 0.25F, 0.3F},
                                .reflectionIntensity = 0.6F,
                                .fog = {.density = 0.2F, .start = 1, .end = 6},
                                .planarShadowHeight = -0.5F};
  const std::vector<ShadowSlice> cascades = slicesOf(sun, maxCascades, conventions);
  LightingBuffer lighting = packLighting(sun, environment);
  TRY(packMainLightShadows(lighting, sun, cascades, stageShadows));
  packStaticShadows(lighting, cascades.back().worldToClip);
  setClusters(inputs, lighting);
  buffers.set("UnityLighting", lighting);

  // Odd scenes have two instances, so two slices.
  const Light caster = scene < 2 ? sun : additionalLights(filter)[2];
  TRY_ASSIGN(const ShadowCasterBuffer casting,
             packShadowCaster(caster, slicesOf(caster, 1 + scene % 2, conventions), stageShadows));
  buffers.set("ShadowCasterSlices", casting);
  TRY(setAdditionalLights(buffers, filter, conventions));
  return setDrawBuffers(buffers, scene);
}

}  // namespace shadetrim
