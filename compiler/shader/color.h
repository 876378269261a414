#pragma once

#include <span>

namespace shadetrim {

/// Takes the rgb of a colour from its own encoding to the one that shading works in: sRGB if `gamma`, else
/// linear.
void convertColor(std::span<float> color, bool isSrgb, bool gamma);

}  // namespace shadetrim
