#include "compiler/shader/shaderlab/fixed_function.h"

#include <map>
#include <set>

#include "base/error.h"
#include "base/text.h"

namespace shadetrim {
namespace {

/// Translates the commands one by one into statements of the fragment stage. There, `previous` is the colour
/// so far, and `primary` the one that it started with.
class FixedProgram {
 public:
  Result<> add(const LabCommand& command) {
    command_ = &command;
    next_ = 0;
    if (command.is("color")) {
      TRY_ASSIGN(primary_, color());
    } else if (command.is("fog")) {
      if (accept("mode")) fog_ = !accept("off");
    } else if (command.is("alphatest")) {
      return readAlphaTest();
    } else if (command.is("settexture")) {
      return readTextureStage();
    } else if (command.is("bindchannels")) {
      readChannels();
    }
    return {};
  }

  std::string text() const {
    std::string stages;
    for (size_t i = 0; i < stages_.size(); ++i) {
      const auto channel = channels_.find(fmt::format("texcoord{}", i));
      const bool second = channel != channels_.end() && channel->second == "texcoord1";
      stages += fmt::format("    texel = SAMPLE_TEXTURE2D({0}, sampler{0}, TRANSFORM_TEX(uv.{1}, {0}));\n{2}",
                            stages_[i].first, second ? "zw" : "xy", stages_[i].second);
    }
    return fmt::format(R"(#pragma vertex vert
#pragma fragment frag
{}#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
{}
float4 vert(float3 position : POSITION, float2 uv0 : TEXCOORD0, float2 uv1 : TEXCOORD1, inout float4 color : COLOR,
            out float4 uv : TEXCOORD0, out float fog : TEXCOORD1) : SV_Position
{{
    float4 positionCS = TransformObjectToHClip(position);
    uv = float4(uv0, uv1);
    fog = ComputeFogFactor(positionCS.z);
    return positionCS;
}}

float4 frag(float4 color : COLOR, float4 uv : TEXCOORD0, float fog : TEXCOORD1) : SV_Target
{{
    float4 primary = saturate({}), previous = primary, texel;
{}{}    return float4(MixFog(previous.rgb, fog), previous.a);
}}
)",
                       fog_ ? "#pragma multi_compile_fog\n" : "",
                       join(std::vector(declarations_.begin(), declarations_.end()), ""), primary_, stages,
                       alphaTest_);
  }

 private:
  std::string peek() const { return next_ < command_->arguments.size() ? command_->arguments[next_] : ""; }
  std::string take() {
    std::string word = peek();
    ++next_;
    return word;
  }
  bool accept(std::string_view word) {
    const bool found = toLower(peek()) == word;
    if (found) take();
    return found;
  }
  Failure unexpected(std::string_view wanted) const {
    return fail(command_->where, "{} needs {}, not '{}'", command_->name, wanted, peek());
  }

  /// Declares the property that comes next, if one does. `{0}` in the declaration is its name.
  std::optional<std::string> property(std::string_view declaration) {
    if (!peek().starts_with('[') || !isIdentifier(peek().substr(1))) return std::nullopt;
    std::string name = take().substr(1);
    declarations_.insert(replaceAll(declaration, "{0}", name));
    return name;
  }

  Result<std::string> color() {
    if (const auto name = property("float4 {0};\n")) return *name;
    if (!accept("(")) return unexpected("a colour or a property");
    std::vector<std::string> numbers;
    while (parseNumber(peek())) {
      numbers.push_back(take());
      accept(",");
    }
    if (!accept(")")) return unexpected("a number");
    numbers.resize(4, "1");
    return fmt::format("float4({})", join(numbers, ", "));
  }

  Result<> readAlphaTest() {
    static const std::map<std::string, std::string> operators = {{"greater", ">"}, {"gequal", ">="},
                                                                 {"less", "<"},    {"lequal", "<="},
                                                                 {"equal", "=="},  {"notequal", "!="}};
    alphaTest_ = accept("never") ? "    discard;\n" : "";
    if (!alphaTest_.empty() || accept("off") || accept("always")) return {};
    const auto found = operators.find(toLower(peek()));
    if (found == operators.end()) return unexpected("a comparison");
    take();
    std::optional<std::string> limit = property("float {0};\n");
    if (!limit && parseNumber(peek())) limit = take();
    if (!limit) return unexpected("a number or a property");
    alphaTest_ = fmt::format("    if (!(previous.a {} {})) discard;\n", found->second, *limit);
    return {};
  }

  /// `Bind "source", target`
  void readChannels() {
    while (accept("bind")) {
      const std::string source = toLower(unquotedArgument(take()));
      channels_[toLower(take())] = source;
    }
  }

  Result<std::string> source() {
    const bool inverted = accept("one") && accept("-");
    const std::map<std::string, std::string> sources = {
        {"previous", "previous"}, {"primary", "primary"}, {"texture", "texel"}, {"constant", constant_}};
    const auto found = sources.find(toLower(peek()));
    if (found == sources.end()) return unexpected("previous, primary, texture or constant");
    take();
    return fmt::format("({}{}{})", inverted ? "1 - " : "", found->second, accept("alpha") ? ".aaaa" : "");
  }

  Result<std::string> combination() {
    TRY_ASSIGN(std::string formula, source());
    if (accept("lerp")) {
      accept("(");
      TRY_ASSIGN(const std::string weight, source());
      accept(")");
      TRY_ASSIGN(const std::string other, source());
      formula = fmt::format("lerp({}, {}, {}.a)", other, formula, weight);
    }
    while (peek() == "*" || peek() == "+" || peek() == "-") {
      const std::string sign = take();
      const bool centred = sign == "+" && accept("-");
      TRY_ASSIGN(const std::string operand, source());
      formula += fmt::format(" {} {}{}", sign, operand, centred ? " - 0.5" : "");
    }
    return fmt::format("(({}) * {})", formula, accept("double") ? 2 : accept("quad") ? 4 : 1);
  }

  Result<> readTextureStage() {
    const auto texture = property("TEXTURE2D({0}); SAMPLER(sampler{0}); float4 {0}_ST;\n");
    if (!texture) return unexpected("a property");
    // The constant may follow the formula that reads it.
    const size_t start = next_;
    for (constant_ = "float4(1, 1, 1, 1)"; !peek().empty();) {
      if (toLower(take()) != "constantcolor") continue;
      TRY_ASSIGN(constant_, color());
    }
    std::string rgb = "texel";
    std::string alpha = rgb;
    for (next_ = start; !peek().empty();) {
      if (toLower(peek()) == "matrix") return unexpected("a program in place of its matrix");
      if (toLower(take()) != "combine") continue;
      TRY_ASSIGN(rgb, combination());
      TRY_ASSIGN(alpha, accept(",") ? combination() : rgb);
    }
    stages_.emplace_back(*texture,
                         fmt::format("    previous = saturate(float4({}.rgb, {}.a));\n", rgb, alpha));
    return {};
  }

  const LabCommand* command_ = nullptr;
  size_t next_ = 0;
  std::set<std::string> declarations_;
  std::map<std::string, std::string> channels_;  // the mesh's channel, by what it feeds
  /// Each is a texture, and the statement that takes its texel.
  std::vector<std::pair<std::string, std::string>> stages_;
  std::string primary_ = "color";
  std::string constant_;
  std::string alphaTest_;
  bool fog_ = true;
};

}  // namespace

bool usesFixedLighting(const std::vector<const LabCommand*>& commands) {
  bool lit = false;
  for (const LabCommand* command : commands) {
    if (command->is("lighting")) lit = !command->arguments.empty() && toLower(command->arguments[0]) != "off";
  }
  return lit;
}

Result<std::string> programOfFixedPass(const std::vector<const LabCommand*>& commands) {
  FixedProgram program;
  for (const LabCommand* command : commands) TRY(program.add(*command));
  return program.text();
}

}  // namespace shadetrim
