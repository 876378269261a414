#include "compiler/shader/shaderlab/render_state.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace shadetrim {
namespace {

/// In the order of Unity's numbers, which is how a property gives a value.
template <class T>
using LabChoices = std::vector<std::pair<std::string, T>>;

class LabArguments {
 public:
  LabArguments(const LabCommand& command, const std::vector<Property>& properties)
      : command_(command), properties_(properties) {}

  /// Leaves `value` alone if the argument is a property that only the running game sets.
  template <class T>
  Result<> choose(size_t index, const LabChoices<T>& choices, T& value) const {
    if (index >= command_.arguments.size()) return fail(command_.where, "{} lacks a value", command_.name);
    const std::string& argument = command_.arguments[index];
    const std::optional<int64_t> number = numberAt(index);
    std::vector<std::string> names;
    for (const auto& [name, choice] : choices) {
      if (number == int64_t(names.size()) || toLower(name) == toLower(argument)) {
        value = choice;
        return {};
      }
      names.push_back(name);
    }
    if (argument.starts_with('[') && !number) return {};
    return fail(command_.where, "{} has no value '{}'{}", command_.name,
                number ? std::to_string(*number) : argument, didYouMean(argument, names));
  }

  std::optional<int64_t> numberAt(size_t index) const {
    const std::string& argument = command_.arguments[index];
    if (!argument.starts_with('[')) return parseInteger(argument);
    const auto found = std::ranges::find(properties_, argument.substr(1), &Property::name);
    if (found == properties_.end() || found->value.empty()) return std::nullopt;
    return int64_t(std::clamp(found->value[0], -1.0F, 256.0F));
  }

 private:
  const LabCommand& command_;
  const std::vector<Property>& properties_;
};

Result<> applyBlend(const LabCommand& command, const LabArguments& arguments, RenderState& state) {
  using enum BlendFactor;
  static const LabChoices<BlendFactor> factors = {{"Zero", Zero},
                                                  {"One", One},
                                                  {"DstColor", DstColor},
                                                  {"SrcColor", SrcColor},
                                                  {"OneMinusDstColor", OneMinusDstColor},
                                                  {"SrcAlpha", SrcAlpha},
                                                  {"OneMinusSrcColor", OneMinusSrcColor},
                                                  {"DstAlpha", DstAlpha},
                                                  {"OneMinusDstAlpha", OneMinusDstAlpha},
                                                  {"SrcAlphaSaturate", SrcAlphaSaturate},
                                                  {"OneMinusSrcAlpha", OneMinusSrcAlpha}};
  const std::vector<std::string>& words = command.arguments;
  const size_t first = !words.empty() && parseInteger(words[0]) ? 1 : 0;
  if (first == 1 && words[0] != "0") return {};  // the state is that of the first render target
  state.sourceColor = One;
  state.destinationColor = Zero;
  if (words.size() != first + 1 || toLower(words[first]) != "off") {
    TRY(arguments.choose(first, factors, state.sourceColor));
    TRY(arguments.choose(first + 1, factors, state.destinationColor));
  }
  state.sourceAlpha = state.sourceColor;
  state.destinationAlpha = state.destinationColor;
  if (words.size() <= first + 2) return {};
  TRY(arguments.choose(first + 2, factors, state.sourceAlpha));
  return arguments.choose(first + 3, factors, state.destinationAlpha);
}

Result<> applyColorMask(const LabCommand& command, const LabArguments& arguments, RenderState& state) {
  if (command.arguments.empty()) return fail(command.where, "ColorMask lacks a value");
  if (command.arguments.size() > 1 && command.arguments[1] != "0") return {};
  const std::string channels = toLower(command.arguments[0]);
  const std::optional<int64_t> bits = arguments.numberAt(0);
  if (!bits && channels.starts_with('[')) return {};
  if (!bits && channels.find_first_not_of("rgba") != std::string::npos)
    return fail(command.where, "ColorMask takes 0 or letters of RGBA, not '{}'", command.arguments[0]);
  state.colorMask = 0;
  for (int i = 0; i < 4; ++i) {
    // Unity's numbers have red as the highest bit.
    if (bits ? (*bits & (8 >> i)) != 0 : channels.find("rgba"[i]) != std::string::npos)
      state.colorMask |= 1 << i;
  }
  return {};
}

bool changesNothing(const LabCommand& command, const LabArguments& arguments) {
  for (size_t i = 0; i < command.arguments.size(); ++i) {
    const std::string word = toLower(command.arguments[i]);
    if (arguments.numberAt(i) != 0 && word != "off" && word != "add" && word != "false") return false;
  }
  return !command.arguments.empty();
}

}  // namespace

Result<> applyLabCommand(const LabCommand& command, const std::vector<Property>& properties,
                         RenderState& state, Diagnostics& warnings) {
  using enum Comparison;
  const LabArguments arguments(command, properties);
  const std::string name = toLower(command.name);
  if (name == "blend") return applyBlend(command, arguments, state);
  if (name == "colormask") return applyColorMask(command, arguments, state);
  if (name == "cull") {
    return arguments.choose<CullMode>(0,
                                      {{"Off", CullMode::Off},
                                       {"Front", CullMode::Front},
                                       {"Back", CullMode::Back},
                                       {"False", CullMode::Off}},
                                      state.cull);
  }
  if (name == "zwrite")
    return arguments.choose<bool>(0, {{"Off", false}, {"On", true}, {"False", false}, {"True", true}},
                                  state.depthWrite);
  if (name == "ztest") {
    static const LabChoices<Comparison> tests = {
        {"Off", Always},       {"Never", Never},     {"Less", Less},         {"Equal", Equal},
        {"LEqual", LessEqual}, {"Greater", Greater}, {"NotEqual", NotEqual}, {"GEqual", GreaterEqual},
        {"Always", Always},    {"Disabled", Always}, {"On", LessEqual}};
    return arguments.choose(0, tests, state.depthTest);
  }
  const bool affectsDrawing = name == "stencil" || name == "offset" || name == "blendop" ||
                              name == "alphatomask" || name == "conservative";
  if (affectsDrawing && !changesNothing(command, arguments))
    warn(warnings, command.where, "the render state has no place for {}; the engine must set it",
         command.name);
  return {};
}

Result<uint32_t> parseQueue(const std::string& tag, const Location& where) {
  static const LabChoices<int64_t> queues = {
      {"background", 1000},  {"geometry", 2000}, {"opaque", 2000}, {"alphatest", 2450},
      {"transparent", 3000}, {"overlay", 4000},  {"", 0}};
  const std::string text = toLower(replaceAll(replaceAll(tag, " ", ""), "+", ""));
  for (const auto& [name, base] : queues) {
    if (!text.starts_with(name)) continue;
    const std::optional<int64_t> offset = text == name ? 0 : parseInteger(text.substr(name.size()));
    if (offset) return uint32_t(std::clamp<int64_t>(*offset, -base, 5000) + base);
  }
  return fail(where, "the Queue '{}' is not Background, Geometry, AlphaTest, Transparent or Overlay", tag);
}

}  // namespace shadetrim
