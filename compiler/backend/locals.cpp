#include "compiler/backend/locals.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <unordered_map>

#include "runtime/pack/specializer/opcodes.h"

namespace shadetrim {
namespace {

/// Letters and digits with single underscores between them. It may be empty.
std::string plainName(std::string_view name) {
  const auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
  const auto isLetter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  std::string plain;
  plain.reserve(name.size() + 3);

  for (const char c : name.substr(0, name.find('#'))) {
    if (isLetter(c) || (isDigit(c) && !plain.empty())) {
      plain += c;
    } else if (!plain.empty() && plain.back() != '_') {
      plain += '_';
    }
  }
  if (plain.ends_with('_')) plain.pop_back();
  if (plain.starts_with("gl_")) plain.erase(0, 3);
  return plain == "gl" ? "" : plain;
}

class LocalsFinder {
 public:
  LocalsFinder(std::span<const uint32_t> program, TextTarget target)
      : values_(program[spirvBoundWord]), target_(target) {
    uses_.reserve(program.size() / 2);
    forEachInstruction(program, [&](uint32_t op, std::span<const uint32_t> operands) { read(op, operands); });
  }

  Locals find() {
    // A loop's variables are assigned one after the other, so all but `i + 1` is worked out beforehand.
    for (const auto& [phi, input] : loopInputs_) {
      LocalValue& value = values_[input];
      const bool counts = value.steps == phi && value.reads == 1 && loopsByStep_.contains(value.block);
      if (value.inFunction && !value.isPhi && !counts) value.needsVariable = true;
    }
    // What the source leaves unnamed is named after where it goes, or else after where it comes from.
    for (const auto& [user, input] : uses_ | std::views::reverse) lendName(user, input);
    for (const auto& [user, input] : uses_) lendName(input, user);
    Locals locals{.hasVariable = std::vector<bool>(values_.size()),
                  .declaresAny = std::vector<bool>(values_.size()),
                  .names = std::vector<std::string>(values_.size())};
    std::unordered_map<std::string, uint32_t> counts(results_.size() / 2);
    for (const uint32_t id : results_) {
      const LocalValue& value = values_[id];
      locals.hasVariable[id] = value.needsVariable;
      if (value.needsVariable) locals.declaresAny[value.block] = true;
      if (value.isInsertedInto && value.reads > 1) locals.copiedForInsertion.push_back(id);
      if (value.needsVariable && loopsByStep_.contains(value.block))
        locals.ofLoops.push_back({loopsByStep_[value.block], value.type, id});
      if (!value.needsVariable && !value.mayGetVariable) continue;
      std::string name = plainName(value.name);
      if (name.empty()) continue;
      const uint32_t number = ++counts[name];
      locals.names[id] = std::move(name.append("_").append(std::to_string(number)));
    }
    return locals;
  }

 private:
  struct LocalValue {
    std::string_view name;
    uint32_t block = 0;  // where it is computed; 0 if it is not
    uint32_t steps = 0;  // the value that it adds a constant to, or subtracts one from
    bool inFunction = false;
    uint32_t type = 0;
    bool isVector = false;  // of a type
    bool isPhi = false;
    bool isOpaque = false;  // a pointer to a texture or a sampler
    bool isSteady = false;  // a pointer whose text is short, to what never changes
    bool isInsertedInto = false;
    uint32_t reads = 0;
    bool needsVariable = false;
    bool mayGetVariable = false;  // SPIRV-Cross decides
  };

  void lendName(uint32_t from, uint32_t to) {
    if (values_[to].name.empty() && values_[to].inFunction) values_[to].name = values_[from].name;
  }

  // The others only name something or a part of it, and are repeated wherever they are read.
  bool computesAValue(uint32_t op, const OpcodeShape& shape, std::span<const uint32_t> operands) const {
    switch (op) {
      case SpvOpLoad: return !values_[operands[2]].isSteady;
      case SpvOpVectorShuffle: return operands[2] != operands[3];
      case SpvOpAccessChain:
      case SpvOpInBoundsAccessChain:
      case SpvOpCompositeExtract:
      case SpvOpCopyObject:
      case SpvOpSampledImage:
      case SpvOpImage: return false;
      default: return shape.hasResult && (shape.role == Role::Pure || shape.role == Role::Pinned);
    }
  }

  /// Whether the text of this instruction has its operands more than once.
  bool repeatsOperands(uint32_t op, std::span<const uint32_t> operands) const {
    // A choice goes by component only if its test does.
    const uint32_t deciding = op == SpvOpSelect ? values_[operands[2]].type : operands[0];
    const bool lacksVectorForm = target_ == TextTarget::Hlsl
                                     ? op >= SpvOpLogicalEqual && op <= SpvOpFUnordGreaterThanEqual
                                     : op == SpvOpLogicalOr || op == SpvOpLogicalAnd;
    return op == SpvOpVectorShuffle || (op >= SpvOpShiftRightLogical && op <= SpvOpShiftLeftLogical) ||
           (lacksVectorForm && values_[deciding].isVector);
  }

  void notePointers(uint32_t op, std::span<const uint32_t> x) {
    if (op == SpvOpVariable) {
      values_[x[1]].isSteady = x[2] == SpvStorageClassUniformConstant || x[2] == SpvStorageClassInput ||
                               x[2] == SpvStorageClassUniform || x[2] == SpvStorageClassPushConstant;
      values_[x[1]].isOpaque = x[2] == SpvStorageClassUniformConstant;
    } else if (op == SpvOpAccessChain || op == SpvOpInBoundsAccessChain || op == SpvOpCopyObject) {
      const auto isConstant = [&](uint32_t index) { return !values_[index].inFunction; };
      const LocalValue& base = values_[x[2]];
      values_[x[1]].isOpaque = base.isOpaque;
      values_[x[1]].isSteady =
          base.isOpaque || (base.isSteady && std::ranges::all_of(x.subspan(3), isConstant));
    }
  }

  void noteLoops(uint32_t op, std::span<const uint32_t> x) {
    if (op == SpvOpLabel) phiInputs_.clear();
    if (op == SpvOpLoopMerge) loopInputs_.insert(loopInputs_.end(), phiInputs_.begin(), phiInputs_.end());
    if (op == SpvOpLoopMerge) continueBlocks_[block_] = x[1];
    if (op == SpvOpBranch && continueBlocks_.contains(x[0]) && continueBlocks_[x[0]] == block_ &&
        x[0] != block_)
      loopsByStep_[block_] = x[0];
    if ((op == SpvOpIAdd || op == SpvOpISub) && !values_[x[3]].inFunction) values_[x[1]].steps = x[2];
    if (op != SpvOpPhi) return;
    values_[x[1]].isPhi = true;
    for (size_t i = 2; i < x.size(); i += 2) phiInputs_.emplace_back(x[1], x[i]);
  }

  void read(uint32_t op, std::span<const uint32_t> operands) {
    notePointers(op, operands);
    noteLoops(op, operands);
    if (op == SpvOpName) values_[operands[0]].name = literalString(operands.subspan(1));
    if (op == SpvOpTypeVector) values_[operands[0]].isVector = true;
    if (op == SpvOpLabel) block_ = operands[0];
    if (op == SpvOpVariable &&
        (operands[2] == SpvStorageClassFunction || operands[2] == SpvStorageClassPrivate)) {
      results_.push_back(operands[1]);
      values_[operands[1]].mayGetVariable = true;
    }
    if (block_ == 0 || op == SpvOpVariable) return;
    if (op == SpvOpBranchConditional || op == SpvOpSwitch) return noteRead(operands[0], block_, false, false);
    const OpcodeShape shape = shapeOf(op);
    if (shape.role == Role::Unsupported) return;
    if (op == SpvOpCompositeInsert) values_[operands[3]].isInsertedInto = true;
    if (op == SpvOpStore) uses_.emplace_back(operands[0], operands[1]);

    const bool computes = computesAValue(op, shape, operands);
    const bool isPhi = op == SpvOpPhi;
    const bool isRepeated = shape.hasResult && !isPhi && (!computes || repeatsOperands(op, operands));
    const auto inputs = operands.subspan(size_t{shape.hasType} + size_t{shape.hasResult});
    for (uint32_t i = 0; i < inputs.size(); i += isPhi ? 2 : 1) {
      if (Instruction{.literals = shape.literals}.isLiteral(i)) continue;
      noteRead(inputs[i], isPhi ? inputs[i + 1] : block_, isRepeated, isPhi);
      if (shape.hasResult) uses_.emplace_back(operands[1], inputs[i]);
    }
    if (!shape.hasResult) return;
    LocalValue& result = values_[operands[1]];
    results_.push_back(operands[1]);
    result.inFunction = true;
    result.type = operands[0];
    result.block = computes ? block_ : 0;
    result.mayGetVariable =
        isPhi || op == SpvOpCompositeInsert || op == SpvOpVectorShuffle || shape.role == Role::Effect;
  }

  // What only a phi reads is assigned to the phi's variable, which keeps `i++` in the head of its loop.
  void noteRead(uint32_t id, uint32_t block, bool isRepeated, bool byPhi) {
    LocalValue& input = values_[id];
    if (input.block == 0) {
      input.mayGetVariable = input.mayGetVariable || (input.inFunction && input.reads != 0);
    } else if (input.reads != 0 || isRepeated || input.block != block || (!input.name.empty() && !byPhi)) {
      input.needsVariable = true;
    }
    ++input.reads;
  }

  std::vector<LocalValue> values_;  // by id
  TextTarget target_;
  std::vector<std::pair<uint32_t, uint32_t>> phiInputs_;   // of this block: the phi, then the input
  std::vector<std::pair<uint32_t, uint32_t>> loopInputs_;  // those of all loop headers
  std::map<uint32_t, uint32_t> continueBlocks_;            // by loop header
  std::map<uint32_t, uint32_t> loopsByStep_;  // loop headers, by their continue block if that is the only one
  std::vector<uint32_t> results_;
  std::vector<std::pair<uint32_t, uint32_t>> uses_;  // the user, then what it reads
  uint32_t block_ = 0;
};

}  // namespace

Locals findLocals(std::span<const uint32_t> program, TextTarget target) {
  return LocalsFinder(program, target).find();
}

}  // namespace shadetrim
