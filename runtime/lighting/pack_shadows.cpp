#include "runtime/lighting/packing_math.h"

namespace shadetrim {

using packing::checkCount;
using packing::withW;

namespace {

/// Scale and offset of the slice's square, in the map's UV.
Float4 sliceRect(const ShadowSlice& slice, const ShadowSettings& map) {
  const auto width = static_cast<float>(map.width);
  const auto height = static_cast<float>(map.height);
  return {slice.size / width, slice.size / height, slice.x / width, slice.y / height};
}

Matrix4 worldToShadowUv(const Matrix4& worldToClip, const Float4& rect) {
  glm::mat4 clipToUv(1);
  clipToUv[0][0] = rect[0] / 2;
  clipToUv[1][1] = rect[1] / 2;
  clipToUv[3] = {rect[0] / 2 + rect[2], rect[1] / 2 + rect[3], 0, 1};
  return packing::fromGlm(clipToUv * packing::toGlm(worldToClip));
}

/// Scale and bias from the squared distance to the fade.
Float2 distanceFadeOf(const ShadowSettings& settings) {
  const float end = settings.distance * settings.distance;
  constexpr float steepest = 1000;  // a border of no width would divide by zero
  if (settings.border < 1e-4f || end == 0) return {steepest, -steepest * end};
  const float start = (1 - settings.border) * (1 - settings.border) * end;
  return {1 / (end - start), -start / (end - start)};
}

/// The map's size, then the four taps of the low quality.
std::array<Float4, 3> samplingDataOf(const ShadowSettings& map) {
  const auto width = static_cast<float>(map.width);
  const auto height = static_cast<float>(map.height);
  const float u = 0.5f / width;
  const float v = 0.5f / height;
  return {{{1 / width, 1 / height, width, height}, {-u, -v, u, -v}, {-u, v, u, v}}};
}

Float4 casterBiasOf(const Light& light, const ShadowSlice& slice) {
  // A wider filter compares texels that lie farther from the point.
  constexpr std::array<float, 4> radiusByFilter = {1, 1.5f, 2.5f, 3.5f};
  const float scale = -slice.texelSize * radiusByFilter[static_cast<size_t>(light.shadowFilter)];
  // Shrinking a caster differently in each cube face would open cracks between them.
  const float normalBias = light.type == LightType::Point ? 0 : light.normalBias;
  return {light.depthBias * scale, normalBias * scale, 0, 0};
}

}  // namespace

Result<> packMainLightShadows(LightingBuffer& buffer, const Light& mainLight,
                              std::span<const ShadowSlice> cascades, const ShadowSettings& settings) {
  TRY(checkCount(cascades.size(), maxCascades, "cascades"));
  buffer.mainLightWorldToShadow = {};
  buffer.cascadeSpheres = {};
  buffer.cascadeSquaredRadii = {};
  for (size_t i = 0; i < cascades.size(); ++i) {
    const ShadowSlice& cascade = cascades[i];
    buffer.mainLightWorldToShadow[i] = worldToShadowUv(cascade.worldToClip, sliceRect(cascade, settings));
    buffer.cascadeSpheres[i] = cascade.sphere;
    buffer.cascadeSquaredRadii[i] = cascade.sphere[3] * cascade.sphere[3];
  }
  const auto [scale, bias] = distanceFadeOf(settings);
  const auto [size, offset0, offset1] = samplingDataOf(settings);
  buffer.mainLightShadowParams = {mainLight.shadowStrength, static_cast<float>(mainLight.shadowFilter), scale,
                                  bias};
  buffer.mainLightShadowmapSize = size;
  buffer.mainLightShadowOffsets = {offset0, offset1};
  return {};
}

void packStaticShadows(LightingBuffer& buffer, const Matrix4& worldToClip) {
  buffer.staticWorldToShadow = worldToShadowUv(worldToClip, {1, 1, 0, 0});
}

Result<BufferData> packAdditionalShadows(std::span<const Light> lights,
                                         std::span<const std::vector<ShadowSlice>> slices,
                                         const ShadowSettings& settings, const Conventions& conventions) {
  const size_t slots = conventions.maxVisibleLights;
  TRY(checkCount(lights.size(), slots, "additional lights"));
  if (slices.size() > lights.size())
    return fail({}, "there are shadow slices for {} lights, but only {} lights", slices.size(),
                lights.size());
  size_t sliceCount = 0;
  for (const std::vector<ShadowSlice>& ofLight : slices) sliceCount += ofLight.size();
  TRY(checkCount(sliceCount, slots, "shadow slices"));

  constexpr size_t paramsAt = 4;
  const size_t matricesAt = paramsAt + slots;
  BufferData buffer(matricesAt + slots * 4);
  const auto [scale, bias] = distanceFadeOf(settings);
  buffer[0] = {scale, bias, 0, 0};
  std::ranges::copy(samplingDataOf(settings), &buffer[1]);
  std::fill_n(&buffer[paramsAt], slots, Float4{0, 0, 0, -1});

  size_t next = 0;
  for (size_t slot = 0; slot < slices.size(); ++slot) {
    if (slices[slot].empty()) continue;
    const Light& light = lights[slot];
    const bool point = light.type == LightType::Point;
    if (const size_t needed = point ? maxSlicesPerDraw : 1; slices[slot].size() != needed)
      return fail({}, "light {} has {} shadow slices, but needs {}", slot, slices[slot].size(), needed);
    buffer[paramsAt + slot] = {light.shadowStrength, static_cast<float>(light.shadowFilter),
                               point ? 1.0f : 0.0f, static_cast<float>(next)};
    for (const ShadowSlice& slice : slices[slot])
      packing::writeMatrix(buffer, matricesAt + 4 * next++,
                           worldToShadowUv(slice.worldToClip, sliceRect(slice, settings)));
  }
  return buffer;
}

Result<ShadowCasterBuffer> packShadowCaster(const Light& light, std::span<const ShadowSlice> slices,
                                            const ShadowSettings& settings) {
  TRY(checkCount(slices.size(), maxSlicesPerDraw, "shadow slices in one draw"));
  ShadowCasterBuffer buffer{};
  buffer.light =
      light.type == LightType::Directional ? packing::directionToward(light) : withW(light.position, 1);
  buffer.sliceCount[0] = slices.size();
  for (size_t i = 0; i < slices.size(); ++i) {
    const auto [width, height, left, bottom] = sliceRect(slices[i], settings);
    buffer.worldToClip[i] = slices[i].worldToClip;
    buffer.tile[i] = {width, height, 2 * left + width - 1, 2 * bottom + height - 1};
    buffer.sliceBias[i] = casterBiasOf(light, slices[i]);
  }
  buffer.bias = buffer.sliceBias[0];
  return buffer;
}

}  // namespace shadetrim
