#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "shadetrim/lighting.h"

namespace shadetrim {

/// Light that comes from all around: three colours by height, and two soft lamps for shiny surfaces to show.
struct Sky {
  Float3 zenith{0.16F, 0.28F, 0.55F};
  Float3 horizon{0.52F, 0.58F, 0.66F};
  Float3 ground{0.16F, 0.15F, 0.14F};
  float lamps = 0;  // their radiance

  bool operator==(const Sky&) const = default;
};

Float3 skyRadiance(const Sky& sky, const Float3& direction);

/// The light that a white matte surface returns.
SphericalHarmonics skyHarmonics(const Sky& sky);

constexpr uint32_t skyCubeSize = 64;
constexpr uint32_t skyCubeMips = 7;

/// The texels of a cube, mip after mip, each blurred for the roughness at which the library reads it.
std::vector<Float4> skyReflections(const Sky& sky);

}  // namespace shadetrim
