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
struct Port {
  uint32_t location = 0;
  ScalarType type = ScalarType::Float;
  uint32_t components = 1;
  uint32_t columns = 1;      // of a matrix
  uint32_t arrayLength = 0;  // 0: not an array
};

struct Ports {
  std::vector<Port> inputs;
  std::vector<Port> outputs;
};

Result<Ports> portsOf(std::span<const uint32_t> program);

/// Draws three vertices that cover the target, and writes `varyings`.
Result<std::vector<uint32_t>> fullScreenStage(std::span<const Port> varyings, std::optional<uint64_t> seed);
/// Writes a colour that depends on each of `varyings`.
Result<std::vector<uint32_t>> varyingMixStage(std::span<const Port> varyings);

}  // namespace shadetrim
