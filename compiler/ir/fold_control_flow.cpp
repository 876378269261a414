#include <fmt/core.h>

#include <array>
#include <utility>

#include "compiler/ir/passes.h"
#include "compiler/ir/rewriter.h"
#include "compiler/ir/static_values.h"

namespace shadetrim::ir {
namespace {

/// How often a loop is tried when nothing shows that it ends, and when keywords say where it does.
constexpr int mostBlindIterations = 40;
constexpr int mostKeywordIterations = 1024;

class ControlFolder : Rewriter {
 public:
  ControlFolder(Module& module, Conditions& conditions, Unrolling unrolling)
      : Rewriter(module), values_(module, conditions), cloner_(module), unrolling_(unrolling) {}

  using Rewriter::rewriteBlock;

 private:
  /// What an iteration showed about the test that ends its loop, from the least to the most.
  enum class Test { Unknown, OfKeywords, Constant };
  struct Attempt {
    uint32_t whole = 0;
    Test test = Test::Unknown;
  };

  bool exits(const Block& block, uint32_t construct) const {
    return module_[block.code.back()].op == OpExit && module_[block.code.back()].target == construct;
  }

  // Puts the code of a construct's only block in its place.
  void dissolve(uint32_t index, std::span<const Id> code, bool isRewritten) {
    const Id last = code.back();
    const bool fallsThrough = module_[last].op == OpExit && module_[last].target == index;
    if (fallsThrough) code = code.first(code.size() - 1);
    if (isRewritten) {
      builder_.code->insert(builder_.code->end(), code.begin(), code.end());
    } else {
      rewriteCode(code);
    }
    const std::vector<Id>& results = module_.constructs[index].results;
    for (size_t i = 0; i < results.size() && fallsThrough; ++i)
      replace(results[i], current(module_.operand(last, i)));
  }

  // Drops the parameters to which every jump gives one value that is visible without them.
  void dropRedundantParameters(std::vector<Id>& parameters, const std::vector<Id>& jumps,
                               bool sharedIsVisible) {
    size_t kept = 0;
    for (size_t i = 0; i < parameters.size(); ++i) {
      const Id first = module_.operand(jumps[0], i);
      const bool isOneValue =
          std::ranges::all_of(jumps, [&](Id jump) { return module_.operand(jump, i) == first; });
      if (isOneValue && (sharedIsVisible || module_[first].has(Floating))) {
        replace(parameters[i], first);
        continue;
      }
      for (const Id jump : jumps) module_.operands(jump)[kept] = module_.operand(jump, i);
      parameters[kept++] = parameters[i];
    }
    parameters.resize(kept);
    for (const Id jump : jumps) module_[jump].count = static_cast<uint32_t>(kept);
  }

  void finish(Id id) {
    const uint32_t index = module_[id].target;
    Construct& construct = module_.constructs[index];
    const std::vector<Id> jumps = std::move(exits_[index]);
    exits_.erase(index);
    if (module_[id].op == OpOnce && jumps.size() == (exits(construct.blocks[0], index) ? 1 : 0))
      return dissolve(index, construct.blocks[0].code, true);
    builder_.append(id);
    if (jumps.empty()) {
      construct.results.clear();
      builder_.emit(SpvOpUnreachable, 0);
    } else {
      dropRedundantParameters(construct.results, jumps, module_[id].op == OpIf && jumps.size() == 2);
    }
  }

  std::optional<uint32_t> decide(Id id) {
    const Id condition = module_.operand(id, 0);
    std::optional<uint32_t> known = module_.bitsOf(condition);
    const std::vector<Block>& arms = module_.constructOf(id).blocks;
    if (!attempt_ || (!exits(arms[0], attempt_->whole) && !exits(arms[1], attempt_->whole))) return known;
    const std::optional<Condition> where = values_.conditionOf(condition);
    if (where && *where <= always) known = where;
    attempt_->test = std::max(attempt_->test, known   ? Test::Constant
                                              : where ? Test::OfKeywords
                                                      : Test::Unknown);
    return known;
  }

  void visitIf(Id id) {
    const uint32_t index = module_[id].target;
    Construct& construct = module_.constructs[index];
    std::vector<Block>& arms = construct.blocks;
    if (const std::optional<uint32_t> known = decide(id))
      return dissolve(index, arms[*known != 0 ? 0 : 1].code, false);
    if (const Id condition = module_.operand(id, 0); module_[condition].op == SpvOpLogicalNot) {
      module_.operands(id)[0] = module_.operand(condition, 0);
      std::swap(arms[0], arms[1]);
    }
    for (Block& arm : arms) rewriteBlock(arm);
    const auto isEmpty = [&](const Block& arm) { return arm.code.size() == 1 && exits(arm, index); };
    const auto isSelectable = [&](Id result) { return module_.isScalarOrVector(module_[result].type); };
    if (std::ranges::all_of(arms, isEmpty) && std::ranges::all_of(construct.results, isSelectable)) {
      for (size_t i = 0; i < construct.results.size(); ++i)
        replace(construct.results[i],
                builder_.select(module_.operand(id, 0), module_.operand(arms[0].code[0], i),
                                module_.operand(arms[1].code[0], i)));
    } else if (exits(arms[0], index) != exits(arms[1], index)) {
      // The arm that goes on needs no place inside.
      Block& going = arms[exits(arms[0], index) ? 0 : 1];
      const std::vector<Id> code = std::exchange(going.code, {module_.make(OpExit, 0)});
      module_[going.code[0]].target = index;
      builder_.append(id);
      dissolve(index, code, true);
      construct.results.clear();
    } else {
      finish(id);
    }
    exits_.erase(index);
  }

  void visitSwitch(Id id) {
    std::vector<Block>& blocks = module_.constructOf(id).blocks;
    if (const std::optional<uint32_t> known =
            module_[id].op == OpSwitch ? module_.bitsOf(module_.operand(id, 0)) : std::nullopt) {
      const auto taken = std::ranges::find_if(
          blocks, [&](const Block& block) { return std::ranges::count(block.caseValues, *known) != 0; });
      if (taken != blocks.end()) std::swap(blocks[0], *taken);
      blocks.resize(1);
      blocks[0].caseValues.clear();
      // It stays a switch if jumps to an outer construct cross it: those could not cross a loop.
      bool isCrossed = false;
      forEachInstruction(module_, blocks[0], [&](Id inner) {
        isCrossed = isCrossed || module_[inner].op == OpSwitch || module_[inner].op == OpOnce;
      });
      if (!isCrossed) module_.change(id, OpOnce, {});
    }
    for (Block& block : blocks) rewriteBlock(block);
    finish(id);
  }

  // A `continue` from inside a switch would have to leave two constructs of the same kind.
  bool hasNestedContinue(const Block& block, uint32_t loop, bool isNested) const {
    return std::ranges::any_of(block.code, [&](Id id) {
      if (module_[id].op == OpContinue) return isNested && module_[id].target == loop;
      if (!module_[id].isConstruct() || module_[id].op == OpLoop) return false;
      return std::ranges::any_of(module_.constructOf(id).blocks, [&](const Block& inner) {
        return hasNestedContinue(inner, loop, isNested || module_[id].op != OpIf);
      });
    });
  }

  // Appends one iteration. Returns the values for the next, unless it cannot be reached.
  std::optional<std::vector<Id>> addIteration(Id id, const std::vector<Id>& values) {
    const Construct& loop = module_.constructOf(id);
    for (size_t i = 0; i < values.size(); ++i) cloner_.map(loop.blocks[0].parameters[i], values[i]);
    cloner_.mapConstruct(module_[id].target, attempt_->whole);
    const Id body = module_.make(OpOnce, 0);
    const uint32_t index = module_[body].target = module_.addConstruct(1);
    Construct& once = module_.constructs[index];
    for (const Id parameter : loop.blocks[1].parameters)
      cloner_.map(parameter, once.results.emplace_back(module_.copy(parameter)));
    once.blocks[0].code = cloner_.cloneCode(loop.blocks[0]);
    forEachInstruction(module_, once.blocks[0], [&](Id inner) {
      if (module_[inner].op != OpContinue || module_[inner].target != attempt_->whole) return;
      module_[inner].op = OpExit;
      module_[inner].target = index;
    });
    std::vector<Id> code = cloner_.cloneCode(loop.blocks[1]);
    const Id last = code.back();
    if (module_[last].op == OpRepeat) code.pop_back();
    code.insert(code.begin(), body);
    rewriteCode(code);
    if (builder_.isTerminated()) return std::nullopt;
    replaceOperands(last);
    return module_.copyOperands(last);
  }

  bool unroll(Id id) {
    const Id whole = module_.make(OpOnce, 0);
    const uint32_t index = module_[whole].target = module_.addConstruct(1);
    Attempt attempt{index};
    Attempt* const outerAttempt = std::exchange(attempt_, &attempt);
    std::vector<Id>* const outerCode =
        std::exchange(builder_.code, &module_.constructs[index].blocks[0].code);
    const size_t keptBefore = kept_;
    std::array<int, 3> iterations{};  // by Test
    std::optional<std::vector<Id>> values = module_.copyOperands(id);
    while (values && iterations[0] < mostBlindIterations && iterations[1] < mostKeywordIterations &&
           kept_ - keptBefore <= maxUnrolledInstructions) {
      attempt.test = Test::Unknown;
      values = addIteration(id, *values);
      ++iterations[static_cast<size_t>(attempt.test)];
      ++kept_;
    }
    builder_.code = outerCode;
    attempt_ = outerAttempt;
    if (values && kept_ - keptBefore > maxUnrolledInstructions && iterations[0] == 0 &&
        unrolling_ == Unrolling::Asked)
      throw TooLarge{
          module_[id].origin,
          fmt::format("unrolling this loop would make more than {} instructions; write [loop] before it",
                      maxUnrolledInstructions)};
    if (module_.size() > 8 * maxInlinedInstructions)
      throw TooLarge{module_[id].origin, "unrolling the loops makes too much code"};
    if (values) {
      kept_ = keptBefore;
      return false;
    }
    module_.constructs[index].results = module_.constructOf(id).results;
    finish(whole);
    return true;
  }

  void visitLoop(Id id) {
    Construct& loop = module_.constructOf(id);
    const bool isAsked = unrolling_ == Unrolling::All ? (loop.control & SpvLoopControlDontUnrollMask) == 0
                                                      : (loop.control & SpvLoopControlUnrollMask) != 0;
    // The values from outside must be up to date in every copy.
    if (isAsked) {
      for (const Block& block : loop.blocks)
        forEachInstruction(module_, block, [&](Id inner) { replaceOperands(inner); });
    }
    if (isAsked && !hasNestedContinue(loop.blocks[0], module_[id].target, false) && unroll(id)) return;
    rewriteBlock(loop.blocks[0]);
    const std::vector<Id> continues = std::move(continues_[module_[id].target]);
    continues_.erase(module_[id].target);
    if (continues.empty()) {
      loop.blocks[1] = {.code = {module_.make(SpvOpUnreachable, 0)}};
    } else {
      dropRedundantParameters(loop.blocks[1].parameters, continues, false);
      rewriteBlock(loop.blocks[1]);
    }
    finish(id);
  }

  void visit(Id id) override {
    const Instruction instruction = module_[id];
    if (instruction.op == OpExit) exits_[instruction.target].push_back(id);
    if (instruction.op == OpContinue) continues_[instruction.target].push_back(id);
    if (instruction.op == OpIf) return visitIf(id);
    if (instruction.op == OpLoop) return visitLoop(id);
    if (instruction.isConstruct()) return visitSwitch(id);
    Rewriter::visit(id);
    if (current(id) == id && !instruction.isJump()) ++kept_;
  }

  StaticValues values_;
  Cloner cloner_;
  Unrolling unrolling_;
  std::unordered_map<uint32_t, std::vector<Id>> exits_;  // of the open constructs
  std::unordered_map<uint32_t, std::vector<Id>> continues_;
  Attempt* attempt_ = nullptr;  // of the innermost loop that is being unrolled
  size_t kept_ = 0;
};

}  // namespace

void foldControlFlow(Module& module, Function& function, Conditions& conditions, Unrolling unrolling) {
  ControlFolder(module, conditions, unrolling).rewriteBlock(function.body);
}

}  // namespace shadetrim::ir
