#pragma once

#include "base/hash.h"
#include "preview/renderer/frame.h"

namespace shadetrim {

struct ShadowViews {
  Light light;
  std::vector<ShadowSlice> slices;
};

/// A shadow atlas that keeps its static casters from frame to frame. A slice of them is drawn again when its
/// view, or any static caster in it, changes.
class ShadowMap {
 public:
  explicit ShadowMap(std::string name) : name_(std::move(name)) {}

  Result<gpu::Texture> draw(Frame& frame, std::span<const ShadowViews> views, const ShadowSettings& atlas,
                            std::span<const DrawItem* const> kept, std::span<const DrawItem* const> redrawn);

 private:
  Result<gpu::Texture> updateKept(Frame& frame, std::span<const ShadowViews> views,
                                  const ShadowSettings& atlas, std::span<const DrawItem* const> casters);

  std::string name_;
  gpu::Texture keptTexture_;
  std::map<std::pair<uint32_t, uint32_t>, Hash> drawn_;  // by a slice's corner: all that its texels came from
  std::vector<gpu::Texture> hashedTextures_;             // held, so that no other takes their address
};

struct ShadowMaps {
  ShadowMap mainLight{"main light's shadows"};
  ShadowMap additionalLights{"additional lights' shadows"};
  ShadowMap staticGrid{"static shadow grid"};
};

/// Draws the maps that the frame's variants read, and packs their uniforms.
Result<> drawShadows(Frame& frame, ShadowMaps& maps);

}  // namespace shadetrim
