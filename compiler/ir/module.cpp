#include "compiler/ir/module.h"

#include <spirv/unified1/GLSL.std.450.h>

#include <array>
#include <utility>

#include "runtime/pack/specializer/opcodes.h"

namespace shadetrim::ir {
namespace {

OpcodeShape shapeOfOp(uint32_t op) {
  return op >= OpIf ? OpcodeShape{} : shapeOf(op);
}

size_t hashOfForm(uint32_t op, Id type, std::span<const Id> operands) {
  uint64_t hash = uint64_t{op} << 32 | type;
  for (const Id operand : operands) hash = (hash ^ hash >> 29 ^ operand) * 0x9E3779B97F4A7C15;
  return (hash * 0x9E3779B97F4A7C15) >> 32;
}

}  // namespace

Id Module::make(uint32_t op, Id type, std::span<const Id> operands, uint8_t flags) {
  instructions_.push_back({static_cast<uint16_t>(op), flags, shapeOfOp(op).literals, type,
                           static_cast<uint32_t>(operands_.size()), static_cast<uint32_t>(operands.size())});
  operands_.insert(operands_.end(), operands.begin(), operands.end());
  return static_cast<Id>(instructions_.size() - 1);
}

Id Module::copy(Id id) {
  Instruction copied = instructions_[id];
  const uint32_t from = std::exchange(copied.first, static_cast<uint32_t>(operands_.size()));
  for (uint32_t i = 0; i < copied.count; ++i) operands_.push_back(Id{operands_[from + i]});
  instructions_.push_back(copied);
  return static_cast<Id>(instructions_.size() - 1);
}

Id Module::intern(uint32_t op, Id type, std::span<const Id> form, uint8_t flags) {
  size_t slot = hashOfForm(op, type, form) & (interned_.size() - 1);
  for (; interned_[slot] != 0; slot = (slot + 1) & (interned_.size() - 1)) {
    const Id held = interned_[slot];
    if (instructions_[held].op == op && instructions_[held].type == type &&
        std::ranges::equal(operands(held), form))
      return held;
  }
  const Id id = interned_[slot] = make(op, type, form, flags | Floating);
  if (++internedCount_ * 2 <= interned_.size()) return id;
  for (const Id held : std::exchange(interned_, std::vector<Id>(4 * interned_.size()))) {
    if (held == 0) continue;
    size_t free = hashOfForm(instructions_[held].op, instructions_[held].type, operands(held));
    while (interned_[free &= interned_.size() - 1] != 0) ++free;
    interned_[free] = held;
  }
  return id;
}

void Module::setOperands(Id id, std::span<const Id> changed) {
  Instruction& instruction = instructions_[id];
  if (changed.size() > instruction.count) {
    instruction.first = static_cast<uint32_t>(operands_.size());
    operands_.resize(operands_.size() + changed.size());
  }
  instruction.count = static_cast<uint32_t>(changed.size());
  std::ranges::copy(changed, operands_.begin() + instruction.first);
}

void Module::change(Id id, uint32_t op, std::span<const Id> changed) {
  instructions_[id].op = static_cast<uint16_t>(op);
  instructions_[id].literals = shapeOfOp(op).literals;
  setOperands(id, changed);
}

uint32_t Module::addConstruct(size_t blockCount) {
  constructs.emplace_back().blocks.resize(blockCount);
  return static_cast<uint32_t>(constructs.size() - 1);
}

uint32_t Module::addName(std::string_view name) {
  if (name.empty()) return 0;
  names.emplace_back(name);
  return static_cast<uint32_t>(names.size() - 1);
}

Id Module::intType(bool isSigned, uint32_t width) {
  return intern(SpvOpTypeInt, 0, std::array{width, isSigned ? 1U : 0U});
}

Id Module::floatType(uint32_t width) {
  return intern(SpvOpTypeFloat, 0, std::array{width});
}

Id Module::vectorType(Id scalar, uint32_t count) {
  return count == 1 ? scalar : intern(SpvOpTypeVector, 0, std::array{scalar, count});
}

Id Module::pointerType(uint32_t storage, Id pointee) {
  return intern(SpvOpTypePointer, 0, std::array{storage, pointee});
}

Id Module::arrayType(Id element, uint32_t length) {
  return intern(SpvOpTypeArray, 0, std::array{element, uintConstant(length)});
}

uint32_t Module::elementCount(Id type) const {
  switch (instructions_[type].op) {
    case SpvOpTypeVector:
    case SpvOpTypeMatrix: return operand(type, 1);
    case SpvOpTypeArray: return bitsOf(operand(type, 1)).value_or(0);
    case SpvOpTypeStruct: return instructions_[type].count;
    default: return 0;
  }
}

Id Module::elementType(Id type, uint32_t index) const {
  return operand(type, instructions_[type].op == SpvOpTypeStruct ? index : 0);
}

Id Module::scalarTypeOf(Id type) const {
  while (instructions_[type].op == SpvOpTypeVector || instructions_[type].op == SpvOpTypeMatrix)
    type = operand(type, 0);
  return type;
}

bool Module::holdsResource(Id type) const {
  const uint32_t op = instructions_[type].op;
  if (op == SpvOpTypeStruct)
    return std::ranges::any_of(operands(type), [&](Id member) { return holdsResource(member); });
  if (op == SpvOpTypeArray || op == SpvOpTypeRuntimeArray) return holdsResource(operand(type, 0));
  if (op != SpvOpTypePointer) return op >= SpvOpTypeImage && op <= SpvOpTypeSampledImage;
  const uint32_t storage = operand(type, 0);
  return storage == SpvStorageClassFunction ? holdsResource(operand(type, 1))
                                            : storage != SpvStorageClassPhysicalStorageBuffer;
}

Id Module::constant(Id type, uint32_t bits) {
  if (instructions_[type].op == SpvOpTypeBool)
    return intern(bits != 0 ? SpvOpConstantTrue : SpvOpConstantFalse, type);
  if (instructions_[type].op != SpvOpTypeVector) return intern(SpvOpConstant, type, std::array{bits});
  const Id part = constant(operand(type, 0), bits);
  return intern(SpvOpConstantComposite, type, std::vector<Id>(operand(type, 1), part));
}

Id Module::zero(Id type) {
  if (holdsResource(type) || instructions_[type].op == SpvOpTypePointer) return intern(SpvOpUndef, type);
  if (instructions_[type].op == SpvOpTypeMatrix) {
    const Id row = zero(operand(type, 0));
    return intern(SpvOpConstantComposite, type, std::vector<Id>(operand(type, 1), row));
  }
  const Id scalar = scalarTypeOf(type);
  const bool isOneWord =
      isScalarOrVector(type) && (instructions_[scalar].op == SpvOpTypeBool || operand(scalar, 0) <= 32);
  return isOneWord ? constant(type, 0) : intern(SpvOpConstantNull, type);
}

std::optional<uint32_t> Module::bitsOf(Id id) const {
  const Instruction& instruction = instructions_[id];
  if (instruction.op == SpvOpConstant && instruction.count == 1) return operand(id, 0);
  if (instruction.op == SpvOpConstantTrue) return 1;
  if (instruction.op == SpvOpConstantFalse) return 0;
  return std::nullopt;
}

Id Module::extendedSet() {
  static const std::vector<uint32_t> name = [] {
    std::vector<uint32_t> words;
    appendString(words, "GLSL.std.450");
    return words;
  }();
  return intern(SpvOpExtInstImport, 0, name);
}

Id Module::keyword(uint32_t index, std::string_view name) {
  Id& id = keywordConstants_[index];
  if (id != 0) return id;
  id = make(SpvOpSpecConstantFalse, boolType(), {}, Floating);
  instructions_[id].name = addName(name);
  decorate(id, SpvDecorationSpecId, {keywordConstantBase + index});
  keywords[id] = index;
  return id;
}

Id Module::addGlobal(uint32_t storage, Id type, std::string_view name, uint8_t flags) {
  const Id id = make(SpvOpVariable, pointerType(storage, type), std::array{storage}, flags | Floating);
  instructions_[id].name = addName(name);
  return id;
}

void Module::decorate(Id id, uint32_t decoration, std::initializer_list<uint32_t> values) {
  std::vector<uint32_t>& words = annotations[id];
  words.insert(words.end(), {opcodeWord(SpvOpDecorate, 3 + values.size()), 0, decoration});
  words.insert(words.end(), values);
}

void Module::decorateMember(Id id, uint32_t member, uint32_t decoration,
                            std::initializer_list<uint32_t> values) {
  std::vector<uint32_t>& words = annotations[id];
  words.insert(words.end(), {opcodeWord(SpvOpMemberDecorate, 4 + values.size()), 0, member, decoration});
  words.insert(words.end(), values);
}

void Module::annotate(Id id, uint32_t op, std::initializer_list<uint32_t> values, std::string_view text) {
  std::vector<uint32_t>& words = annotations[id];
  const size_t start = words.size();
  words.resize(start + 2);
  words.insert(words.end(), values);
  appendString(words, text);
  words[start] = opcodeWord(op, words.size() - start);
}

void Module::require(uint32_t capability, std::string_view extension) {
  if (std::ranges::find(capabilities, capability) == capabilities.end()) capabilities.push_back(capability);
  if (!extension.empty() && std::ranges::find(extensions, extension) == extensions.end())
    extensions.emplace_back(extension);
}

bool hasEffect(const Module& module, Id id) {
  const Instruction& instruction = module[id];
  if (instruction.op == SpvOpExtInst)
    return module.operand(id, 1) == GLSLstd450Modf || module.operand(id, 1) == GLSLstd450Frexp;
  if (instruction.op == SpvOpLoad)
    return instruction.count > 1 && (module.operand(id, 1) & SpvMemoryAccessVolatileMask) != 0;
  if (instruction.isTerminator()) return !instruction.isJump() && instruction.op != SpvOpUnreachable;
  return instruction.op == SpvOpFunctionCall || shapeOfOp(instruction.op).role == Role::Effect;
}

bool isPure(const Module& module, Id id) {
  return module[id].op == OpExtractDynamic ||
         (shapeOfOp(module[id].op).role == Role::Pure && !hasEffect(module, id));
}

}  // namespace shadetrim::ir
