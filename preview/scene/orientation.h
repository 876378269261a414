#pragma once

#include "shadetrim/lighting.h"

namespace shadetrim {

/// Degrees about z, then x, then y, as in Unity's inspector.
Matrix4 rotationMatrix(const Float3& degrees);

/// From one point to another, not normalized.
inline Float3 directionBetween(const Float3& from, const Float3& to) {
  return {to[0] - from[0], to[1] - from[1], to[2] - from[2]};
}

}  // namespace shadetrim
