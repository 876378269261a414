#pragma once

#include "preview/renderer/renderer.h"

namespace shadetrim::test {

/// Draws a scene with `sprite_sight` materials the usual way: one camera for the map, one for what the sight
/// light reveals, one for that light as a mask, and a pass that joins them.
class ThreeCameras {
 public:
  ThreeCameras(const gpu::Device& device, const Scene& scene);

  /// With the draws and time of all three.
  RenderedFrame draw();

 private:
  Sources sources_;
  Renderer mapCamera_;
  Renderer playerCamera_;
  Renderer maskCamera_;
  Scene map_;
  Scene players_;
  Scene mask_;
};

}  // namespace shadetrim::test
