#include <algorithm>

#include "base/error.h"
#include "preview/renderer/shadow_map.h"

namespace shadetrim {
namespace {

struct Casters {
  std::vector<const DrawItem*> fixed;  // the static ones
  std::vector<const DrawItem*> kept;   // the same, unless the cache is off
  std::vector<const DrawItem*> redrawn;
  WorldBounds bounds = noBounds;
  WorldBounds fixedBounds = noBounds;
};

Casters castersOf(const Frame& frame) {
  Casters casters;
  for (const DrawItem& item : frame.items) {
    const SceneObject& object = *item.object;
    if (object.casting == ShadowCasting::Off || !item.material->shader->findPass({"ShadowCaster"})) continue;
    if (object.isStatic && frame.scene.shadows.cache) {
      casters.kept.push_back(&item);
    } else {
      casters.redrawn.push_back(&item);
    }
    casters.bounds = joinedBounds(casters.bounds, item.place.bounds);
    if (!object.isStatic) continue;
    casters.fixed.push_back(&item);
    casters.fixedBounds = joinedBounds(casters.fixedBounds, item.place.bounds);
  }
  if (casters.bounds.min[0] > casters.bounds.max[0])
    casters.bounds = {frame.camera.position, frame.camera.position};
  return casters;
}

/// `atlas` gets its size.
Result<> placeSlices(const Frame& frame, std::span<std::vector<ShadowSlice>> slices, ShadowSettings& atlas) {
  atlas.distance = frame.scene.shadows.distance;
  atlas.border = frame.scene.shadows.fade;
  placeInAtlas(slices, atlas);
  const gpu::DeviceInfo& device = gpu::infoOf(frame.assets.device());
  if (atlas.width <= device.maxTextureSize) return {};
  return fail({}, "the shadow atlas would be {} texels wide, but {} allows {}; lower the resolution",
              atlas.width, device.name, device.maxTextureSize);
}

Result<> drawMainLightShadows(Frame& frame, const Casters& casters, ShadowMap& map) {
  const SceneShadows& shadows = frame.scene.shadows;
  const Light& light = frame.mainLight->light;
  const float distance = std::min(shadows.distance, frame.camera.farPlane);
  std::vector<float> ends =
      splitCascades(frame.camera.nearPlane, distance, shadows.cascades, shadows.logarithmic);
  for (size_t i = 0; i < shadows.manualSplits.size() && i + 1 < ends.size(); ++i)
    ends[i] = shadows.manualSplits[i] * distance;
  ShadowViews views{
      light, fitCascades(frame.camera, light, ends, shadows.resolution, casters.bounds, frame.conventions)};
  ShadowSettings atlas;
  TRY(placeSlices(frame, {&views.slices, 1}, atlas));
  TRY(packMainLightShadows(frame.lighting, light, views.slices, atlas));
  TRY_ASSIGN(frame.inputs.textures["_MainLightShadowmapTexture"],
             map.draw(frame, {&views, 1}, atlas, casters.kept, casters.redrawn));
  return {};
}

Result<> drawStaticGrid(Frame& frame, const Casters& casters, ShadowMap& map) {
  const SceneShadows& shadows = frame.scene.shadows;
  ShadowViews views{frame.mainLight->light};
  views.light.shadowFilter = ShadowFilter::Hard;
  StaticShadowGrid grid = fitStaticGrid(views.light, casters.fixedBounds, shadows.gridCells,
                                        shadows.gridResolution, frame.conventions);
  packStaticShadows(frame.lighting, grid.worldToClip);
  views.slices = std::move(grid.cells);
  const uint32_t side = shadows.gridCells * shadows.gridResolution;
  TRY_ASSIGN(frame.inputs.textures["_StaticShadowmapTexture"],
             map.draw(frame, {&views, 1}, {side, side}, casters.fixed, {}));
  return {};
}

Result<> drawAdditionalShadows(Frame& frame, const Casters& casters, ShadowMap& map) {
  std::vector<std::vector<ShadowSlice>> slices(frame.lights.size());
  for (size_t slot = 0; slot < slices.size(); ++slot) {
    if (frame.lightCasts[slot])
      slices[slot] =
          fitPunctualShadow(frame.lights[slot], frame.scene.shadows.lightResolution, frame.conventions);
  }
  ShadowSettings atlas;
  TRY(placeSlices(frame, slices, atlas));
  TRY_ASSIGN(const BufferData buffer, packAdditionalShadows(frame.lights, slices, atlas, frame.conventions));
  frame.inputs.setArray<Float4>("AdditionalLightShadows", buffer);
  std::vector<ShadowViews> views;
  for (size_t slot = 0; slot < slices.size(); ++slot) {
    if (!slices[slot].empty()) views.push_back({frame.lights[slot], std::move(slices[slot])});
  }
  TRY_ASSIGN(frame.inputs.textures["_AdditionalLightsShadowmapTexture"],
             map.draw(frame, views, atlas, casters.kept, casters.redrawn));
  return {};
}

}  // namespace

Result<> drawShadows(Frame& frame, ShadowMaps& maps) {
  const Casters casters = castersOf(frame);
  if (frame.mainLight && frame.mainLight->shadows) {
    if (frame.reads("_MainLightShadowmapTexture") || frame.reads("_ScreenSpaceShadowmapTexture"))
      TRY(drawMainLightShadows(frame, casters, maps.mainLight));
    if (frame.reads("_StaticShadowmapTexture") && frame.scene.shadows.gridCells > 0 && !casters.fixed.empty())
      TRY(drawStaticGrid(frame, casters, maps.staticGrid));
  }
  if (frame.reads("AdditionalLightShadows"))
    TRY(drawAdditionalShadows(frame, casters, maps.additionalLights));
  return {};
}

}  // namespace shadetrim
