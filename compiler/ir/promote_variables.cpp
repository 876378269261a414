#include <array>
#include <utility>

#include "compiler/ir/passes.h"
#include "compiler/ir/rewriter.h"

// SSA construction on structured code needs no dominance frontiers (Brandis and Mössenböck 1994): each jump
// notes what has changed since its construct began, and the construct joins its jumps when it ends.
namespace shadetrim::ir {
namespace {

class VariablePromoter : Rewriter {
 public:
  VariablePromoter(Module& module, Reach reach)
      : Rewriter(module), reach_(reach), numbers_(module.size(), notPromoted) {}

  bool run(Function& function) {
    forEachInstruction(module_, function.body, [&](Id id) { survey(id); });
    if (std::ranges::count(numbers_, undeclared) == 0) return false;
    rewriteBlock(function.body);
    return true;
  }

 private:
  static constexpr uint32_t notPromoted = UINT32_MAX;
  static constexpr uint32_t undeclared = UINT32_MAX - 1;

  struct Variable {
    Id id = 0;
    Id value = 0;
    uint32_t savedIn = 0;  // the block that has its earlier value on the trail, or needs none
    uint32_t stamp = 0;
    uint32_t column = 0;
  };
  struct Saved {
    uint32_t number = 0;
    Id value = 0;
    uint32_t savedIn = 0;
  };
  struct Jump {
    Id id = 0;
    std::vector<std::pair<uint32_t, Id>> changes;
  };
  struct Frame {
    size_t trailSize = 0;
    uint32_t variableCount = 0;  // later ones are declared inside
    std::vector<Jump> exits;
    std::vector<Jump> continues;
    std::vector<uint32_t> carried;  // around a loop
  };

  uint32_t numberOf(Id pointer) const {
    const Id root = rootOf(module_, pointer);
    return root < numbers_.size() ? numbers_[root] : notPromoted;
  }

  // Inserting into an array or at a dynamic row would copy all of it.
  bool canInsertAt(Id pointer) const {
    if (module_[pointer].op != SpvOpAccessChain) return true;
    const Id type = module_.pointeeOf(rootOf(module_, pointer));
    if (module_[type].op != SpvOpTypeMatrix) return module_[type].op == SpvOpTypeVector;
    return module_.bitsOf(indicesOf(module_, pointer)[0]).value_or(UINT32_MAX) < module_.elementCount(type);
  }

  void survey(Id id) {
    const uint32_t op = module_[id].op;
    if (isLocalVariable(module_, id) &&
        (reach_ == Reach::Everything || module_.holdsResource(module_[id].type)))
      numbers_[id] = undeclared;
    for (uint32_t i = 0; i < module_[id].count && op != SpvOpAccessChain; ++i) {
      const Id operand = module_.operand(id, i);
      if (module_[id].isLiteral(i) || numberOf(operand) == notPromoted) continue;
      if (i != 0 || (op != SpvOpLoad && (op != SpvOpStore || !canInsertAt(operand))))
        numbers_[rootOf(module_, operand)] = notPromoted;
    }
  }

  void set(uint32_t number, Id value) {
    Variable& variable = variables_[number];
    if (variable.savedIn != block_)
      trail_.push_back({number, variable.value, std::exchange(variable.savedIn, block_)});
    variable.value = value;
    if (module_[value].name == 0 && !module_[value].has(Floating))
      module_[value].name = module_[variable.id].name;
  }

  void undoTo(size_t trailSize) {
    for (; trail_.size() > trailSize; trail_.pop_back()) {
      variables_[trail_.back().number].value = trail_.back().value;
      variables_[trail_.back().number].savedIn = trail_.back().savedIn;
    }
  }

  Id elementOf(Id composite, Id index) {
    const Id type = module_.elementType(module_[composite].type, module_.bitsOf(index).value_or(0));
    return builder_.emit(OpExtractDynamic, type, {composite, index});
  }

  Id withElement(Id composite, std::span<const Id> path, Id value) {
    if (path.empty()) return value;
    const Id type = module_[composite].type;
    if (module_[type].op == SpvOpTypeVector)
      return builder_.emit(SpvOpVectorInsertDynamic, type, {composite, value, path[0]});
    const Id row = withElement(elementOf(composite, path[0]), path.subspan(1), value);
    return builder_.emit(SpvOpCompositeInsert, type, {row, composite, *module_.bitsOf(path[0])});
  }

  void appendOperands(Id id, std::span<const Id> more) {
    if (more.empty()) return;
    std::vector<Id> operands = module_.copyOperands(id);
    operands.insert(operands.end(), more.begin(), more.end());
    module_.setOperands(id, operands);
  }

  void noteJump(Id id) {
    Frame& frame = frames_.at(module_[id].target);
    if (module_[id].op == OpRepeat) {
      std::vector<Id> values;
      for (const uint32_t number : frame.carried) values.push_back(variables_[number].value);
      return appendOperands(id, values);
    }
    Jump& jump = (module_[id].op == OpExit ? frame.exits : frame.continues).emplace_back(Jump{id});
    ++stamp_;
    for (size_t i = frame.trailSize; i < trail_.size(); ++i) {
      const uint32_t number = trail_[i].number;
      if (number < frame.variableCount && std::exchange(variables_[number].stamp, stamp_) != stamp_)
        jump.changes.emplace_back(number, variables_[number].value);
    }
  }

  Id newParameter(uint32_t number, Id type) {
    return module_.make(OpParameter, type, {}, module_[variables_[number].id].flags & Relaxed);
  }

  // Gives each variable on which the jumps may differ a parameter. `condition` chooses between two of them.
  void join(const std::vector<Jump>& jumps, std::vector<Id>& parameters, Id condition) {
    std::vector<uint32_t> changed;
    ++stamp_;
    for (const Jump& jump : jumps) {
      for (const auto& [number, value] : jump.changes) {
        if (std::exchange(variables_[number].stamp, stamp_) == stamp_) continue;
        variables_[number].column = static_cast<uint32_t>(changed.size());
        changed.push_back(number);
      }
    }
    if (changed.empty()) return;
    std::vector<Id> before;
    for (const uint32_t number : changed) before.push_back(variables_[number].value);
    std::vector<std::vector<Id>> rows(jumps.size(), before);
    for (size_t i = 0; i < jumps.size(); ++i) {
      for (const auto& [number, value] : jumps[i].changes) rows[i][variables_[number].column] = value;
    }
    size_t kept = 0;
    for (size_t column = 0; column < changed.size(); ++column) {
      const Id first = rows[0][column];
      const Id type = module_[first].type;
      const bool isOneValue =
          std::ranges::all_of(rows, [&](const std::vector<Id>& row) { return row[column] == first; });
      const bool floats = module_[first].has(Floating);
      if (isOneValue && (floats || first == before[column])) {
        set(changed[column], first);
      } else if (condition != 0 && floats && module_[rows[1][column]].has(Floating) &&
                 module_.isScalarOrVector(type)) {
        set(changed[column], builder_.select(condition, first, rows[1][column]));
      } else {
        set(changed[column], parameters.emplace_back(newParameter(changed[column], type)));
        for (std::vector<Id>& row : rows) row[kept] = row[column];
        ++kept;
      }
    }
    for (size_t i = 0; i < jumps.size(); ++i) appendOperands(jumps[i].id, std::span(rows[i]).first(kept));
  }

  void rewriteScope(Block& block) {
    const size_t trailSize = trail_.size();
    const uint32_t outer = std::exchange(block_, ++blockCount_);
    rewriteBlock(block);
    undoTo(trailSize);
    block_ = outer;
  }

  void visitLoop(Id id, Construct& loop, Frame& frame) {
    ++stamp_;
    for (const Block& block : loop.blocks) {
      forEachInstruction(module_, block, [&](Id inner) {
        const uint32_t number =
            module_[inner].op == SpvOpStore ? numberOf(module_.operand(inner, 0)) : notPromoted;
        if (number < undeclared && std::exchange(variables_[number].stamp, stamp_) != stamp_)
          frame.carried.push_back(number);
      });
    }
    const uint32_t outer = std::exchange(block_, ++blockCount_);
    std::vector<Id> initial;
    for (const uint32_t number : frame.carried) {
      initial.push_back(variables_[number].value);
      set(number, loop.blocks[0].parameters.emplace_back(newParameter(number, module_[initial.back()].type)));
    }
    appendOperands(id, initial);
    rewriteScope(loop.blocks[0]);
    // What has not changed since the top of the body needs no parameter to reach the continuing block.
    for (Jump& jump : frame.continues)
      std::erase_if(jump.changes,
                    [&](const auto& change) { return variables_[change.first].value == change.second; });
    join(frame.continues, loop.blocks[1].parameters, 0);
    rewriteScope(loop.blocks[1]);
    undoTo(frame.trailSize);
    block_ = outer;
  }

  void visitConstruct(Id id) {
    builder_.append(id);
    const uint32_t index = module_[id].target;
    Construct& construct = module_.constructs[index];
    Frame& frame = frames_[index] = {trail_.size(), static_cast<uint32_t>(variables_.size())};
    if (module_[id].op == OpLoop) {
      visitLoop(id, construct, frame);
    } else {
      for (Block& block : construct.blocks) rewriteScope(block);
    }
    const bool isStaticChoice =
        module_[id].op == OpIf && frame.exits.size() == 2 && module_[module_.operand(id, 0)].has(Floating);
    join(frame.exits, construct.results, isStaticChoice ? module_.operand(id, 0) : 0);
    frames_.erase(index);
  }

  void visit(Id id) override {
    const Instruction instruction = module_[id];
    if (instruction.isConstruct()) return visitConstruct(id);
    if (instruction.isJump()) noteJump(id);
    if (instruction.op == SpvOpVariable && numberOf(id) == undeclared) {
      numbers_[id] = static_cast<uint32_t>(variables_.size());
      return variables_.push_back({id, module_.zero(module_.pointeeOf(id)), block_});
    }
    const bool takesPointer =
        instruction.op == SpvOpAccessChain || instruction.op == SpvOpLoad || instruction.op == SpvOpStore;
    const uint32_t number = takesPointer ? numberOf(module_.operand(id, 0)) : notPromoted;
    if (number == notPromoted) {
      if (reach_ == Reach::Everything || instruction.op == SpvOpCompositeExtract ||
          instruction.op == OpExtractDynamic)
        return Rewriter::visit(id);
      return builder_.append(id);
    }
    if (instruction.op == SpvOpAccessChain) return;
    const std::vector<Id> path = indicesOf(module_, module_.operand(id, 0));
    Id value = variables_[number].value;
    if (instruction.op == SpvOpStore) return set(number, withElement(value, path, module_.operand(id, 1)));
    for (const Id index : path) value = elementOf(value, index);
    replace(id, value);
  }

  Reach reach_;
  std::vector<uint32_t> numbers_;  // by a variable's id
  std::vector<Variable> variables_;
  std::vector<Saved> trail_;
  std::unordered_map<uint32_t, Frame> frames_;  // of the open constructs
  uint32_t block_ = 0;
  uint32_t blockCount_ = 0;
  uint32_t stamp_ = 0;
};

}  // namespace

bool promoteVariables(Module& module, Function& function, Reach reach) {
  return VariablePromoter(module, reach).run(function);
}

}  // namespace shadetrim::ir
