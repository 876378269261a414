#include "compiler/import/materialx/color_space.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/error.h"
#include "base/text.h"
#include "compiler/shader/color.h"

namespace shadetrim::mtlx {
namespace {

// From each set of primaries to those of Rec. 709; the two of ACES with Bradford's adaptation to D65.
using Gamut = std::array<float, 9>;
constexpr Gamut acesAp0 = {2.521686F,  -1.134131F, -0.387555F, -0.276480F, 1.372719F,
                           -0.096239F, -0.015378F, -0.152975F, 1.168353F};
constexpr Gamut acesAp1 = {1.705051F,  -0.621792F, -0.083259F, -0.130256F, 1.140805F,
                           -0.010548F, -0.024003F, -0.128969F, 1.152972F};
constexpr Gamut displayP3 = {1.224940F, -0.224940F, 0,          -0.042057F, 1.042057F,
                             0,         -0.019638F, -0.078636F, 1.098274F};
constexpr Gamut adobeRgb = {1.398356F, -0.398356F, 0, 0, 1, 0, 0, -0.042929F, 1.042929F};
constexpr Gamut rec2020 = {1.660491F,  -0.587641F, -0.072850F, -0.124550F, 1.132900F,
                           -0.008349F, -0.018151F, -0.100579F, 1.118730F};

struct NamedColorSpace {
  const char* names;
  ColorSpace space;
};

constexpr NamedColorSpace colorSpaces[] = {
    {"lin_rec709 lin_srgb linear none raw data unknown non_color linear_srgb linear_rec709 "
     "linear_rec709_srgb",
     {}},
    {"srgb_texture srgb_rec709 srgb_tx srgb", {.srgbCurve = true}},
    {"g18_rec709 gamma18", {.gamma = 1.8F}},
    {"g22_rec709 gamma22 gamma22_rec709_texture", {.gamma = 2.2F}},
    {"g24_rec709 gamma24 rec709_display", {.gamma = 2.4F}},
    {"lin_ap0 aces2065_1", {.gamut = &acesAp0}},
    {"acescg lin_ap1", {.gamut = &acesAp1}},
    {"g18_ap1", {.gamma = 1.8F, .gamut = &acesAp1}},
    {"g22_ap1", {.gamma = 2.2F, .gamut = &acesAp1}},
    {"srgb_ap1", {.srgbCurve = true, .gamut = &acesAp1}},
    {"lin_displayp3 lin_p3d65", {.gamut = &displayP3}},
    {"srgb_displayp3 srgb_p3d65", {.srgbCurve = true, .gamut = &displayP3}},
    {"lin_adobergb", {.gamut = &adobeRgb}},
    {"adobergb g22_adobergb", {.gamma = 563.0F / 256, .gamut = &adobeRgb}},
    {"lin_rec2020", {.gamut = &rec2020}}};

// Exporters pass on the names of their OpenColorIO setup, such as `Utility - sRGB - Texture`.
std::string colorSpaceKey(const std::string& name) {
  std::string key;
  for (const std::string& word : splitWords(toLower(name), " -_.()")) {
    if (word != "scene" && word != "utility" && word != "aces") key += word;
  }
  return key;
}

}  // namespace

Result<ColorSpace> readColorSpace(const std::string& name, const Element& element) {
  if (name.empty()) return ColorSpace();
  static const auto byName = [] {
    std::map<std::string, ColorSpace> spaces;
    for (const auto& [names, space] : colorSpaces) {
      for (const std::string& each : splitWords(names)) spaces[colorSpaceKey(each)] = space;
    }
    return spaces;
  }();
  const auto found = byName.find(colorSpaceKey(name));
  if (found != byName.end()) return found->second;
  std::vector<std::string> known;
  for (const NamedColorSpace& each : colorSpaces) known.push_back(splitWords(each.names)[0]);
  return fail(element.where(), "{} is in the colour space '{}', which is none of {}{}", element.describe(),
              name, join(known, ", "), didYouMean(name, known));
}

void convertToLinear(std::span<float> color, const ColorSpace& space) {
  convertColor(color, space.srgbCurve, false);
  if (space.gamma != 1) {
    for (float& channel : color.first(3))
      channel = static_cast<float>(std::pow(std::max<double>(channel, 0), space.gamma));
  }
  if (!space.gamut) return;
  const std::array before = {color[0], color[1], color[2]};
  for (size_t row = 0; row < 3; ++row) {
    color[row] = std::inner_product(before.begin(), before.end(), space.gamut->begin() + row * 3, 0.0F);
  }
}

}  // namespace shadetrim::mtlx
