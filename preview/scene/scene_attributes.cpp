#include "preview/scene/scene_attributes.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/error.h"
#include "base/text.h"
#include "preview/scene/scene.h"

namespace shadetrim {
namespace {

/// None unless the text is six or eight hexadecimal digits.
std::optional<std::vector<double>> hexChannels(std::string_view digits) {
  if (digits.size() != 6 && digits.size() != 8) return std::nullopt;
  std::vector<double> channels;
  for (const char* pair = digits.data(); pair != digits.data() + digits.size(); pair += 2) {
    unsigned value = 0;
    if (std::from_chars(pair, pair + 2, value, 16).ptr != pair + 2) return std::nullopt;
    channels.push_back(value / 255.);
  }
  return channels;
}

}  // namespace

Result<Float4> parseSceneColor(std::string_view text, const Location& where, bool linearByDefault) {
  std::string rest = toLower(trimSpace(text));
  bool linear = linearByDefault;
  for (const std::string_view space : {"srgb", "linear"}) {
    if (!rest.starts_with(space)) continue;
    linear = space == "linear";
    rest.erase(0, space.size());
  }
  std::vector<double> channels;
  if (rest.starts_with('#')) {
    channels = hexChannels(std::string_view(rest).substr(1)).value_or(channels);
    linear = false;
  } else {
    TRY_ASSIGN(channels, parseNumberList(rest, where, "the colour"));
  }
  if (channels.size() == 1) channels.resize(3, channels.front());
  if (channels.size() == 3) channels.push_back(1);
  if (channels.size() != 4)
    return fail(where, "'{}' is no colour: write 'r g b', 'r g b a' or '#rrggbb'", text);
  constexpr double brightestSrgb = 10;
  if (!linear && std::ranges::max(channels) > brightestSrgb) {
    return fail(
        where,
        "in the colour '{}' white is 1, not 255; write '#rrggbb', or 'linear r g b' for so bright a colour",
        text);
  }
  Float4 color;
  std::ranges::copy(channels, color.begin());
  for (size_t i = 0; !linear && i < 3; ++i) color[i] = srgbToLinear(color[i]);
  if (std::ranges::any_of(color, [](float part) { return !(part >= 0 && part <= SceneAttributes::largest); }))
    return fail(where, "the colour '{}' is negative or too bright", text);
  return color;
}

Result<std::vector<double>> parsePropertyValue(const Property& property, const PropertyText& given) {
  if (property.type == PropertyType::Color) {
    TRY_ASSIGN(const Float4 color, parseSceneColor(given.text, given.where, property.hdr));
    return std::vector<double>(color.begin(), color.end());
  }
  const std::string word = toLower(trimSpace(given.text));
  if (word == "true" || word == "false") return std::vector<double>(property.value.size(), word == "true");
  TRY_ASSIGN(std::vector<double> numbers, parseNumberList(given.text, given.where, property.name));
  if (numbers.size() == 1) return std::vector(property.value.size(), numbers[0]);
  if (numbers.size() == property.value.size()) return numbers;
  return fail(given.where, "{} takes {}, not '{}'", property.name, counted(property.value.size(), "number"),
              given.text);
}

bool SceneAttributes::ask(const std::string& name) {
  asked_.push_back(name);
  return has(name);
}

template <class T>
bool SceneAttributes::check(const Result<T>& result) {
  if (!result && status_) status_ = result.failure();
  return static_cast<bool>(result);
}

void SceneAttributes::require(bool condition, const std::string& message) {
  if (!condition) check<void>(fail(element_.where, "<{}>: {}", element_.name, message));
}

void SceneAttributes::text(const std::string& name, std::string& value) {
  if (ask(name)) value = trimSpace(element_.get(name));
}

void SceneAttributes::flag(const std::string& name, bool& value) {
  ask(name);
  if (const Result<bool> read = element_.flag(name, value); check(read)) value = *read;
}

void SceneAttributes::number(const std::string& name, float& value, double least, double most) {
  if (!ask(name)) return;
  const Result<double> read = element_.number(name, value);
  if (!check(read)) return;
  const bool inRange = *read >= least && *read <= most;
  require(inRange, fmt::format("'{}' is {}, but must be from {} to {}", name, *read, least, most));
  if (inRange) value = static_cast<float>(*read);
}

int64_t SceneAttributes::wholeNumber(const std::string& name, int64_t fallback, int64_t least, int64_t most) {
  if (!ask(name)) return fallback;
  const std::optional<int64_t> read = parseInteger(trimSpace(element_.get(name)));
  const bool valid = read && *read >= least && *read <= most;
  require(valid, fmt::format("'{}' is '{}', but must be a whole number from {} to {}", name,
                             element_.get(name), least, most));
  return valid ? *read : fallback;
}

void SceneAttributes::numbers(const std::string& name, std::span<float> values, bool uniform) {
  if (!ask(name)) return;
  Result<std::vector<double>> read = element_.numbers(name);
  if (!check(read)) return;
  if (uniform && read->size() == 1) *read = std::vector(values.size(), read->front());
  const bool whole = read->size() == values.size();
  const bool small = std::ranges::all_of(*read, [](double number) { return std::abs(number) <= largest; });
  const std::string typed = fmt::format("'{}' is '{}'", name, element_.get(name));
  require(whole, fmt::format("{}, but must be {}", typed, counted(values.size(), "number")));
  require(small, fmt::format("{}, but numbers are up to {} in size", typed, largest));
  if (whole && small) std::ranges::copy(*read, values.begin());
}

void SceneAttributes::color(const std::string& name, std::span<float> value) {
  if (!ask(name)) return;
  const Result<Float4> read = parseSceneColor(element_.get(name), element_.where);
  if (check(read)) std::copy_n(read->begin(), value.size(), value.begin());
}

void SceneAttributes::layers(const std::string& name, uint32_t& mask) {
  if (!ask(name)) return;
  mask = 0;
  for (const std::string& word : splitWords(element_.get(name), " ,\t\n")) {
    const int64_t layer = parseInteger(word).value_or(-1);
    require(layer >= 0 && layer < 32, fmt::format("a layer is a number from 0 to 31, not '{}'", word));
    mask |= 1U << (layer & 31);
  }
}

size_t SceneAttributes::indexAmong(const std::string& name, size_t fallback,
                                   const std::vector<std::string>& names) {
  ask(name);
  const Result<size_t> read = element_.choice(name, names, fallback);
  return check(read) ? *read : fallback;
}

std::vector<std::pair<std::string, std::string>> SceneAttributes::takeOthers() {
  std::vector<std::pair<std::string, std::string>> others;
  std::ranges::copy_if(element_.attributes, std::back_inserter(others), [&](const auto& attribute) {
    return std::ranges::count(asked_, attribute.first) == 0;
  });
  for (const auto& [name, value] : others) ask(name);
  return others;
}

Result<> SceneAttributes::finish() const {
  TRY(element_.allowAttributes(asked_));
  return status_;
}

}  // namespace shadetrim
