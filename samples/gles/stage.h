#pragma once

#include <shadetrim/lighting.h>

// What the sample draws: a pyramid that throws its shadow on a floor.
namespace sample {

constexpr uint32_t pictureSize = 256;
constexpr uint32_t shadowSize = 512;
constexpr shadetrim::Conventions mobile{.reversedZ = false, .maxVisibleLights = 32};
constexpr shadetrim::Float4 clayColor = {0.8F, 0.45F, 0.3F, 1};
constexpr float claySmoothness = 0.4F;

struct Vertex {
  shadetrim::Float3 position;
  shadetrim::Float3 normal;
};

/// Clockwise triangles.
inline std::vector<Vertex> stageVertices() {
  std::vector<Vertex> vertices;
  for (const shadetrim::Float2& corner :
       {shadetrim::Float2{-3, -2}, {-3, 4}, {3, 4}, {-3, -2}, {3, 4}, {3, -2}}) {
    vertices.push_back({{corner[0], 0, corner[1]}, {0, 1, 0}});
  }
  for (const auto& [x, z] : {shadetrim::Float2{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
    const shadetrim::Float3 normal = {0.96F * x, 0.28F, 0.96F * z};
    vertices.push_back({{0, 12 / 7.F, 0}, normal});
    vertices.push_back({{(x - z) / 2, 0, (z + x) / 2}, normal});
    vertices.push_back({{(x + z) / 2, 0, (z - x) / 2}, normal});
  }
  return vertices;
}

struct Uniforms {
  shadetrim::CameraBuffer camera;
  shadetrim::LightingBuffer lighting;
  shadetrim::ShadowCasterBuffer caster;
  shadetrim::DrawBuffer draw;
};

inline shadetrim::Matrix4 multiply(const shadetrim::Matrix4& a, const shadetrim::Matrix4& b) {
  shadetrim::Matrix4 product{};
  for (size_t i = 0; i < product.size(); ++i) {
    for (size_t k = 0; k < 4; ++k) product[i] += a[k * 4 + i % 4] * b[i / 4 * 4 + k];
  }
  return product;
}

inline shadetrim::Result<Uniforms> stageUniforms() {
  using namespace shadetrim;
  const Camera eye{.position = {1.5F, 2.5F, -3.5F},
                   .forward = {-0.3F, -0.5F, 0.9F},
                   .width = pictureSize,
                   .height = pictureSize,
                   .topRowFirst = false};
  const Light sun{.forward = {0.6F, -0.64F, 0.48F}, .shadowFilter = ShadowFilter::Medium};
  const Camera fromSun{
      .position = {-3.6F, 3.84F, -2.88F}, .forward = sun.forward, .orthographicSize = 4, .farPlane = 14};
  const ShadowSlice slice{.worldToClip = multiply(projectionMatrix(fromSun, mobile), viewMatrix(fromSun)),
                          .size = shadowSize,
                          .texelSize = 8.F / shadowSize};
  const ShadowSettings shadows{.width = shadowSize, .height = shadowSize};
  const Object object{
      .ambient = gradientAmbient({0.2F, 0.25F, 0.35F}, {0.15F, 0.15F, 0.15F}, {0.1F, 0.1F, 0.1F}),
      .probe = {.intensity = 0}};

  LightingBuffer lighting = packLighting(sun, {});
  if (const Result<> packed = packMainLightShadows(lighting, sun, {&slice, 1}, shadows); !packed)
    return packed.failure();
  const Result<ShadowCasterBuffer> caster = packShadowCaster(sun, {&slice, 1}, shadows);
  if (!caster) return caster.failure();
  return Uniforms{packCamera(eye, mobile), lighting, *caster, packDraw(object)};
}

}  // namespace sample
