#include "preview/probe/stages.h"

#include <algorithm>
#include <random>
#include <set>
#include <spirv-tools/libspirv.hpp>

#include "base/error.h"
#include "base/text.h"

namespace shadetrim {
namespace {

/// SPIR-V assembly of one small function. Types and constants are named after what they hold.
class Assembly {
 public:
  std::string type(ScalarType scalar, uint32_t components = 1) {
    constexpr const char* scalars[] = {"OpTypeFloat 32", "OpTypeInt 32 1", "OpTypeInt 32 0"};
    const std::string name = global(scalars[static_cast<size_t>(scalar)]);
    return components == 1 ? name : global(fmt::format("OpTypeVector {} {}", name, components));
  }
  std::string type(const StagePort& port) {
    if (!port.members.empty()) return structType(port);
    std::string name = type(port.type, port.components);
    if (port.columns > 1) name = global(fmt::format("OpTypeMatrix {} {}", name, port.columns));
    if (port.arrayLength == 0) return name;
    return global(fmt::format("OpTypeArray {} {}", name, constant(port.arrayLength, ScalarType::Uint)));
  }
  std::string constant(double value, ScalarType scalar = ScalarType::Float) {
    return global(fmt::format("OpConstant {} {}", type(scalar), value));
  }

  std::string variable(const char* storage, const StagePort& port, const std::string& decoration) {
    const std::string pointer = global(fmt::format("OpTypePointer {} {}", storage, type(port)));
    std::string name = fmt::format("%port{}", interface_.size());
    globals_ += fmt::format("{} = OpVariable {} {}\n", name, pointer, storage);
    interface_.push_back(name);
    if (!decoration.empty()) decorate(name, decoration);
    return name;
  }

  std::string varying(const char* storage, const StagePort& port) {
    std::string name =
        variable(storage, port, port.locatesMembers ? "" : fmt::format("Location {}", port.location));
    if (std::string_view(storage) == "Input" && port.type != ScalarType::Float) decorate(name, "Flat");
    return name;
  }
  void decorate(const std::string& name, const std::string& decoration) {
    decorations_ += fmt::format("OpDecorate {} {}\n", name, decoration);
  }

  std::string op(const char* name, const std::string& type, const std::vector<std::string>& operands) {
    std::string result = fmt::format("%value{}", values_++);
    body_ += fmt::format("{} = {} {} {}\n", result, name, type, join(operands, " "));
    return result;
  }
  std::string floatOp(const char* name, const std::vector<std::string>& operands) {
    return op(name, type(ScalarType::Float), operands);
  }
  /// sum + value * weight
  std::string addScaled(const std::string& sum, const std::string& value, double weight) {
    return floatOp("OpFAdd", {sum, floatOp("OpFMul", {value, constant(weight)})});
  }
  std::string compose(const std::string& type, const std::vector<std::string>& parts) {
    return parts.size() == 1 ? parts[0] : op("OpCompositeConstruct", type, parts);
  }
  void store(const std::string& variable, const std::string& value) {
    body_ += fmt::format("OpStore {} {}\n", variable, value);
  }

  Result<std::vector<uint32_t>> finish(Stage stage) const {
    const bool vertex = stage == Stage::Vertex;
    const std::string text = fmt::format(
        "OpCapability Shader\nOpMemoryModel Logical GLSL450\nOpEntryPoint {} %main \"main\" {}\n{}{}{}"
        "%void = OpTypeVoid\n%function = OpTypeFunction %void\n%main = OpFunction %void None %function\n"
        "%entry = OpLabel\n{}OpReturn\nOpFunctionEnd\n",
        vertex ? "Vertex" : "Fragment", join(interface_, " "),
        vertex ? "" : "OpExecutionMode %main OriginUpperLeft\n", decorations_, globals_, body_);
    std::vector<uint32_t> words;
    if (!spvtools::SpirvTools(SPV_ENV_VULKAN_1_1).Assemble(text, &words)) {
      return fail({}, "the probe cannot make a stage for these varyings");
    }
    return words;
  }

 private:
  /// Each port has a type of its own, since the decorations are part of it.
  std::string structType(const StagePort& port) {
    std::string name = fmt::format("%struct{}", port.location);
    if (!defined_.insert(name).second) return name;
    std::vector<std::string> members;
    for (const StagePort& member : port.members) {
      const std::string start = fmt::format("OpMemberDecorate {} {}", name, members.size());
      if (port.locatesMembers) decorations_ += fmt::format("{} Location {}\n", start, member.location);
      if (member.type != ScalarType::Float) decorations_ += start + " Flat\n";
      members.push_back(type(member));
    }
    if (port.isBlock) decorate(name, "Block");
    globals_ += fmt::format("{} = OpTypeStruct {}\n", name, join(members, " "));
    return name;
  }

  std::string global(const std::string& definition) {
    std::string name = "%" + replaceAll(join(splitWords(definition, " %."), "_"), "-", "minus");
    if (defined_.insert(name).second) globals_ += fmt::format("{} = {}\n", name, definition);
    return name;
  }

  std::set<std::string> defined_;
  std::vector<std::string> interface_;
  std::string decorations_;
  std::string globals_;
  std::string body_;
  uint32_t values_ = 0;
};

struct Uv {
  std::string u;
  std::string v;
};

/// The vector at one location.
std::string varyingValue(Assembly& code, const StagePort& port, uint32_t location, const Uv& uv,
                         std::optional<uint64_t> seed) {
  std::mt19937_64 random(seed.value_or(0) * 1000 + location);
  const auto sixteenths = [&](uint64_t most) { return static_cast<double>(1 + random() % most) / 16; };
  const std::string plain[] = {uv.u, uv.v, code.constant(0), code.constant(1)};
  std::vector<std::string> parts;
  for (uint32_t i = 0; i < port.components; ++i) {
    if (port.type != ScalarType::Float) {
      parts.push_back(code.constant(seed ? static_cast<double>(random() % 4) : 0, port.type));
    } else if (seed) {
      // Each component stays positive, and rises mostly along u or mostly along v.
      const std::string origin = code.constant(sixteenths(2));
      const std::string sloped = code.addScaled(origin, plain[i % 2], 0.625 + sixteenths(4));
      parts.push_back(code.addScaled(sloped, plain[1 - i % 2], sixteenths(4)));
    } else {
      parts.push_back(plain[i]);
    }
  }
  return code.compose(code.type(port.type, port.components), parts);
}

std::string portValue(Assembly& code, const StagePort& port, const Uv& uv, std::optional<uint64_t> seed) {
  std::vector<std::string> parts;
  if (!port.members.empty()) {
    parts.reserve(port.members.size());
    for (const StagePort& member : port.members) parts.push_back(portValue(code, member, uv, seed));
    return code.op("OpCompositeConstruct", code.type(port), parts);
  }
  StagePort element = port;
  element.arrayLength = 0;
  uint32_t location = port.location;
  for (uint32_t i = 0; i < std::max(port.arrayLength, 1U); ++i) {
    std::vector<std::string> columns(port.columns);
    for (std::string& column : columns) column = varyingValue(code, port, location++, uv, seed);
    parts.push_back(code.compose(code.type(element), columns));
  }
  return port.arrayLength == 0 ? parts[0] : code.op("OpCompositeConstruct", code.type(port), parts);
}

/// The index lists of OpCompositeExtract for each scalar of a port.
std::vector<std::string> scalarPaths(const StagePort& port) {
  std::vector<std::string> paths = {""};
  for (const uint32_t count :
       {port.arrayLength, port.columns > 1 ? port.columns : 0, port.components > 1 ? port.components : 0}) {
    if (count == 0) continue;
    std::vector<std::string> longer;
    for (const std::string& path : paths) {
      for (uint32_t i = 0; i < count; ++i) longer.push_back(fmt::format("{} {}", path, i));
    }
    paths = std::move(longer);
  }
  return paths;
}

/// Each location has a weight of its own, so that swapped varyings show.
void addToMix(Assembly& code, const StagePort& port, const std::string& whole,
              std::vector<std::string>& sums) {
  if (!port.members.empty()) {
    for (size_t i = 0; i < port.members.size(); ++i) {
      const StagePort& member = port.members[i];
      addToMix(code, member, code.op("OpCompositeExtract", code.type(member), {whole, std::to_string(i)}),
               sums);
    }
    return;
  }
  uint32_t index = 0;
  for (const std::string& path : scalarPaths(port)) {
    std::string value =
        path.empty() ? whole : code.op("OpCompositeExtract", code.type(port.type), {whole, path});
    if (port.type != ScalarType::Float) value = code.floatOp("OpConvertSToF", {value});
    const uint32_t location = port.location + index / 4;
    sums[index % 4] = code.addScaled(sums[index % 4], value, 1 + location / 8.);
    ++index;
  }
}

Result<std::vector<uint32_t>> fullScreenStage(std::span<const StagePort> varyings,
                                              std::optional<uint64_t> seed) {
  Assembly code;
  const std::string integer = code.type(ScalarType::Int);
  const std::string one = code.constant(1, ScalarType::Int);
  const std::string two = code.constant(2, ScalarType::Int);
  const std::string index =
      code.op("OpLoad", integer, {code.variable("Input", {.type = ScalarType::Int}, "BuiltIn VertexIndex")});
  const auto corner = [&](const std::string& bits) {
    return code.floatOp("OpConvertSToF", {code.op("OpBitwiseAnd", integer, {bits, two})});
  };
  const Uv uv{corner(index), corner(code.op("OpShiftLeftLogical", integer, {index, one}))};
  const std::string clip =
      code.compose(code.type(ScalarType::Float, 4),
                   {code.addScaled(code.constant(-1), uv.u, 2), code.addScaled(code.constant(-1), uv.v, 2),
                    code.constant(0.5), code.constant(1)});
  code.store(code.variable("Output", {.components = 4}, "BuiltIn Position"), clip);

  for (const StagePort& port : varyings)
    code.store(code.varying("Output", port), portValue(code, port, uv, seed));
  return code.finish(Stage::Vertex);
}

Result<std::vector<uint32_t>> varyingMixStage(std::span<const StagePort> varyings) {
  Assembly code;
  std::vector<std::string> sums(4, code.constant(0));
  for (const StagePort& port : varyings)
    addToMix(code, port, code.op("OpLoad", code.type(port), {code.varying("Input", port)}), sums);
  code.store(code.variable("Output", {.components = 4}, "Location 0"),
             code.compose(code.type(ScalarType::Float, 4), sums));
  return code.finish(Stage::Fragment);
}

}  // namespace

Result<> supplyMissingStage(Variant& variant, std::optional<uint64_t> varyingSeed) {
  if (variant.vertex.empty()) {
    TRY_ASSIGN(variant.vertex, fullScreenStage(portsOf(variant.fragment).inputs, varyingSeed));
  } else if (variant.fragment.empty()) {
    TRY_ASSIGN(variant.fragment, varyingMixStage(portsOf(variant.vertex).outputs));
  }
  return {};
}

}  // namespace shadetrim
