#include "preview/verify/probe_scenes.h"

#include <algorithm>

#include "base/error.h"
#include "preview/assets/shapes.h"

namespace shadetrim {
namespace {

constexpr float wallDepth = 0.8F;
constexpr float ballWidth = 1.4F;

/// The probe has no depth test, so the wall comes first and the ball's far side is left out.
gpu::MeshData ballBeforeWall() {
  namespace attribute = gpu::attribute;
  gpu::MeshData mesh = *makeShape("sphere");
  std::vector<Float4>& positions = mesh.attributes[attribute::position];
  const auto wall = static_cast<uint32_t>(positions.size());
  std::vector<uint32_t> indices = {wall, wall + 1, wall + 2, wall, wall + 3, wall + 2};
  for (size_t i = 0; i < mesh.indices.size(); i += 3) {
    const std::span<const uint32_t> corners(&mesh.indices[i], 3);
    if (std::ranges::all_of(corners, [&](uint32_t corner) { return positions[corner][2] < 0.01F; })) {
      indices.insert(indices.end(), corners.begin(), corners.end());
    }
  }
  mesh.indices = std::move(indices);
  for (Float4& p : positions) p = {p[0] * ballWidth, p[1] * ballWidth, p[2] * ballWidth + wallDepth, 1};

  const gpu::MeshData quad = gpu::fullScreenQuad();
  for (const Float4& corner : quad.attributes.at(attribute::position)) {
    positions.push_back({corner[0] * 0.93F, corner[1] * 0.91F, wallDepth, 1});
    mesh.attributes[attribute::normal].push_back({0, 0.28F, -0.96F, 0});
    mesh.attributes[attribute::tangent].push_back({1, 0, 0, -1});
    mesh.attributes[attribute::texcoord0].push_back({corner[0] * 0.5F + 0.5F, corner[1] * 0.5F + 0.5F, 0, 0});
  }
  return mesh;
}

}  // namespace

gpu::MeshData probeShape(float nudge) {
  namespace attribute = gpu::attribute;
  constexpr uint32_t locations = 16;
  gpu::MeshData mesh = ballBeforeWall();
  const std::vector<Float4> positions = mesh.attributes[attribute::position];
  for (size_t i = 0; i < positions.size(); ++i) {
    const float u = positions[i][0] * 0.5F + 0.5F;
    const float v = positions[i][1] * 0.5F + 0.5F;
    Float4& uv = mesh.attributes[attribute::texcoord0][i];
    uv = {uv[0], uv[1], 0.2F + 0.6F * v, 0.9F - 0.5F * u};
    mesh.attributes[attribute::color].push_back(
        {0.4F + 0.6F * u, 1 - 0.5F * v, 0.9F - 0.4F * u, 0.5F + 0.5F * v});
    mesh.attributes[attribute::blendWeights].push_back({0.6F * u, 0.6F * (1 - u), 0.4F * v, 0.4F * (1 - v)});
    mesh.attributes[attribute::blendIndices].push_back({1, 0, 3, 2});
    for (uint32_t location = attribute::texcoord0 + 1; location < locations; ++location) {
      if (location == attribute::blendWeights || location == attribute::blendIndices) continue;
      const float shift = static_cast<float>(location) / 50;
      mesh.attributes[location].push_back({0.6F * u + shift, 0.6F * v + shift, 0.3F * v + shift, 1 - shift});
    }
  }
  for (auto& [location, values] : mesh.attributes) {
    for (Float4& value : values) value = {value[0] + nudge, value[1] + nudge, value[2] + nudge, value[3]};
  }
  return mesh;
}

Result<std::vector<Probe>> probeScenes(const gpu::Device& device, const ShaderReflection& shader) {
  TRY_ASSIGN(const gpu::Mesh mesh, gpu::makeMesh(device, probeShape()));
  std::vector<Probe> scenes;
  for (uint32_t scene = 0; scene < probeSceneCount; ++scene) {
    Probe probe{.width = probeSceneSize,
                .height = probeSceneSize,
                .mesh = mesh,
                .instances = 1 + scene % 2,
                .depthClamp = gpu::infoOf(device).depthClamp};
    TRY_ASSIGN(probe.inputs, seededInputs(device, shader, scene));
    TRY(setLibraryStage(probe.inputs, shader, scene));
    scenes.push_back(std::move(probe));
  }
  return scenes;
}

}  // namespace shadetrim
