#include "compiler/backend/temporaries.h"

#include "runtime/pack/specializer/opcodes.h"

namespace shadetrim {
namespace {

// The others only name something or a part of it, and are repeated wherever they are read.
bool computesAValue(uint32_t op, const OpcodeShape& shape) {
  switch (op) {
    case SpvOpLoad:
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
    case SpvOpCompositeExtract:
    case SpvOpVectorShuffle:
    case SpvOpCopyObject:
    case SpvOpSampledImage:
    case SpvOpImage: return false;
    default: return shape.hasResult && (shape.role == Role::Pure || shape.role == Role::Pinned);
  }
}

}  // namespace

std::unordered_set<uint32_t> expectedTemporaries(std::span<const uint32_t> program) {
  struct Computed {
    uint32_t block = 0;
    bool read = false;
  };
  std::vector<Computed> computed(program[spirvBoundWord]);
  std::unordered_set<uint32_t> temporaries;
  uint32_t block = 0;
  forEachInstruction(program, [&](uint32_t op, std::span<const uint32_t> operands) {
    if (op == SpvOpLabel) block = operands[0];
    const OpcodeShape shape = shapeOf(op);
    const bool isBranch = op == SpvOpBranchConditional || op == SpvOpSwitch;
    if (block == 0 || (shape.role == Role::Unsupported && !isBranch)) return;
    const bool computes = computesAValue(op, shape);
    const auto inputs = isBranch ? operands.first(1) : operands.subspan(shape.hasType + shape.hasResult);
    for (uint32_t i = 0; i < inputs.size(); i += op == SpvOpPhi ? 2 : 1) {
      if (Instruction{.literals = shape.literals}.isLiteral(i) || computed[inputs[i]].block == 0) continue;
      const bool isRepeated = !computes && shape.hasResult && op != SpvOpPhi;
      Computed& input = computed[inputs[i]];
      if (input.read || isRepeated || input.block != (op == SpvOpPhi ? inputs[i + 1] : block))
        temporaries.insert(inputs[i]);
      input.read = true;
    }
    if (computes) computed[operands[1]].block = block;
  });
  return temporaries;
}

}  // namespace shadetrim
