#include "compiler/backend/formulas.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "compiler/spirv/declarations.h"
#include "runtime/pack/specializer/opcodes.h"

namespace shadetrim {

std::span<const uint32_t> Formulas::Node::values() const {
  if (operation->form == Operation::Form::Extract) return operands.first(1);
  return operation->form == Operation::Form::Shuffle ? operands.first(2) : operands;
}

Formulas::Formulas(std::span<const uint32_t> program, const Locals& locals, TextTarget target)
    : program_(program),
      hasPrecisions_(target == TextTarget::Essl || target == TextTarget::Webgl2),
      isLeftWhole_(target == TextTarget::Msl),
      nodes_(program[spirvBoundWord]),
      flow_(program) {
  forEachInstruction(program, [&](uint32_t op, std::span<const uint32_t> operands) {
    if (isLeftWhole_) return;
    if (op == SpvOpLabel) block_ = operands[0];
    if (block_ == 0) return readDeclaration(op, operands);
    readCode(op, operands, locals);
  });
}

void Formulas::readDeclaration(uint32_t op, std::span<const uint32_t> x) {
  const auto declareType = [&](NumberKind kind, uint32_t components) {
    nodes_[x[0]].kind = components <= 4 ? kind : NumberKind::None;
    nodes_[x[0]].components = static_cast<uint8_t>(components);
  };
  if (op == SpvOpExtInstImport && literalString(x.subspan(1)) == "GLSL.std.450") glslSet_ = x[0];
  if (op == SpvOpTypeBool) declareType(NumberKind::Bool, 1);
  if (op == SpvOpTypeFloat && x[1] == 32) declareType(NumberKind::Float, 1);
  if (op == SpvOpTypeInt && x[1] == 32) declareType(x[2] != 0 ? NumberKind::Int : NumberKind::Uint, 1);
  if (op == SpvOpTypeVector) declareType(nodes_[x[1]].kind, x[2]);
  if (op == SpvOpDecorate || op == SpvOpMemberDecorate) {
    const uint32_t decoration = x[op == SpvOpDecorate ? 1 : 2];
    // These two reach other values, along paths that only SPIRV-Cross follows.
    isLeftWhole_ = decoration == SpvDecorationInvariant ||
                   (decoration == SpvDecorationRelaxedPrecision && hasPrecisions_);
    if (decoration != SpvDecorationRelaxedPrecision) nodes_[x[0]].isDecorated = true;
  }
  if (!shapeOf(op).hasType) return;

  Node& node = nodes_[x[1]];
  node.kind = nodes_[x[0]].kind;
  node.components = nodes_[x[0]].components;
  node.operands = x.subspan(2);
  if (node.kind == NumberKind::None) return;
  if (op == SpvOpConstantComposite)
    node.isNumber = std::ranges::all_of(node.operands, [&](uint32_t part) { return nodes_[part].isNumber; });
  // Infinities, NaNs and the lowest int have no literal.
  if (op == SpvOpConstant && node.kind == NumberKind::Float)
    node.isNumber = std::isfinite(std::bit_cast<float>(x[2]));
  else if (op == SpvOpConstant)
    node.isNumber = node.kind == NumberKind::Uint || std::bit_cast<int32_t>(x[2]) != INT32_MIN;
}

void Formulas::readCode(uint32_t op, std::span<const uint32_t> x, const Locals& locals) {
  if (shapeOf(op).hasType) {
    nodes_[x[1]].kind = nodes_[x[0]].kind;
    nodes_[x[1]].components = nodes_[x[0]].components;
    if (takeAsOperation(op, x, locals)) return;
  }
  // A literal that happens to equal an id only costs time.
  for (const uint32_t word : x) {
    if (word < nodes_.size()) nodes_[word].isShared = true;
  }
}

bool Formulas::takeAsOperation(uint32_t op, std::span<const uint32_t> x, const Locals& locals) {
  // Deeper expressions would be hard on readers, on drivers and on our stack.
  constexpr uint8_t deepest = 24;
  const uint32_t id = x[1];
  const bool isExtended = op == SpvOpExtInst && x[2] == glslSet_;
  Node node = nodes_[id];
  node.operation = isExtended ? operationOfExtended(x[3]) : operationOf(op);
  node.operands = x.subspan(isExtended ? 4 : 2);
  // Values that were added after the locals were found have no say in them.
  if (!node.operation || node.isDecorated || id >= locals.hasVariable.size()) return false;
  if (!hasTypesOf(*node.operation, node)) return false;

  node.type = x[0];
  node.block = block_;
  for (const uint32_t value : node.values()) {
    Node& operand = nodes_[value];
    if (!flow_.isInScope(operand.block, block_)) operand.isShared = true;
    if (!operand.hasVariable) node.depth = std::max(node.depth, operand.depth);
  }
  node.hasVariable = locals.hasVariable[id] || ++node.depth > deepest;
  node.isShared = node.isShared || (node.hasVariable && flow_.isStep(block_));
  nodes_[id] = node;
  return true;
}

// SPIR-V lets signed and unsigned operands mix, which text can say only with casts.
bool Formulas::hasTypesOf(const Operation& operation, const Node& node) const {
  if (node.kind == NumberKind::None) return false;
  const std::span<const uint32_t> values = node.values();
  const bool isScalar = nodes_[values[0]].components == 1;
  if (operation.width == (isScalar ? Operation::Width::Vectors : Operation::Width::Scalars)) return false;
  if (operation.form == Operation::Form::Shuffle && std::ranges::count(node.operands, UINT32_MAX) != 0)
    return false;
  const NumberKind takes = operation.takes != NumberKind::None ? operation.takes : nodes_[values.back()].kind;
  return node.kind == (operation.gives != NumberKind::None ? operation.gives : takes) &&
         takes != NumberKind::None &&
         std::ranges::all_of(values.subspan(operation.form == Operation::Form::Select ? 1 : 0),
                             [&](uint32_t value) { return nodes_[value].kind == takes; });
}

void Formulas::appendOutsideValues(const Node& node, std::vector<uint32_t>& values) const {
  std::span<const uint32_t> read = node.values();
  if (node.operation->form == Operation::Form::Shuffle && read[0] == read[1]) read = read.first(1);
  for (const uint32_t value : read) {
    if (isKnownOutside(value)) {
      values.push_back(value);
    } else if (nodes_[value].operation && !nodes_[value].hasVariable) {
      appendOutsideValues(nodes_[value], values);
    }
  }
}

std::vector<uint32_t> Formulas::reducedProgram() const {
  if (isLeftWhole_) return {program_.begin(), program_.end()};
  const auto carrier = static_cast<uint32_t>(nodes_.size());
  Words operands;
  Words reduced = rewriteModule(program_, [&](uint32_t op, std::span<const uint32_t> x, Words& copy) {
    if (op == SpvOpMemoryModel) {
      operands = {carrier};
      appendString(operands, carrierSet);
      appendInstruction(copy, SpvOpExtInstImport, operands);
    }
    const bool mayBeOperation = op == SpvOpExtInst || operationOf(op);
    if (!mayBeOperation || !nodes_[x[1]].operation) return appendInstruction(copy, op, x);
    if (!nodes_[x[1]].isRoot()) return;
    operands = {x[0], x[1], carrier, 0};
    appendOutsideValues(nodes_[x[1]], operands);
    appendInstruction(copy, SpvOpExtInst, operands);
  });
  reduced[spirvBoundWord] = carrier + 1;
  return reduced;
}

}  // namespace shadetrim
