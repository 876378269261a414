#pragma once

#include <array>
#include <span>

#include "compiler/import/materialx/document.h"

namespace shadetrim::mtlx {

/// The way to linear Rec. 709, which shading works in: a curve, then a matrix.
struct ColorSpace {
  bool srgbCurve = false;
  float gamma = 1;
  const std::array<float, 9>* gamut = nullptr;  // by rows; null for the primaries of Rec. 709
};

/// An empty name means no conversion. `element` is blamed for an unknown one.
Result<ColorSpace> readColorSpace(const std::string& name, const Element& element);

/// Leaves alpha alone.
void convertToLinear(std::span<float> color, const ColorSpace& space);

}  // namespace shadetrim::mtlx
