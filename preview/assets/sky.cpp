#include "preview/assets/sky.h"

#include <algorithm>
#include <cmath>

namespace shadetrim {
namespace {

constexpr float goldenAngle = 2.39996323F;

Float3 unitDirection(const Float3& d) {
  const float scale = 1 / std::sqrt(d[0] * d[0] + d[1] * d[1] + d[2] * d[2]);
  return {d[0] * scale, d[1] * scale, d[2] * scale};
}

float smoothRamp(float from, float to, float value) {
  const float t = std::clamp((value - from) / (to - from), 0.F, 1.F);
  return t * t * (3 - 2 * t);
}

/// The cube map layout that Vulkan, Direct3D and OpenGL share; s and t run from -1 to 1.
Float3 cubeDirection(uint32_t face, float s, float t) {
  const Float3 faces[] = {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}};
  return unitDirection(faces[face]);
}

/// Directions about +z in proportion to the GGX lobe of a view along +z. Karis, Real Shading in Unreal
/// Engine 4, 2013.
std::vector<Float3> reflectionLobe(float roughness, int samples) {
  std::vector<Float3> lobe;
  for (int i = 0; i < samples; ++i) {
    const float share = (static_cast<float>(i) + 0.5F) / static_cast<float>(samples);
    const float cosineSquared = (1 - share) / (1 + (roughness * roughness - 1) * share);
    const float z = 2 * cosineSquared - 1;
    const float radius = std::sqrt(std::max(0.F, 1 - z * z));
    const float angle = goldenAngle * static_cast<float>(i);
    if (z > 0) lobe.push_back({radius * std::cos(angle), radius * std::sin(angle), z});
  }
  return lobe;
}

Float4 blurredSky(const Sky& sky, const Float3& axis, const std::vector<Float3>& lobe) {
  // No texel's centre lies on the y axis, except in the last mip.
  const Float3 right = std::abs(axis[1]) < 1 ? unitDirection({axis[2], 0, -axis[0]}) : Float3{1, 0, 0};
  const Float3 up{axis[1] * right[2], axis[2] * right[0] - axis[0] * right[2], -axis[1] * right[0]};
  Float4 sum{};
  for (const auto& [x, y, z] : lobe) {
    const Float3 radiance = skyRadiance(sky, {right[0] * x + up[0] * y + axis[0] * z, up[1] * y + axis[1] * z,
                                              right[2] * x + up[2] * y + axis[2] * z});
    sum = {sum[0] + radiance[0] * z, sum[1] + radiance[1] * z, sum[2] + radiance[2] * z, sum[3] + z};
  }
  return {sum[0] / sum[3], sum[1] / sum[3], sum[2] / sum[3], 1};
}

}  // namespace

Float3 skyRadiance(const Sky& sky, const Float3& direction) {
  const auto [x, y, z] = direction;
  const Float3& pole = y > 0 ? sky.zenith : sky.ground;
  const float nearHorizon = 1 - std::abs(y);
  const float horizon = y > 0 ? nearHorizon * nearHorizon * nearHorizon : smoothRamp(-0.2F, 0, y);
  float lamps = 0;
  if (sky.lamps > 0) {
    lamps = sky.lamps * (smoothRamp(0.94F, 0.97F, 0.72F * x + 0.42F * y - 0.55F * z) +
                         smoothRamp(0.90F, 0.96F, -0.80F * x + 0.36F * y + 0.48F * z) * 0.6F);
  }
  const auto channel = [&](int i) { return pole[i] + (sky.horizon[i] - pole[i]) * horizon + lamps; };
  return {channel(0), channel(1), channel(2)};
}

// Ramamoorthi and Hanrahan, An Efficient Representation for Irradiance Environment Maps, 2001.
SphericalHarmonics skyHarmonics(const Sky& sky) {
  constexpr int samples = 2048;
  // One over each polynomial's mean square on the sphere, times the cosine lobe's 1, 2/3 or 1/4.
  constexpr float weights[] = {1, 2, 2, 2, 15.F / 4, 15.F / 4, 5.F / 16, 15.F / 4, 15.F / 16};
  SphericalHarmonics coefficients{};
  for (int i = 0; i < samples; ++i) {
    const float y = 1 - (2 * static_cast<float>(i) + 1) / samples;
    const float x = std::sqrt(1 - y * y) * std::cos(goldenAngle * static_cast<float>(i));
    const float z = std::sqrt(1 - y * y) * std::sin(goldenAngle * static_cast<float>(i));
    const float polynomials[] = {1, y, z, x, x * y, y * z, 3 * z * z - 1, x * z, x * x - y * y};
    const Float3 radiance = skyRadiance(sky, {x, y, z});
    for (size_t term = 0; term < coefficients.size(); ++term) {
      for (int channel = 0; channel < 3; ++channel) {
        coefficients[term][channel] += radiance[channel] * polynomials[term] * weights[term] / samples;
      }
    }
  }
  return coefficients;
}

std::vector<Float4> skyReflections(const Sky& sky) {
  std::vector<Float4> texels;
  for (uint32_t mip = 0; mip < skyCubeMips; ++mip) {
    // The library reads mip 6p(1.7 - 0.7p) for the perceptual roughness p.
    const float perceptual = (1.7F - std::sqrt(2.89F - 2.8F * static_cast<float>(mip) / 6)) / 1.4F;
    const std::vector<Float3> lobe = reflectionLobe(perceptual * perceptual, mip == 0 ? 1 : 4 << mip);
    const uint32_t size = skyCubeSize >> mip;
    const auto centerOf = [&](uint32_t i) {
      return static_cast<float>(2 * i + 1) / static_cast<float>(size) - 1;
    };
    for (uint32_t texel = 0; texel < 6 * size * size; ++texel) {
      const Float3 axis =
          cubeDirection(texel / size / size, centerOf(texel % size), centerOf(texel / size % size));
      texels.push_back(blurredSky(sky, axis, lobe));
    }
  }
  return texels;
}

}  // namespace shadetrim
