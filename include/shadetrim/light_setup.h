#pragma once

#include "shadetrim/lighting.h"

// Decides what each shadow map shows and which lights reach each part of the screen. <shadetrim/lighting.h>
// packs the results.
namespace shadetrim {

struct WorldBounds {
  Float3 min{};
  Float3 max{};
};

/// Texels that each slice keeps free along its sides, so that no filter reads its neighbour in an atlas.
constexpr uint32_t shadowMarginTexels = 5;
constexpr uint32_t minShadowSliceSize = 32;

/// The depth at which each cascade ends. `logarithmic` blends from uniform splits at 0 to logarithmic ones at
/// 1; between them lies the practical scheme of Zhang et al., Parallel-Split Shadow Maps, 2006.
std::vector<float> splitCascades(float nearPlane, float distance, uint32_t count, float logarithmic);

/// One slice of `size` texels for each of the rising depths in `ends`. Its texels stay fixed in the world
/// while the camera moves and turns, and its depth range takes in every caster within `casters`.
std::vector<ShadowSlice> fitCascades(const Camera& camera, const Light& light, std::span<const float> ends,
                                     uint32_t size, const WorldBounds& casters,
                                     const Conventions& conventions = {});

/// One slice for a spot light, or six for a point light.
std::vector<ShadowSlice> fitPunctualShadow(const Light& light, uint32_t size,
                                           const Conventions& conventions = {});

/// Maps that together show a whole region to a directional light, for packStaticShadows.
struct StaticShadowGrid {
  Matrix4 worldToClip = identityMatrix;  // of all cells together
  std::vector<ShadowSlice> cells;        // already placed, in a map of cellsASide * size texels a side
};

StaticShadowGrid fitStaticGrid(const Light& light, const WorldBounds& region, uint32_t cellsASide,
                               uint32_t size, const Conventions& conventions = {});

/// Gives the slices of all lights their places in one map, and `settings` that map's size.
void placeInAtlas(std::span<std::vector<ShadowSlice>> slicesByLight, ShadowSettings& settings);

/// False if the box surely lies beside the view, so that a caster in it need not be drawn.
bool mayShowIn(const Matrix4& worldToClip, const WorldBounds& bounds);

/// For Object::lights: the slots of the lights that reach the box, brightest first.
std::vector<uint32_t> chooseObjectLights(std::span<const Light> lights, const WorldBounds& bounds);

struct ForwardPlusLights {
  std::array<Float4, 3> params{};  // for LightingBuffer::forwardPlusParams
  std::vector<uint32_t> bins;      // ForwardPlusBins
  std::vector<uint32_t> tiles;     // ForwardPlusTiles
};

/// `lights` are those given to packAdditionalLights, directional ones first.
Result<ForwardPlusLights> binLights(const Camera& camera, std::span<const Light> lights,
                                    const Conventions& conventions = {});

}  // namespace shadetrim
