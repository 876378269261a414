#pragma once

#include "shadetrim/reflection.h"
#include "shadetrim/result.h"

namespace shadetrim {

/// Such as `Blend SrcAlpha [_DstBlend]`.
struct LabCommand {
  std::string name;
  std::vector<std::string> arguments;  // a property keeps its opening bracket: `[_DstBlend`
  Location where;
};

/// An argument that names a property takes its default value.
Result<> applyLabCommand(const LabCommand& command, const std::vector<Property>& properties,
                         RenderState& state, Diagnostics& warnings);

/// The number of a `Queue` tag such as `Transparent+1`.
Result<uint32_t> parseQueue(const std::string& tag, const Location& where);

}  // namespace shadetrim
