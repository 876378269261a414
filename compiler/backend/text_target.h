#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "shadetrim/reflection.h"
#include "shadetrim/result.h"

namespace shadetrim {

enum class TextTarget { Hlsl, Glsl, Essl, Msl };

/// Where a text program expects a resource. docs/building.md says how each target counts.
struct Slot {
  std::string resource;  // its name in the reflection
  std::string sampler;   // GLSL and ESSL: the sampler that is combined with the texture; empty if none is
  std::string name;      // its name in the text
  ResourceKind kind = ResourceKind::UniformBuffer;
  uint32_t index = 0;
};

struct TextProgram {
  std::string text;
  std::vector<Slot> slots;
};

/// Translates a finished program of the shader that `reflection` describes. Passing a limit of the target
/// is an error.
Result<TextProgram> translate(std::span<const uint32_t> program, TextTarget target,
                              const ShaderReflection& reflection, const PassReflection& pass,
                              bool glClipRange);

}  // namespace shadetrim
