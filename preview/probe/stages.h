#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "shadetrim/reflection.h"
#include "shadetrim/result.h"

// The stages that the probe supplies to a pass that lacks one.
namespace shadetrim {

/// An input or output of a stage that has a location.
struct StagePort {
  uint32_t location = 0;
  ScalarType type = ScalarType::Float;
  uint32_t components = 1;
  uint32_t columns = 1;      // of a matrix
  uint32_t arrayLength = 0;  // 0: not an array
};

struct StagePorts {
  std::vector<StagePort> inputs;
  std::vector<StagePort> outputs;
};

Result<StagePorts> portsOf(std::span<const uint32_t> program);

/// Draws three vertices that cover the target, and writes `varyings`.
Result<std::vector<uint32_t>> fullScreenStage(std::span<const StagePort> varyings,
                                              std::optional<uint64_t> seed);
/// Writes a colour that depends on each of `varyings`.
Result<std::vector<uint32_t>> varyingMixStage(std::span<const StagePort> varyings);

}  // namespace shadetrim
