#include <cmath>
#include <numbers>

#include "runtime/lighting/packing_math.h"

namespace shadetrim {

using packing::checkCount;
using packing::oneHot;
using packing::withW;

namespace {

float halfAngleRadians(float degrees) {
  return glm::radians(degrees) / 2;
}

Float4 attenuationOf(const Light& light) {
  // The library never reads y. URP writes it, and users' code may read it: 1 / (1 - 0.8^2).
  constexpr float unusedFadeTerm = 1 / 0.36f;
  Float4 attenuation = {0, 1, 0, 1};
  if (light.type != LightType::Directional) {
    attenuation[0] = 1 / std::max(light.range * light.range, 1e-4f);
    attenuation[1] = unusedFadeTerm;
  }
  if (light.type == LightType::Spot) {
    const float outer = std::cos(halfAngleRadians(light.spotAngle));
    attenuation[2] = 1 / std::max(std::cos(halfAngleRadians(light.innerSpotAngle)) - outer, 1e-3f);
    attenuation[3] = -outer * attenuation[2];
  }
  return attenuation;
}

Matrix4 worldToCookie(const Light& light) {
  glm::mat4 projection(1);
  if (light.type == LightType::Directional) {
    const Float2 size = light.cookie.value_or(LightCookie{}).size;
    projection[0][0] = 2 / size[0];
    projection[1][1] = 2 / size[1];
  } else if (light.type == LightType::Spot) {
    projection[0][0] = projection[1][1] = 1 / std::tan(halfAngleRadians(light.spotAngle));
    projection[2][3] = 1;
    projection[3][3] = 0;
  }
  return packing::fromGlm(projection * packing::worldToLocal(light.position, light.forward, light.up));
}

Float4 fogParamsOf(const Fog& fog) {
  constexpr float ln2 = std::numbers::ln2_v<float>;
  const float span = std::max(fog.end - fog.start, 1e-4f);
  return {fog.density / std::sqrt(ln2), fog.density / ln2, -1 / span, fog.end / span};
}

}  // namespace

LightingBuffer packLighting(const Light& mainLight, const Environment& environment) {
  LightingBuffer buffer{};
  buffer.mainLightPosition = packing::directionToward(mainLight);
  buffer.mainLightColor = withW(mainLight.color, mainLight.subtractive ? 0 : 1);
  buffer.mainLightOcclusionProbes = oneHot(mainLight.shadowMaskChannel);
  buffer.mainLightLayerMask[0] = mainLight.renderingLayers;
  buffer.mainLightWorldToLight = worldToCookie(mainLight);
  buffer.additionalLightsCount[0] = maxLightsPerObject;

  buffer.ambientSky = withW(environment.sky, 1);
  buffer.ambientEquator = withW(environment.equator, 1);
  buffer.ambientGround = withW(environment.ground, 1);
  buffer.glossyEnvironmentColor = withW(environment.reflectionColor, 1);
  buffer.glossyEnvironmentDecode = packing::linearDecode(environment.reflectionIntensity);
  buffer.subtractiveShadowColor = withW(environment.subtractiveShadowColor, 1);
  buffer.ambientOcclusionParam = {1, 0, 0, environment.directOcclusionStrength};
  buffer.fogColor = withW(environment.fog.color, 1);
  buffer.fogParams = fogParamsOf(environment.fog);
  buffer.planarShadowPlane = {0, 1, 0, environment.planarShadowHeight};
  buffer.planarShadowColor = environment.planarShadowColor;
  return buffer;
}

Result<BufferData> packAdditionalLights(std::span<const Light> lights, const Conventions& conventions) {
  const size_t slots = conventions.maxVisibleLights;
  TRY(checkCount(lights.size(), slots, "additional lights"));
  constexpr size_t arrays = 6;
  BufferData buffer(arrays * slots);
  for (size_t slot = 0; slot < lights.size(); ++slot) {
    const Light& light = lights[slot];
    const std::array<Float4, arrays> entries = {
        light.type == LightType::Directional ? packing::directionToward(light) : withW(light.position, 1),
        withW(light.color, light.subtractive ? 1 : 0),
        attenuationOf(light),
        light.type == LightType::Spot ? packing::directionToward(light) : Float4{0, 0, 1, 0},
        oneHot(light.shadowMaskChannel),
        std::bit_cast<Float4>(Uint4{light.renderingLayers})};
    for (size_t array = 0; array < arrays; ++array) buffer[array * slots + slot] = entries[array];
  }
  return buffer;
}

Result<BufferData> packLightCookies(std::span<const Light> lights, const Conventions& conventions) {
  const size_t slots = conventions.maxVisibleLights;
  TRY(checkCount(lights.size(), slots, "additional lights"));
  BufferData buffer(slots + slots * 4);
  for (size_t slot = 0; slot < lights.size(); ++slot) {
    if (!lights[slot].cookie) continue;
    buffer[slot] = lights[slot].cookie->atlasRect;
    packing::writeMatrix(buffer, slots + slot * 4, worldToCookie(lights[slot]));
  }
  return buffer;
}

Result<ShapeLightBuffer> packShapeLights(std::span<const BlendStyle> styles, float hdrEmulationScale) {
  TRY(checkCount(styles.size(), maxBlendStyles, "blend styles"));
  constexpr std::array<Float4, 3> factorsByMode = {{{1, 0}, {0, 1}, {0, -1}}};
  ShapeLightBuffer buffer{.hdrEmulationScale = hdrEmulationScale, .useSceneLighting = 1};
  for (size_t i = 0; i < styles.size(); ++i) {
    const Float4 channel = oneHot(styles[i].maskChannel);
    buffer.styles[i] = {channel, styles[i].invertMask ? channel : Float4{},
                        factorsByMode[static_cast<size_t>(styles[i].mode)]};
  }
  return buffer;
}

}  // namespace shadetrim
