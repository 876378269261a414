#include "preview/verify/compare.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace shadetrim {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

bool isFinite(const ProbeResult& picture, size_t pixel) {
  return std::ranges::all_of(picture.colors, [&](const Image& color) {
    return std::ranges::all_of(color.pixels[pixel], [](float value) { return std::isfinite(value); });
  });
}

/// Endless if only one of them is drawn, or finite.
double pixelError(const ProbeResult& reference, const ProbeResult& result, size_t pixel) {
  if (reference.drawn[pixel] != result.drawn[pixel]) return endless;
  if (!isFinite(reference, pixel) || !isFinite(result, pixel)) {
    return isFinite(reference, pixel) == isFinite(result, pixel) ? 0 : endless;
  }
  double error = std::abs(reference.depth.pixels[pixel][0] - result.depth.pixels[pixel][0]);
  for (size_t output = 0; output < std::max(reference.colors.size(), result.colors.size()); ++output) {
    const Float4 expected =
        output < reference.colors.size() ? reference.colors[output].pixels[pixel] : Float4{};
    const Float4 actual = output < result.colors.size() ? result.colors[output].pixels[pixel] : Float4{};
    for (size_t i = 0; i < expected.size(); ++i) {
      const double wanted = expected[i];
      error = std::max(error, std::abs(actual[i] - wanted) / std::max(std::abs(wanted), 1.));
    }
  }
  for (size_t output = 0; output < std::min(reference.integers.size(), result.integers.size()); ++output) {
    const uint32_t* expected = &reference.integers[output][4 * pixel];
    if (!std::equal(expected, expected + 4, &result.integers[output][4 * pixel])) error = std::max(error, 1.);
  }
  return error;
}

}  // namespace

Difference comparePictures(const Pictures& reference, const Pictures& result, double tolerance,
                           std::span<const Pictures> nudged) {
  Difference difference;
  uint64_t mostFaults = 0;
  for (size_t scene = 0; scene < reference.size(); ++scene) {
    const uint64_t before = difference.pixels + difference.nonFinite;
    for (size_t pixel = 0; pixel < reference[scene].drawn.size(); ++pixel) {
      if (!isFinite(result[scene], pixel)) {
        ++difference.nonFinite;
        continue;
      }
      const double error = pixelError(reference[scene], result[scene], pixel);
      double wobble = 0;
      for (const Pictures& other : nudged)
        wobble = std::max(wobble, pixelError(reference[scene], other[scene], pixel));
      if (error > tolerance && error <= tolerance + 2 * wobble) {
        ++difference.unstable;
        continue;
      }
      if (error > tolerance) ++difference.pixels;
      if (error != endless) difference.largestError = std::max(difference.largestError, error);
    }
    if (const uint64_t faults = difference.pixels + difference.nonFinite - before; faults > mostFaults) {
      mostFaults = faults;
      difference.scene = scene;
    }
  }
  return difference;
}

bool drewAnything(const Pictures& pictures) {
  return std::ranges::any_of(pictures, [](const ProbeResult& picture) {
    return std::find(picture.drawn.begin(), picture.drawn.end(), true) != picture.drawn.end();
  });
}

Image pictureToShow(const ProbeResult& picture) {
  const bool writesColor =
      std::ranges::any_of(picture.colors[0].pixels, [](const Float4& pixel) { return pixel != Float4{}; });
  Image shown = writesColor ? picture.colors[0] : picture.depth;
  for (uint32_t y = 0; y < shown.height; ++y) {
    for (uint32_t x = 0; x < shown.width; ++x) {
      const float shade = (x / 4 + y / 4) % 2 == 0 ? 0.04F : 0.06F;
      if (picture.discarded(x, y)) shown.at(x, y) = {shade, 1.3F * shade, 2 * shade, 1};
    }
  }
  return shown;
}

Image differenceToShow(const ProbeResult& reference, const ProbeResult& result, double tolerance) {
  Image shown(reference.depth.width, reference.depth.height);
  for (size_t pixel = 0; pixel < shown.pixels.size(); ++pixel) {
    const double error = pixelError(reference, result, pixel);
    if (!isFinite(result, pixel)) {
      shown.pixels[pixel] = {1, 0, 1, 1};
    } else if (error > tolerance) {
      shown.pixels[pixel] = {1, static_cast<float>(std::min(std::log10(error / tolerance) / 3, 1.)), 0, 1};
    }
  }
  return shown;
}

}  // namespace shadetrim
