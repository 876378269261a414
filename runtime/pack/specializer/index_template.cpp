#include <spirv/unified1/GLSL.std.450.h>

#include <set>
#include <unordered_map>

#include "base/error.h"
#include "runtime/pack/specializer/capabilities.h"
#include "runtime/pack/specializer/opcodes.h"
#include "runtime/pack/specializer/parse_module.h"

namespace shadetrim {
namespace {

// The dominator tree as intervals of a pre-order walk (Cooper, Harvey and Kennedy 2001, for the tree).
class Dominance {
 public:
  explicit Dominance(const std::vector<Block>& blocks) : start_(blocks.size()), size_(blocks.size(), 1) {
    std::vector<uint32_t> dominator(blocks.size());
    for (uint32_t i = 1; i < blocks.size(); ++i) {
      if (blocks[i].predecessors.empty()) continue;
      uint32_t common = blocks[i].predecessors[0];
      for (uint32_t other : blocks[i].predecessors) {
        while (other < i && other != common) {
          uint32_t& later = other > common ? other : common;
          later = dominator[later];
        }
      }
      dominator[i] = common;
    }
    for (size_t i = blocks.size() - 1; i > 0; --i) size_[dominator[i]] += size_[i];
    std::vector<uint32_t> used(blocks.size(), 1);
    for (size_t i = 1; i < blocks.size(); ++i) {
      start_[i] = start_[dominator[i]] + used[dominator[i]];
      used[dominator[i]] += size_[i];
    }
  }

  bool dominates(uint32_t a, uint32_t b) const { return start_[b] - start_[a] < size_[a]; }

 private:
  std::vector<uint32_t> start_;
  std::vector<uint32_t> size_;
};

// Calls `visit` with the decoration and its operands, for the target and for each of its members.
template <class Visit>
void forEachDecoration(std::span<const uint32_t> set, Visit&& visit) {
  while (!set.empty()) {
    const uint32_t count = set[0] >> SpvWordCountShift;
    const uint32_t op = set[0] & SpvOpCodeMask;
    const uint32_t skipped = op == SpvOpMemberDecorate || op == SpvOpMemberDecorateString ? 3 : 2;
    if (count > skipped) visit(set.subspan(skipped, count - skipped));
    set = set.subspan(count);
  }
}

class TemplateIndexer {
 public:
  TemplateIndexer(RawModule& module, std::vector<Block> blocks)
      : module_(module), result_(std::move(module.head)), dominance_(blocks), values_(module.bound) {
    result_.blocks = std::move(blocks);
    result_.instructions.emplace_back();
    result_.decorationSets.emplace_back();
    if (!module.names.empty() || !result_.debug.strings.empty()) {
      result_.debug.nameSets.emplace_back();
      addDebugInfo({});
    }
    for (uint32_t i = 0; i < module.blocks.size(); ++i) blockOfLabel_[module.blocks[i].label] = i;
  }

  Result<Template> index() {
    for (const RawInstruction& raw : module_.declarations) add(raw, noBlock);
    const auto declarationsEnd = static_cast<Value>(result_.instructions.size());
    for (uint32_t i = 0; i < result_.blocks.size(); ++i) {
      result_.blocks[i].first = static_cast<Value>(result_.instructions.size());
      for (const RawInstruction& raw : module_.blocks[i].instructions) add(raw, i);
      result_.blocks[i].end = static_cast<Value>(result_.instructions.size());
    }

    depths_.resize(declarationsEnd);
    roots_.resize(result_.instructions.size());
    for (Value value = 1; value < result_.instructions.size() && problem_.empty(); ++value) {
      resolveOperands(value);
      if (!problem_.empty()) break;
      if (value < declarationsEnd) {
        classifyDeclaration(value);
      } else {
        classifyCode(value);
      }
    }
    for (uint32_t i = 0; i < result_.blocks.size(); ++i) resolveCondition(result_.blocks[i], i);
    result_.returnType = resolve(module_.returnType, noBlock, declarationsEnd);
    result_.functionType = resolve(module_.functionType, noBlock, declarationsEnd);
    if (!problem_.empty()) return fail({}, "{}", problem_);
    std::ranges::sort(result_.localStores);
    return std::move(result_);
  }

 private:
  void refuse(const char* problem) {
    if (problem_.empty()) problem_ = problem;
  }

  void add(const RawInstruction& raw, uint32_t block) {
    const OpcodeShape shape = shapeOf(raw.op);
    Instruction instruction{.op = static_cast<uint16_t>(raw.op),
                            .count = static_cast<uint16_t>(raw.operands.size()),
                            .role = shape.role,
                            .literals = shape.literals,
                            .hasResult = shape.hasResult,
                            .capabilities = needsOfInstruction(raw.op, raw.operands),
                            .type = raw.type,
                            .first = static_cast<uint32_t>(result_.operands.size()),
                            .block = block};
    if (shape.hasType && raw.type == 0) refuse("an instruction has no type");
    if (shape.hasResult) {
      if (raw.result >= values_.size() || values_[raw.result] != 0)
        return refuse("an id is defined twice or is out of range");
      values_[raw.result] = static_cast<Value>(result_.instructions.size());
      if (const auto found = module_.decorations.find(raw.result); found != module_.decorations.end()) {
        const auto [entry, isNew] = decorationSets_.try_emplace(found->second, result_.decorationSets.size());
        if (isNew) result_.decorationSets.push_back(found->second);
        instruction.decorations = entry->second;
      }
    }
    result_.operands.insert(result_.operands.end(), raw.operands.begin(), raw.operands.end());
    result_.instructions.push_back(instruction);
    if (!result_.debug.empty()) addDebugInfo(raw);
  }

  void addDebugInfo(const RawInstruction& raw) {
    DebugInfo& debug = result_.debug;
    const auto names = raw.result == 0 ? module_.names.end() : module_.names.find(raw.result);
    debug.nameSetOf.push_back(names == module_.names.end() ? 0
                                                           : static_cast<uint32_t>(debug.nameSets.size()));
    if (names != module_.names.end()) debug.nameSets.push_back(std::move(names->second));
    debug.lines.push_back(raw.line);
  }

  // The value of an id that is used in `block` (noBlock: by a declaration), before the instruction `user`.
  Value resolve(uint32_t id, uint32_t block, Value user) {
    const Value value = id < values_.size() ? values_[id] : 0;
    const Instruction& definition = result_.instructions[value];
    if (block == noBlock && (definition.role == Role::Keyword || definition.block != noBlock)) {
      refuse("a type or constant depends on a specialization constant");
    } else if (value >= user && block == noBlock && definition.op == SpvOpTypePointer &&
               result_.instructions[user].type == 0) {
      namedEarly_.insert(value);
    } else if (value == 0 || value >= user ||
               (definition.block != noBlock && !dominance_.dominates(definition.block, block))) {
      refuse("an id is used where it is not defined");
    }
    return problem_.empty() ? value : 0;
  }

  void resolveOperands(Value value) {
    Instruction& instruction = result_.instructions[value];
    if (instruction.type != 0) instruction.type = resolve(instruction.type, noBlock, value);
    if (instruction.role == Role::Phi) return resolvePhi(instruction);
    for (uint32_t i = 0; i < instruction.count; ++i) {
      uint32_t& operand = result_.operands[instruction.first + i];
      if (!instruction.isLiteral(i)) operand = resolve(operand, instruction.block, value);
    }
  }

  void resolvePhi(Instruction& phi) {
    const std::vector<uint32_t>& predecessors = result_.blocks[phi.block].predecessors;
    std::vector<std::pair<uint32_t, uint32_t>> incoming;
    for (uint32_t at = phi.first; at + 1 < phi.first + phi.count; at += 2) {
      const auto found = blockOfLabel_.find(result_.operands[at + 1]);
      if (found == blockOfLabel_.end() || !std::ranges::binary_search(predecessors, found->second)) continue;
      incoming.emplace_back(found->second,
                            resolve(result_.operands[at], found->second, result_.blocks[found->second].end));
    }
    std::ranges::sort(incoming);
    if (incoming.empty() ||
        !std::ranges::equal(incoming, predecessors, {}, &std::pair<uint32_t, uint32_t>::first)) {
      return refuse("a phi does not match its block's predecessors");
    }
    phi.count = 0;
    for (const auto& [block, value] : incoming) {
      result_.operands[phi.first + phi.count++] = value;
      result_.operands[phi.first + phi.count++] = block;
    }
  }

  void resolveCondition(Block& block, uint32_t index) {
    if (block.exit != SpvOpBranchConditional && block.exit != SpvOpSwitch) return;
    block.condition = resolve(block.condition, index, block.end);
    if (!problem_.empty() || block.exit != SpvOpSwitch) return;
    const Value type = result_.instructions[block.condition].type;
    if (result_.instructions[type].op != SpvOpTypeInt || result_.operandsOf(type)[0] != 32)
      refuse("a switch is not on 32 bits");
  }

  bool isDecorated(Value value, uint32_t decoration) const {
    bool found = false;
    forEachDecoration(result_.decorationSets[result_.instructions[value].decorations],
                      [&](std::span<const uint32_t> words) { found = found || words[0] == decoration; });
    return found;
  }

  void classifyDeclaration(Value value) {
    constexpr uint32_t deepestType = 255;  // the writer recurses
    Instruction& instruction = result_.instructions[value];
    const std::span<const uint32_t> operands = result_.operandsOf(value);
    depths_[value] = depths_[instruction.type] + 1;
    for (uint32_t i = 0; i < instruction.count; ++i) {
      if (!instruction.isLiteral(i)) depths_[value] = std::max(depths_[value], depths_[operands[i]] + 1);
    }
    if (depths_[value] > deepestType) refuse("types nest too deeply");
    if (namedEarly_.contains(value) && !result_.isForwardPointer(value))
      refuse("an id is used where it is not defined");

    forEachDecoration(result_.decorationSets[instruction.decorations], [&](std::span<const uint32_t> words) {
      instruction.capabilities |= needsOfDecoration(words);
      const bool isBoolean =
          instruction.op == SpvOpSpecConstantTrue || instruction.op == SpvOpSpecConstantFalse;
      if (isBoolean && words.size() == 2 && words[0] == SpvDecorationSpecId &&
          words[1] - keywordConstantBase < maxKeywords) {
        instruction.role = Role::Keyword;
        result_.keywords.emplace_back(value, words[1] - keywordConstantBase);
      }
    });
    if (instruction.op != SpvOpVariable) return;
    roots_[value] = value;
    if (result_.executionModel == SpvExecutionModelVertex && operands[0] == SpvStorageClassOutput &&
        isDecorated(value, SpvDecorationLocation) && std::ranges::any_of(module_.interface, [&](uint32_t id) {
          return id < values_.size() && values_[id] == value;
        })) {
      result_.varyingOutputs.push_back(value);
    }
  }

  uint32_t storageOf(Value pointer) const {
    return roots_[pointer] == 0 ? static_cast<uint32_t>(SpvStorageClassMax)
                                : result_.operandsOf(roots_[pointer])[0];
  }

  bool isReadOnly(Value pointer) const {
    const uint32_t storage = storageOf(pointer);
    if (storage != SpvStorageClassUniform) {
      return storage == SpvStorageClassUniformConstant || storage == SpvStorageClassInput ||
             storage == SpvStorageClassPushConstant;
    }
    // A storage buffer has this storage class too, and the decoration BufferBlock.
    const Value pointerType = result_.instructions[roots_[pointer]].type;
    return result_.instructions[pointerType].op == SpvOpTypePointer &&
           isDecorated(result_.operandsOf(pointerType)[1], SpvDecorationBlock);
  }

  void classifyCode(Value value) {
    Instruction& instruction = result_.instructions[value];
    const std::span<const uint32_t> operands = result_.operandsOf(value);
    switch (instruction.op) {
      case SpvOpAccessChain:
      case SpvOpInBoundsAccessChain:
      case SpvOpCopyObject: roots_[value] = roots_[operands[0]]; break;
      case SpvOpLoad:
        if (operands.size() > 1 && (operands[1] & SpvMemoryAccessVolatileMask) != 0) {
          instruction.role = Role::Effect;
        } else if (isReadOnly(operands[0])) {
          instruction.role = Role::Pure;
        }
        break;
      case SpvOpStore:
        if (storageOf(operands[0]) == SpvStorageClassFunction ||
            storageOf(operands[0]) == SpvStorageClassPrivate) {
          instruction.role = Role::LocalStore;
          result_.localStores.emplace_back(roots_[operands[0]], value);
        }
        break;
      case SpvOpExtInst:
        if (operands[1] == GLSLstd450Modf || operands[1] == GLSLstd450Frexp) instruction.role = Role::Effect;
        break;
      default: break;
    }
    // NoContraction and NonUniform ask for exactly this instruction.
    forEachDecoration(result_.decorationSets[instruction.decorations], [&](std::span<const uint32_t> words) {
      instruction.capabilities |= needsOfDecoration(words);
      if (instruction.role == Role::Pure && words[0] != SpvDecorationRelaxedPrecision)
        instruction.role = Role::Pinned;
    });
  }

  RawModule& module_;
  Template result_;
  Dominance dominance_;
  std::vector<Value> values_;  // by id
  std::vector<uint32_t> depths_;
  std::set<Value> namedEarly_;  // pointer types that another type names before they are declared
  std::vector<Value> roots_;    // the variable that a pointer points into
  std::unordered_map<uint32_t, uint32_t> blockOfLabel_;
  std::map<std::vector<uint32_t>, uint32_t> decorationSets_;
  std::string problem_;
};

void findKeywordsUsed(Template& indexed) {
  std::vector<bool> used(indexed.instructions.size());
  for (Value value = 1; value < indexed.instructions.size(); ++value) {
    const Instruction& instruction = indexed.instructions[value];
    for (uint32_t i = 0; i < instruction.count; i += instruction.role == Role::Phi ? 2 : 1) {
      if (!instruction.isLiteral(i)) used[indexed.operands[instruction.first + i]] = true;
    }
  }
  for (const Block& block : indexed.blocks) used[block.condition] = true;
  for (const auto& [value, keyword] : indexed.keywords) {
    if (used[value]) indexed.keywordsUsed.set(keyword);
  }
}

}  // namespace

Result<Template> indexTemplate(std::span<const uint32_t> words) {
  TRY_ASSIGN(RawModule module, parseModule(words));
  TRY_ASSIGN(std::vector<Block> blocks, structureBlocks(module));
  TRY_ASSIGN(Template indexed, TemplateIndexer(module, std::move(blocks)).index());
  findKeywordsUsed(indexed);
  return indexed;
}

}  // namespace shadetrim
