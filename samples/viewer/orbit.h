#pragma once

#include "preview/scene/scene.h"

namespace shadetrim::viewer {

/// A direction as two angles in degrees. Zero is +z; pitch looks down.
struct Heading {
  float yaw = 0;
  float pitch = 0;

  static Heading of(const Float3& direction);
  Float3 direction() const;
  /// Stops short of the poles.
  Heading turned(float right, float down) const;
};

/// A camera that looks at a point.
struct Orbit {
  Float3 pivot{};
  Heading heading;
  float distance = 1;
  float orthographicSize = 0;
  float fieldOfView = 45;

  /// The scene's own view. The pivot is as deep as its objects are on average.
  static Orbit of(const Scene& scene);
  void zoom(float factor);
  /// Drags the scene, by shares of the picture's shorter side.
  void pan(float right, float down);
  void aim(Camera& camera) const;
};

/// In a picture that is taller than it is wide, the field of view is taken across.
void fitNarrowPicture(Camera& camera);

}  // namespace shadetrim::viewer
