#include "compiler/backend/control_flow.h"

#include "runtime/pack/spirv_words.h"

namespace shadetrim {

ControlFlow::ControlFlow(std::span<const uint32_t> program) : blocks_(program[spirvBoundWord]) {
  forEachInstruction(program, [&](uint32_t op, std::span<const uint32_t> operands) {
    if (op >= SpvOpLoopMerge && op <= SpvOpSwitch) read(op, operands);
  });
}

// A block stands after those that dominate it, so its place is known before it is read.
void ControlFlow::read(uint32_t op, std::span<const uint32_t> x) {
  if (op == SpvOpLabel) {
    current_ = x[0];
    if (blocks_[current_].scope == 0) blocks_[current_].scope = current_;
  } else if (op == SpvOpSelectionMerge) {
    place(x[0], false);
    hasHints_ = hasHints_ || x[1] != 0;
  } else if (op == SpvOpLoopMerge) {
    place(x[0], false);
    place(x[1], true);
    blocks_[current_].isLoopHeader = true;
    blocks_[x[0]].endsLoop = current_;
    blocks_[x[1]].continuesLoop = current_;
    blocks_[x[1]].isStep = x[1] != current_;
    loops_.push_back({current_, current_, x[1]});
    hasHints_ = hasHints_ || x[2] != 0;
  } else if (op == SpvOpBranch) {
    if (blocks_[current_].isLoopHeader) loops_.back().test = x[0];
    if (blocks_[current_].isStep && !blocks_[x[0]].isLoopHeader) blocks_[x[0]].isStep = true;
    branchTo(x[0], blocks_[current_].isLoopHeader);
  } else if (op == SpvOpBranchConditional) {
    branchTo(x[1], true);
    branchTo(x[2], true);
  } else {
    blocks_[current_].isSwitch = true;
    // The words do not pair up like this after a 64-bit selector, which no target has.
    for (size_t i = 1; i < x.size() && x[i] < blocks_.size(); i += 2) branchTo(x[i], true);
  }
}

void ControlFlow::place(uint32_t block, bool opensScope) {
  if (blocks_[block].scope != 0) return;
  blocks_[block].scope = opensScope ? block : blocks_[current_].scope;
  if (opensScope) blocks_[block].opener = current_;
}

void ControlFlow::branchTo(uint32_t target, bool opensScope) {
  blocks_[target].isReached = true;
  place(target, opensScope);
  if (blocks_[target].endsLoop != 0) addSwitchesWithin(blocks_[target].endsLoop, switchesThatLeaveLoops_);
  if (blocks_[target].continuesLoop != 0)
    addSwitchesWithin(blocks_[target].continuesLoop, switchesThatContinueLoops_);
}

void ControlFlow::addSwitchesWithin(uint32_t loop, std::vector<uint32_t>& switches) const {
  for (uint32_t block = current_; block != loop && block != 0; block = blocks_[blocks_[block].scope].opener) {
    if (blocks_[block].isSwitch) switches.push_back(block);
  }
}

bool ControlFlow::isInScope(uint32_t declaringBlock, uint32_t readingBlock) const {
  if (declaringBlock == readingBlock) return true;
  // A loop's header is written within its braces or in its head, depending on what it holds.
  if (declaringBlock == 0 || blocks_[declaringBlock].isLoopHeader) return false;
  uint32_t block = readingBlock;
  while (block != 0 && blocks_[block].scope != blocks_[declaringBlock].scope)
    block = blocks_[blocks_[block].scope].opener;
  return block != 0;
}

}  // namespace shadetrim
