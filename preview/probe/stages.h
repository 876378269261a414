#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "shadetrim/pack.h"

// The stages that the probe supplies to a pass that lacks one.
namespace shadetrim {

/// An input or output of a stage that has a location.
struct StagePort {
  uint32_t location = 0;
  ScalarType type = ScalarType::Float;
  uint32_t components = 1;
  uint32_t columns = 1;      // of a matrix
  uint32_t arrayLength = 0;  // 0: not an array
  /// Of a struct or an interface block, each with its location. The other stage must declare it alike.
  std::vector<StagePort> members{};
  bool isBlock = false;
  bool locatesMembers = false;  // the locations decorate the members, not the variable
};

struct StagePorts {
  std::vector<StagePort> inputs;
  std::vector<StagePort> outputs;
};

StagePorts portsOf(std::span<const uint32_t> program);

/// A missing vertex stage draws three vertices that cover the target. Each varying is then (u, v, 0, 1), from
/// 0 at the bottom left to 1; with a seed, it is some other function of u, v and its location. A missing
/// fragment stage writes a colour that depends on every varying.
Result<> supplyMissingStage(Variant& variant, std::optional<uint64_t> varyingSeed = {});

}  // namespace shadetrim
