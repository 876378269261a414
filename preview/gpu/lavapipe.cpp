#include "preview/gpu/lavapipe.h"

#include <algorithm>
#include <cstdlib>

#include "base/system.h"
#include "compiler/spirv/declarations.h"

namespace shadetrim::gpu {
namespace {

constexpr uint32_t slotsBeforeGap = 3;
constexpr uint32_t lastSafeSlot = 10;

void declareAsStorage(std::vector<uint32_t>& program, const Resource& buffer) {
  if (program.empty()) return;
  const Declarations declarations(program);
  uint32_t block = 0;
  for (const Declarations::Variable& variable : declarations.variables()) {
    if (variable.storage == SpvStorageClassUniform &&
        declarations.decorationValue(variable.id, SpvDecorationDescriptorSet) == buffer.set &&
        declarations.decorationValue(variable.id, SpvDecorationBinding) == buffer.binding)
      block = variable.type;
  }
  program = rewriteModule(
      program, [&](uint32_t op, std::span<const uint32_t> operands, std::vector<uint32_t>& copy) {
        appendInstruction(copy, op, operands);
        if (op == SpvOpDecorate && operands[0] == block && operands[1] == SpvDecorationBlock)
          copy.back() = SpvDecorationBufferBlock;
      });
}

/// Returns whether it changed anything.
bool moveOneBuffer(Variant& variant, bool UsedResource::* inStage) {
  std::vector<Resource*> buffers;
  for (UsedResource& used : variant.resources) {
    if (used.*inStage && used.resource.kind == ResourceKind::UniformBuffer) buffers.push_back(&used.resource);
  }
  std::ranges::sort(buffers, {},
                    [](const Resource* buffer) { return std::pair(buffer->set, buffer->binding); });
  uint32_t taken = 0;
  for (Resource* buffer : buffers) {
    taken += buffer->count;
    if (taken == slotsBeforeGap && buffer != buffers.back()) {
      ++buffer->count;
      return true;
    }
    if (taken > lastSafeSlot && buffer->count == 1) {
      buffer->kind = ResourceKind::StorageBuffer;
      declareAsStorage(variant.vertex, *buffer);
      declareAsStorage(variant.fragment, *buffer);
      return true;
    }
  }
  return false;
}

}  // namespace

void prepareLavapipeForHalfArithmetic() {
  if (!std::getenv("LP_NATIVE_VECTOR_WIDTH")) setEnvironmentVariable("LP_NATIVE_VECTOR_WIDTH", "128");
  // Its disk cache does not tell the widths apart, and code for the wrong one overruns the heap.
  setEnvironmentVariable("MESA_SHADER_CACHE_DISABLE", "true");
}

void avoidLavapipeOverrun(Variant& variant) {
  // The stages share buffers, so a change for one may move the other's.
  while (moveOneBuffer(variant, &UsedResource::inFragment) ||
         moveOneBuffer(variant, &UsedResource::inVertex)) {
  }
}

}  // namespace shadetrim::gpu
