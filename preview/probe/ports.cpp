#include <algorithm>
#include <optional>
#include <utility>

#include "compiler/spirv/declarations.h"
#include "preview/probe/stages.h"

namespace shadetrim {
namespace {

/// None for a type that the probe cannot declare: an array of structs, or a struct in another.
std::optional<StagePort> portOfType(const Declarations& declarations, uint32_t type) {
  const auto& [op, operands] = declarations.definition(type);
  if (op == SpvOpTypeFloat) return StagePort{};
  if (op == SpvOpTypeInt) return StagePort{.type = operands[1] != 0 ? ScalarType::Int : ScalarType::Uint};
  if (op == SpvOpTypeStruct) {
    StagePort whole{.isBlock = declarations.decoration(type, SpvDecorationBlock).has_value()};
    for (const uint32_t memberType : operands) {
      const std::optional<StagePort> member = portOfType(declarations, memberType);
      if (!member || !member->members.empty()) return std::nullopt;
      whole.members.push_back(*member);
    }
    return whole;
  }
  if (op != SpvOpTypeVector && op != SpvOpTypeMatrix && op != SpvOpTypeArray) return std::nullopt;
  std::optional<StagePort> port = portOfType(declarations, operands[0]);
  if (!port || !port->members.empty()) return std::nullopt;
  if (op == SpvOpTypeVector) port->components = operands[1];
  if (op == SpvOpTypeMatrix) port->columns = operands[1];
  if (op == SpvOpTypeArray) port->arrayLength = declarations.arrayLength(type);
  return port;
}

/// None for a built-in variable.
std::optional<StagePort> portOfVariable(const Declarations& declarations,
                                        const Declarations::Variable& variable) {
  const bool hasLocation = declarations.decoration(variable.id, SpvDecorationLocation).has_value();
  const bool locatesMembers = declarations.decoration(variable.type, SpvDecorationLocation, 0).has_value();
  if (!hasLocation && !locatesMembers) return std::nullopt;
  std::optional<StagePort> port = portOfType(declarations, variable.type);
  if (!port) return std::nullopt;
  port->locatesMembers = locatesMembers;
  port->location = declarations.decorationValue(variable.id, SpvDecorationLocation);
  uint32_t next = port->location;
  for (uint32_t i = 0; i < port->members.size(); ++i) {
    StagePort& member = port->members[i];
    const auto own = declarations.decoration(variable.type, SpvDecorationLocation, i);
    member.location = own ? own->front() : next;
    next = member.location + member.columns * std::max(member.arrayLength, 1U);
  }
  if (locatesMembers) port->location = port->members[0].location;
  return port;
}

}  // namespace

StagePorts portsOf(std::span<const uint32_t> program) {
  const Declarations declarations(program);
  StagePorts ports;
  for (const Declarations::Variable& variable : declarations.variables()) {
    const std::optional<StagePort> port = portOfVariable(declarations, variable);
    if (port && variable.storage == SpvStorageClassInput) ports.inputs.push_back(*port);
    if (port && variable.storage == SpvStorageClassOutput) ports.outputs.push_back(*port);
  }
  std::ranges::sort(ports.inputs, {}, &StagePort::location);
  std::ranges::sort(ports.outputs, {}, &StagePort::location);
  return ports;
}

}  // namespace shadetrim
