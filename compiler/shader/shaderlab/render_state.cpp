#include "compiler/shader/shaderlab/render_state.h"

#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/text.h"

namespace shadetrim {
namespace {

/// The words for the values of a state, in the order of Unity's numbers. Other spellings follow a `|`.
std::string_view wordsOfState(StateField field) {
  using enum StateField;
  switch (field) {
    case Cull: return "Off|False|None Front Back|On|True";
    case DepthWrite:
    case DepthClip:
    case AlphaToMask:
    case Conservative: return "Off|False On|True";
    case DepthTest:
    case StencilFrontComparison:
    case StencilBackComparison:
      return "Off|Disabled|False Never Less Equal LEqual|LessEqual|On|True Greater NotEqual "
             "GEqual|GreaterEqual Always";
    case SourceColor:
    case DestinationColor:
    case SourceAlpha:
    case DestinationAlpha:
      return "Zero One DstColor SrcColor OneMinusDstColor SrcAlpha OneMinusSrcColor DstAlpha "
             "OneMinusDstAlpha SrcAlphaSaturate OneMinusSrcAlpha";
    case ColorOp:
    case AlphaOp:
      return "Add Sub RevSub Min Max LogicalClear LogicalSet LogicalCopy LogicalCopyInverted LogicalNoop "
             "LogicalInvert LogicalAnd LogicalNand LogicalOr LogicalNor LogicalXor LogicalEquiv "
             "LogicalAndReverse LogicalAndInverted LogicalOrReverse LogicalOrInverted Multiply Screen "
             "Overlay Darken Lighten ColorDodge ColorBurn HardLight SoftLight Difference Exclusion HSLHue "
             "HSLSaturation HSLColor HSLLuminosity";
    case StencilFrontPass:
    case StencilFrontFail:
    case StencilFrontDepthFail:
    case StencilBackPass:
    case StencilBackFail:
    case StencilBackDepthFail: return "Keep Zero Replace IncrSat DecrSat Invert IncrWrap DecrWrap";
    default: return {};
  }
}

/// Unity's numbers have red as the highest of four bits.
std::optional<double> numberOfChannels(const std::string& channels) {
  if (channels.find_first_not_of("rgba") != std::string::npos) return std::nullopt;
  int bits = 0;
  for (const char channel : channels) bits |= 8 >> std::string_view("rgba").find(channel);
  return bits;
}

class LabStateWriter {
 public:
  LabStateWriter(const LabCommand& command, const std::vector<Property>& properties, RenderState& state)
      : command_(command), properties_(properties), state_(state), words_(command.arguments) {}

  Result<> write() {
    using enum StateField;
    static const std::map<std::string, std::vector<StateField>> fieldsOfCommand = {
        {"cull", {Cull}},
        {"ztest", {DepthTest}},
        {"zwrite", {DepthWrite}},
        {"zclip", {DepthClip}},
        {"alphatomask", {AlphaToMask}},
        {"conservative", {Conservative}},
        {"offset", {OffsetFactor, OffsetUnits}}};
    if (command_.is("blend"))
      return writeBlend({SourceColor, DestinationColor, SourceAlpha, DestinationAlpha});
    if (command_.is("blendop")) return writeBlend({ColorOp, AlphaOp});
    if (command_.is("stencil")) return writeStencil();
    if (command_.is("colormask")) {
      if (words_.size() > 1) TRY(takeTarget(1));
      return writeEach({ColorMask});
    }
    const auto fields = fieldsOfCommand.find(toLower(command_.name));
    return fields == fieldsOfCommand.end() ? Result<>() : writeEach(fields->second);
  }

 private:
  Result<> takeTarget(size_t index) {
    const int64_t target = parseInteger(words_[index]).value_or(-1);
    if (target < 0 || target > 7)
      return fail(command_.where, "{} names the render target '{}'; they go from 0 to 7", command_.name,
                  words_[index]);
    target_ = uint32_t(target);
    words_.erase(words_.begin() + ptrdiff_t(index));
    return {};
  }

  /// The second half of the fields is for alpha, and repeats the first unless it is given.
  Result<> writeBlend(const std::vector<StateField>& fields) {
    if (words_.size() > 1 && parseInteger(words_[0])) TRY(takeTarget(0));
    if (command_.is("blend") && words_.size() == 1 && toLower(words_[0]) == "off") words_ = {"One", "Zero"};
    if (const std::vector<std::string> color = words_; color.size() == fields.size() / 2)
      words_.insert(words_.end(), color.begin(), color.end());
    return writeEach(fields);
  }

  Result<> writeStencil() {
    using enum StateField;
    // Those for both faces come last, since they win over those for one.
    static const std::vector<std::pair<std::string, std::vector<StateField>>> settings = {
        {"Ref", {StencilReference}},
        {"ReadMask", {StencilReadMask}},
        {"WriteMask", {StencilWriteMask}},
        {"CompFront", {StencilFrontComparison}},
        {"PassFront", {StencilFrontPass}},
        {"FailFront", {StencilFrontFail}},
        {"ZFailFront", {StencilFrontDepthFail}},
        {"CompBack", {StencilBackComparison}},
        {"PassBack", {StencilBackPass}},
        {"FailBack", {StencilBackFail}},
        {"ZFailBack", {StencilBackDepthFail}},
        {"Comp", {StencilFrontComparison, StencilBackComparison}},
        {"Pass", {StencilFrontPass, StencilBackPass}},
        {"Fail", {StencilFrontFail, StencilBackFail}},
        {"ZFail", {StencilFrontDepthFail, StencilBackDepthFail}}};
    state_.stencil = {};
    std::erase_if(state_.properties,
                  [](const StateProperty& named) { return named.field >= StencilReference; });
    std::map<std::string, std::string> given;
    for (size_t i = 0; i < words_.size(); i += 2) {
      if (i + 1 == words_.size()) return fail(command_.where, "{} in Stencil lacks a value", words_[i]);
      given[toLower(words_[i])] = words_[i + 1];
    }
    std::vector<std::string> known;
    for (const auto& [name, fields] : settings) {
      known.push_back(toLower(name));
      const auto value = given.extract(known.back());
      for (size_t i = 0; value && i < fields.size(); ++i) TRY(writeField(fields[i], value.mapped()));
    }
    if (given.empty()) return {};
    const std::string& unknown = given.begin()->first;
    return fail(command_.where, "Stencil has no setting '{}'{}", unknown, didYouMean(unknown, known));
  }

  Result<> writeEach(const std::vector<StateField>& fields) {
    if (words_.size() < fields.size()) return fail(command_.where, "{} lacks a value", command_.name);
    if (words_.size() > fields.size())
      return fail(command_.where, "{} has a value too many, '{}'", command_.name, words_[fields.size()]);
    for (size_t i = 0; i < fields.size(); ++i) TRY(writeField(fields[i], words_[i]));
    return {};
  }

  Result<> writeField(StateField field, const std::string& word) {
    std::erase_if(state_.properties, [&](const StateProperty& named) {
      return named.field == field && (target_ == allRenderTargets || named.target == target_);
    });
    if (word.starts_with('[')) {
      state_.properties.push_back({field, word.substr(1), target_});
      // A property that the shader does not declare is a global, which only the running game sets.
      const auto property = std::ranges::find(properties_, word.substr(1), &Property::name);
      if (property == properties_.end() || property->value.empty() ||
          state_.set(field, property->value[0], target_))
        return {};
      return fail(command_.where, "{} has no value {}, which it gets from {}", command_.name,
                  property->value[0], property->name);
    }
    std::optional<double> number = parseNumber(word.ends_with('f') ? word.substr(0, word.size() - 1) : word);
    if (!number && field == StateField::ColorMask) number = numberOfChannels(toLower(word));
    const std::vector<std::string> values = splitWords(wordsOfState(field));
    std::vector<std::string> names;
    for (size_t i = 0; i < values.size(); ++i) {
      for (const std::string& name : splitWords(values[i], "|")) {
        if (toLower(name) == toLower(word)) number = double(i);
        names.push_back(name);
      }
    }
    if (number && state_.set(field, float(*number), target_)) return {};
    if (field == StateField::ColorMask)
      return fail(command_.where, "ColorMask takes 0 or letters of RGBA, not '{}'", word);
    return fail(command_.where, "{} has no value '{}'{}", command_.name, word, didYouMean(word, names));
  }

  const LabCommand& command_;
  const std::vector<Property>& properties_;
  RenderState& state_;
  std::vector<std::string> words_;
  uint32_t target_ = allRenderTargets;
};

}  // namespace

Result<> applyLabCommand(const LabCommand& command, const std::vector<Property>& properties,
                         RenderState& state) {
  return LabStateWriter(command, properties, state).write();
}

Result<uint32_t> parseQueue(const std::string& tag, const Location& where) {
  static const std::vector<std::pair<std::string, int64_t>> queues = {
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
