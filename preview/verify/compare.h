#pragma once

#include "preview/probe/probe.h"

namespace shadetrim {

/// A variant drawn in each probe scene.
using Pictures = std::vector<ProbeResult>;

/// The error of a number is its distance from the reference, divided by the reference where that is above 1.
/// Integers that differ at all have an error of at least 1.
constexpr double defaultTolerance = 2e-4;
/// For programs of true 16-bit arithmetic, which keeps three digits.
constexpr double halfTolerance = 2e-2;

struct Difference {
  uint64_t pixels = 0;      // beyond the tolerance, or drawn in only one of the two
  uint64_t unstable = 0;    // beyond the tolerance, but no further than rounding moves the reference
  uint64_t nonFinite = 0;   // pixels of the result that hold NaN or infinity
  double largestError = 0;  // among finite numbers of pixels that both drew
  size_t scene = 0;         // the one that shows the fault best

  bool passes() const { return pixels == 0 && nonFinite == 0; }
};

/// Compares every colour output, depth, and which pixels were drawn. `nudged` holds the reference again,
/// drawn with inputs that differ in their last bits. Where that alone changes a pixel, as at the edge of a
/// step, two correct programs may differ by as much.
Difference comparePictures(const Pictures& reference, const Pictures& result, double tolerance,
                           std::span<const Pictures> nudged = {});

bool drewAnything(const Pictures& pictures);

/// For people: the colour, or the depth of a pass that writes none. What was not drawn is a blue
/// checkerboard.
Image pictureToShow(const ProbeResult& picture);
/// Black where they agree; from red at the tolerance to yellow at a thousand times that; NaN is magenta.
Image differenceToShow(const ProbeResult& reference, const ProbeResult& result, double tolerance);

}  // namespace shadetrim
