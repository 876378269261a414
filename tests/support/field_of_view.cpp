#include "tests/support/field_of_view.h"

#include <algorithm>
#include <functional>

#include "tests/support/results.h"

namespace shadetrim::test {
namespace {

constexpr const char* joinCamerasSource = R"(
#pragma fragment Join
#include "scene_buffers.hlsl"
Texture2D _Players;
Texture2D _Mask;
float _Reveal;
float4 Join(float4 pixel : SV_Position) : SV_Target
{
    int3 at = int3(pixel.xy, 0);
    float4 players = _Players.Load(at) * saturate(_Mask.Load(at).r * _Reveal);
    return players + _BlitTexture.Load(at) * (1 - players.a);
})";

}  // namespace

ThreeCameras::ThreeCameras(const gpu::Device& device, const Scene& scene)
    : mapCamera_(device, sources_),
      playerCamera_(device, sources_),
      maskCamera_(device, sources_),
      map_(scene) {
  sources_.provide("join_cameras.hlsl", joinCamerasSource);
  const auto isPlayer = [&](const SceneObject& object) {
    return scene.materials[object.material.value()].source == "sprite_sight";
  };
  std::erase_if(map_.objects, isPlayer);
  map_.effects = {map_.materials.size()};
  SceneMaterial& join = map_.materials.emplace_back(SceneMaterial{.source = "join_cameras.hlsl"});

  players_ = scene;
  std::erase_if(players_.objects, std::not_fn(isPlayer));
  std::erase_if(players_.lights2D, [](const SceneLight2D& light) { return light.style != 1; });
  for (SceneMaterial& material : players_.materials) {
    if (material.source == "sprite_sight") material.source = "sprite_lit";
    const auto reveal = std::ranges::find(material.properties, "_Reveal", &PropertyText::name);
    if (reveal == material.properties.end()) continue;
    join.properties = {*reveal};
    material.properties.erase(reveal);
  }

  mask_ = players_;
  const float cover = 4 * scene.camera.orthographicSize;
  mask_.objects = {{.shape = "quad", .scale = {cover, cover, 1}, .sprite = true}};
}

RenderedFrame ThreeCameras::draw() {
  Diagnostics warnings;
  const RenderedFrame players = must(playerCamera_.draw(players_, warnings));
  const RenderedFrame mask = must(maskCamera_.draw(mask_, warnings));
  map_.materials.back().overrides.textures = {{"_Players", players.picture}, {"_Mask", mask.picture}};
  RenderedFrame joined = must(mapCamera_.draw(map_, warnings));
  joined.draws += players.draws + mask.draws;
  if (joined.gpuMilliseconds) *joined.gpuMilliseconds += *players.gpuMilliseconds + *mask.gpuMilliseconds;
  return joined;
}

}  // namespace shadetrim::test
