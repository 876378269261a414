#include "runtime/pack/specializer/workspace.h"

// Code is dead until an effect needs it (Cytron et al. 1991, section 7.1). In structured code, what an
// instruction is control dependent on is the constructs around it and the branches that leave those.
namespace shadetrim {
namespace {

class LiveMarker {
 public:
  explicit LiveMarker(Workspace& workspace) : workspace_(workspace), source_(workspace.source) {}

  void run() {
    workspace_.live.assign(workspace_.instructions.size(), 0);
    for (const Value value : workspace_.survivors) {
      if (workspace_.instructions[value].role == Role::Effect) markValue(value);
    }
    for (const uint32_t index : workspace_.reachedBlocks) {
      const Block& block = source_.blocks[index];
      const bool neverEnds = block.isLoop() && !workspace_.blocks[block.merge].reached;
      if (block.successors.empty() || neverEnds) markExit(index);
    }
    while (!workspace_.pending.empty() || !workspace_.pendingConstructs.empty()) {
      const bool isValue = !workspace_.pending.empty();
      std::vector<uint32_t>& list = isValue ? workspace_.pending : workspace_.pendingConstructs;
      const uint32_t next = list.back();
      list.pop_back();
      if (isValue) {
        followValue(next);
      } else {
        followConstruct(next);
      }
    }
  }

 private:
  void markValue(Value value) {
    if (workspace_.live[value] != 0) return;
    workspace_.live[value] = 1;
    workspace_.pending.push_back(value);
  }

  void markOperand(uint32_t& operand) {
    operand = workspace_.current(operand);
    markValue(operand);
  }

  void markConstruct(uint32_t header) {
    if (header == noBlock || workspace_.blocks[header].constructLive) return;
    workspace_.blocks[header].constructLive = true;
    workspace_.pendingConstructs.push_back(header);
  }

  void markExit(uint32_t index) {
    BlockState& state = workspace_.blocks[index];
    const Block& block = source_.blocks[index];
    if (state.exitLive) return;
    state.exitLive = true;
    if (block.condition != 0 &&
        (state.taken == noBlock || block.exit == SpvOpSwitch || block.backEdgeTo != noBlock))
      markOperand(state.condition);
    markConstruct(block.isHeader() ? index : block.parent);
  }

  void markEdgesInto(uint32_t target) {
    for (const uint32_t from : source_.blocks[target].predecessors) {
      if (workspace_.isEdgeTaken(from, target)) markExit(from);
    }
  }

  void followConstruct(uint32_t header) {
    const Block& block = source_.blocks[header];
    markExit(header);
    markConstruct(block.parent);
    if (block.isLoop() || block.exit == SpvOpSwitch || block.rigid) markEdgesInto(block.merge);
    if (!block.isLoop()) return;
    if (block.continueTarget != header) markEdgesInto(block.continueTarget);
    if (block.backEdgeFrom != noBlock && workspace_.blocks[block.backEdgeFrom].reached)
      markExit(block.backEdgeFrom);
  }

  void followValue(Value value) {
    const Instruction& instruction = workspace_.instructions[value];
    if (instruction.block == noBlock) {
      if (instruction.op == SpvOpVariable) markStoresTo(value);
      return;
    }
    const Block& block = source_.blocks[instruction.block];
    markConstruct(block.isLoop() ? instruction.block : block.parent);
    const std::span<uint32_t> operands = workspace_.operandsOf(value);
    const bool isPhi = instruction.role == Role::Phi;
    if (isPhi) markEdgesInto(instruction.block);
    for (uint32_t i = 0; i < operands.size(); i += isPhi ? 2 : 1) {
      if (!instruction.isLiteral(i)) markOperand(operands[i]);
    }
  }

  void markStoresTo(Value variable) {
    const auto& stores = source_.localStores;
    for (auto store = std::ranges::lower_bound(stores, std::pair<Value, Value>{variable, 0});
         store != stores.end() && store->first == variable; ++store) {
      if (workspace_.blocks[source_.instructions[store->second].block].reached) markValue(store->second);
    }
  }

  Workspace& workspace_;
  const Template& source_;
};

}  // namespace

void markLive(Workspace& workspace) {
  LiveMarker(workspace).run();
}

}  // namespace shadetrim
