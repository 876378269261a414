#include "runtime/pack/specializer/evaluate.h"

#include <spirv/unified1/GLSL.std.450.h>

#include <bit>
#include <cmath>

namespace shadetrim {
namespace {

using Bits = std::optional<uint32_t>;

// Devices differ on infinities, NaN and denormals.
bool isOrdinary(float x) {
  return x == 0 || std::isnormal(x);
}

Bits floatBits(float x) {
  return isOrdinary(x) ? Bits(std::bit_cast<uint32_t>(x)) : std::nullopt;
}

Bits evaluateInteger(uint32_t op, uint32_t a, uint32_t b) {
  const auto signedA = static_cast<int32_t>(a);
  const auto signedB = static_cast<int32_t>(b);
  // Vulkan leaves the remainder of negative numbers undefined.
  const bool hasRemainder = signedA >= 0 && signedB > 0;
  switch (op) {
    case SpvOpBitcast: return a;
    case SpvOpSNegate: return 0 - a;
    case SpvOpNot: return ~a;
    case SpvOpLogicalNot: return a == 0;
    case SpvOpConvertSToF: return floatBits(static_cast<float>(signedA));
    case SpvOpConvertUToF: return floatBits(static_cast<float>(a));
    case SpvOpIAdd: return a + b;
    case SpvOpISub: return a - b;
    case SpvOpIMul: return a * b;
    case SpvOpUDiv: return b == 0 ? Bits() : a / b;
    case SpvOpUMod: return b == 0 ? Bits() : a % b;
    case SpvOpSDiv:
      return b == 0 || (signedA == INT32_MIN && signedB == -1) ? Bits() : Bits(signedA / signedB);
    case SpvOpSRem:
    case SpvOpSMod: return hasRemainder ? a % b : Bits();
    case SpvOpShiftLeftLogical: return b < 32 ? a << b : Bits();
    case SpvOpShiftRightLogical: return b < 32 ? a >> b : Bits();
    case SpvOpShiftRightArithmetic: return b < 32 ? Bits(signedA >> b) : Bits();
    case SpvOpBitwiseOr:
    case SpvOpLogicalOr: return a | b;
    case SpvOpBitwiseAnd:
    case SpvOpLogicalAnd: return a & b;
    case SpvOpBitwiseXor: return a ^ b;
    case SpvOpIEqual:
    case SpvOpLogicalEqual: return a == b;
    case SpvOpINotEqual:
    case SpvOpLogicalNotEqual: return a != b;
    case SpvOpUGreaterThan: return a > b;
    case SpvOpUGreaterThanEqual: return a >= b;
    case SpvOpULessThan: return a < b;
    case SpvOpULessThanEqual: return a <= b;
    case SpvOpSGreaterThan: return signedA > signedB;
    case SpvOpSGreaterThanEqual: return signedA >= signedB;
    case SpvOpSLessThan: return signedA < signedB;
    case SpvOpSLessThanEqual: return signedA <= signedB;
    default: return std::nullopt;
  }
}

Bits evaluateFloat(uint32_t op, float a, float b) {
  if (!isOrdinary(a) || !isOrdinary(b)) return std::nullopt;
  switch (op) {
    case SpvOpFNegate: return floatBits(-a);
    case SpvOpConvertFToS: return std::fabs(a) < 0x1p31F ? Bits(static_cast<int32_t>(a)) : Bits();
    case SpvOpConvertFToU: return a >= 0 && a < 0x1p32F ? static_cast<uint32_t>(a) : Bits();
    case SpvOpFAdd: return floatBits(a + b);
    case SpvOpFSub: return floatBits(a - b);
    case SpvOpFMul:
    case SpvOpVectorTimesScalar: return floatBits(a * b);
    case SpvOpFDiv: return b == 0 ? Bits() : floatBits(a / b);
    case SpvOpFOrdEqual:
    case SpvOpFUnordEqual: return a == b;
    case SpvOpFOrdNotEqual:
    case SpvOpFUnordNotEqual: return a != b;
    case SpvOpFOrdLessThan:
    case SpvOpFUnordLessThan: return a < b;
    case SpvOpFOrdGreaterThan:
    case SpvOpFUnordGreaterThan: return a > b;
    case SpvOpFOrdLessThanEqual:
    case SpvOpFUnordLessThanEqual: return a <= b;
    case SpvOpFOrdGreaterThanEqual:
    case SpvOpFUnordGreaterThanEqual: return a >= b;
    default: return std::nullopt;
  }
}

Bits evaluateExtended(uint32_t function, const std::array<uint32_t, 3>& bits) {
  const auto [signedA, signedB, signedC] = std::bit_cast<std::array<int32_t, 3>>(bits);
  switch (function) {
    case GLSLstd450UMin: return std::min(bits[0], bits[1]);
    case GLSLstd450UMax: return std::max(bits[0], bits[1]);
    case GLSLstd450SMin: return std::min(signedA, signedB);
    case GLSLstd450SMax: return std::max(signedA, signedB);
    default: break;
  }
  const auto [a, b, c] = std::bit_cast<std::array<float, 3>>(bits);
  if (!isOrdinary(a) || !isOrdinary(b) || !isOrdinary(c)) return std::nullopt;
  switch (function) {
    case GLSLstd450FAbs: return floatBits(std::fabs(a));
    case GLSLstd450Floor: return floatBits(std::floor(a));
    case GLSLstd450Ceil: return floatBits(std::ceil(a));
    case GLSLstd450FMin: return floatBits(std::min(a, b));
    case GLSLstd450FMax: return floatBits(std::max(a, b));
    case GLSLstd450FClamp: return b <= c ? floatBits(std::clamp(a, b, c)) : Bits();
    case GLSLstd450FMix: return floatBits(a * (1 - c) + b * c);
    case GLSLstd450Step: return floatBits(b < a ? 0 : 1);
    case GLSLstd450Fma: return floatBits(a * b + c);
    default: return std::nullopt;
  }
}

Bits evaluateComponent(uint32_t op, uint32_t function, const std::array<uint32_t, 3>& bits) {
  if (op == SpvOpExtInst) return evaluateExtended(function, bits);
  if (op == SpvOpSelect) return bits[0] != 0 ? bits[1] : bits[2];
  if (const Bits integer = evaluateInteger(op, bits[0], bits[1])) return integer;
  return evaluateFloat(op, std::bit_cast<float>(bits[0]), std::bit_cast<float>(bits[1]));
}

// The operations that move components or combine those of one vector.
Components rearrange(const Instruction& instruction, std::span<const uint32_t> operands,
                     std::span<const Components> inputs) {
  std::array<uint32_t, 16> all{};
  uint32_t total = 0;
  for (const Components& input : inputs) {
    for (uint32_t i = 0; i < input.count; ++i) all[total++] = input.bits[i];
  }
  Components result;
  switch (instruction.op) {
    case SpvOpAny: return {{!inputs[0].allAre(0)}, 1};
    case SpvOpAll: return {{inputs[0].allAre(1)}, 1};
    case SpvOpVectorExtractDynamic:
      return inputs[1].bits[0] < inputs[0].count ? Components{{all[inputs[1].bits[0]]}, 1} : result;
    case SpvOpCompositeConstruct:
      return total <= 4 ? Components{{all[0], all[1], all[2], all[3]}, total} : result;
    case SpvOpCompositeInsert:
      if (operands.size() != 3 || operands[2] >= inputs[1].count) return {};
      result = inputs[1];
      result.bits[operands[2]] = all[0];
      return result;
    case SpvOpVectorShuffle:
      for (const uint32_t index : operands.subspan(2)) {
        if (index >= total || result.count == 4) return {};
        result.bits[result.count++] = all[index];
      }
      return result;
    default: return {};
  }
}

Value makeScalar(Workspace& workspace, Value type, uint32_t bits) {
  if (workspace.instructions[type].op != SpvOpTypeBool)
    return workspace.constant(SpvOpConstant, type, {&bits, 1});
  return workspace.constant(bits != 0 ? SpvOpConstantTrue : SpvOpConstantFalse, type, {});
}

bool isScalarType(const Workspace& workspace, Value type) {
  const Instruction& declaration = workspace.instructions[type];
  if (declaration.op == SpvOpTypeBool) return true;
  return (declaration.op == SpvOpTypeInt || declaration.op == SpvOpTypeFloat) &&
         workspace.operands[declaration.first] == 32;
}

Bits scalarBits(const Workspace& workspace, const Instruction& constant) {
  switch (constant.op) {
    case SpvOpConstant: return workspace.operands[constant.first];
    case SpvOpConstantTrue: return 1;
    case SpvOpConstantFalse:
    case SpvOpConstantNull: return 0;
    default: return std::nullopt;
  }
}

}  // namespace

uint32_t componentCount(const Workspace& workspace, Value type) {
  const Instruction& declaration = workspace.instructions[type];
  if (declaration.op != SpvOpTypeVector) return isScalarType(workspace, type) ? 1 : 0;
  const uint32_t count = workspace.operands[declaration.first + 1];
  return isScalarType(workspace, workspace.operands[declaration.first]) && count >= 2 && count <= 4 ? count
                                                                                                    : 0;
}

Components componentsOf(const Workspace& workspace, Value value) {
  const Instruction& constant = workspace.instructions[value];
  if (constant.role != Role::Constant) return {};
  Components result{.count = componentCount(workspace, constant.type)};
  const bool isComposite = constant.op == SpvOpConstantComposite;
  if (isComposite && constant.count != result.count) return {};
  for (uint32_t i = 0; i < result.count; ++i) {
    const Bits bits = scalarBits(
        workspace, isComposite ? workspace.instructions[workspace.operands[constant.first + i]] : constant);
    if (!bits) return {};
    result.bits[i] = *bits;
  }
  return result;
}

Value makeConstant(Workspace& workspace, Value type, const Components& components) {
  if (!components || components.count != componentCount(workspace, type)) return 0;
  if (components.count == 1) return makeScalar(workspace, type, components.bits[0]);
  const Value scalarType = workspace.operandsOf(type)[0];
  std::array<Value, 4> scalars{};
  for (uint32_t i = 0; i < components.count; ++i)
    scalars[i] = makeScalar(workspace, scalarType, components.bits[i]);
  return workspace.constant(SpvOpConstantComposite, type, {scalars.data(), components.count});
}

Value evaluate(Workspace& workspace, Value value) {
  const Instruction instruction = workspace.instructions[value];
  const std::span<const uint32_t> operands = workspace.operandsOf(value);
  const bool isExtended = instruction.op == SpvOpExtInst;
  std::array<Components, 4> inputs;
  size_t inputCount = 0;
  for (uint32_t i = isExtended ? 2 : 0; i < instruction.count && !instruction.isLiteral(i); ++i) {
    if (inputCount == inputs.size()) return 0;
    inputs[inputCount] = componentsOf(workspace, operands[i]);
    if (!inputs[inputCount++]) return 0;
  }
  if (const Components moved = rearrange(instruction, operands, {inputs.data(), inputCount})) {
    return makeConstant(workspace, instruction.type, moved);
  }

  Components result{.count = componentCount(workspace, instruction.type)};
  for (uint32_t i = 0; i < result.count; ++i) {
    const auto bitsOf = [i](const Components& input) { return input.bits[input.count == 1 ? 0 : i]; };
    const Bits bits = evaluateComponent(instruction.op, isExtended ? operands[1] : 0,
                                        {bitsOf(inputs[0]), bitsOf(inputs[1]), bitsOf(inputs[2])});
    if (!bits) return 0;
    result.bits[i] = *bits;
  }
  return makeConstant(workspace, instruction.type, result);
}

}  // namespace shadetrim
