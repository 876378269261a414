#pragma once

#include <spirv_cross/spirv_cross.hpp>
#include <utility>

#include "compiler/backend/text_target.h"

// What the targets share. SPIRV-Cross throws; `translate` catches.
namespace shadetrim {

struct Translation {
  std::span<const uint32_t> program;
  const ShaderReflection& reflection;
  const PassReflection& pass;
};

struct ProgramResource {
  uint32_t id = 0;
  uint32_t typeId = 0;
  const Resource* resource = nullptr;
};

constexpr const char* structNamePrefix = "Struct_";

/// Gives the program, which has no names, those of the reflection. Returns its resources by set and binding.
std::vector<ProgramResource> nameProgram(spirv_cross::Compiler& compiler, const Translation& translation);

/// Hands out one kind of slot, from `first` up.
struct SlotCounter {
  const char* what;
  uint32_t limit = 0;
  uint32_t first = 0;
  uint32_t used = 0;

  uint32_t take(uint32_t count) { return first + std::exchange(used, used + count); }
};

Result<> checkLimits(const char* target, std::initializer_list<SlotCounter> counters);
Result<> checkUniformBufferSizes(const char* target, std::span<const ProgramResource> resources,
                                 uint32_t limit);

Result<TextProgram> translateToHlsl(const Translation& translation);
Result<TextProgram> translateToGlsl(const Translation& translation, bool es, bool glClipRange);
Result<TextProgram> translateToMsl(const Translation& translation);

}  // namespace shadetrim
