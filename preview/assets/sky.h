#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "preview/gpu/image.h"

namespace shadetrim {

using Rgb = std::array<float, 3>;

/// Light that comes from all around: three colours by height, and two soft lamps for shiny surfaces to show.
struct Sky {
  Rgb zenith{0.16F, 0.28F, 0.55F};
  Rgb horizon{0.52F, 0.58F, 0.66F};
  Rgb ground{0.16F, 0.15F, 0.14F};
  float lamps = 0;  // their radiance

  bool operator==(const Sky&) const = default;
};

Rgb skyRadiance(const Sky& sky, const std::array<float, 3>& direction);

/// The light that a white matte surface returns, as coefficients of 1, y, z, x, xy, yz, 3z² - 1, xz, x² - y².
std::array<Rgb, 9> skyHarmonics(const Sky& sky);

constexpr uint32_t skyCubeSize = 64;
constexpr uint32_t skyCubeMips = 7;

/// The texels of a cube, mip after mip, each blurred for the roughness at which the library reads it.
std::vector<Float4> skyReflections(const Sky& sky);

}  // namespace shadetrim
