#include "compiler/shader/color.h"

#include <algorithm>
#include <cmath>

namespace shadetrim {

// The curve is that of IEC 61966-2-1.
void convertColor(std::span<float> color, bool isSrgb, bool gamma) {
  if (isSrgb == gamma) return;
  for (float& channel : color.first(std::min<size_t>(color.size(), 3))) {
    const double c = channel;
    if (isSrgb) {
      channel = static_cast<float>(c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4));
    } else {
      channel = static_cast<float>(c <= 0.0031308 ? c * 12.92 : 1.055 * std::pow(c, 1 / 2.4) - 0.055);
    }
  }
}

}  // namespace shadetrim
