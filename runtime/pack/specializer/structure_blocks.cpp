#include <unordered_map>

#include "base/error.h"
#include "runtime/pack/specializer/parse_module.h"

namespace shadetrim {
namespace {

Failure unstructured() {
  return fail({}, "its control flow is not structured as expected");
}

// The blocks in the module's order, with labels turned into positions in that order.
Result<std::vector<Block>> linkBlocks(const std::vector<RawBlock>& raw) {
  std::unordered_map<uint32_t, uint32_t> positions;
  for (uint32_t i = 0; i < raw.size(); ++i) positions[raw[i].label] = i;
  bool allFound = positions.size() == raw.size();
  const auto positionOf = [&](uint32_t label) {
    const auto found = positions.find(label);
    allFound = allFound && found != positions.end();
    return allFound ? found->second : 0;
  };

  std::vector<Block> blocks(raw.size());
  for (size_t i = 0; i < raw.size(); ++i) {
    Block& block = blocks[i];
    const std::span<const uint32_t> exit = raw[i].exit.operands;
    block.exit = raw[i].exit.op;
    if (block.exit == SpvOpBranch) block.targets = {positionOf(exit[0])};
    if (block.exit == SpvOpBranchConditional) block.targets = {positionOf(exit[1]), positionOf(exit[2])};
    if (block.exit == SpvOpBranchConditional || block.exit == SpvOpSwitch) block.condition = exit[0];
    for (size_t at = 1; block.exit == SpvOpSwitch && at < exit.size(); at += 2) {
      if (at > 1) block.caseValues.push_back(exit[at - 1]);
      block.targets.push_back(positionOf(exit[at]));
    }
    if (const std::span<const uint32_t> merge = raw[i].merge.operands; !merge.empty()) {
      block.merge = positionOf(merge[0]);
      if (raw[i].merge.op == SpvOpLoopMerge) block.continueTarget = positionOf(merge[1]);
      block.control.assign(merge.begin() + (block.isLoop() ? 2 : 1), merge.end());
    }
  }
  if (!allFound) return unstructured();
  return blocks;
}

// Only a block that is named as a merge or continue target can be unreachable and still be needed.
void emptyUnreachableBlocks(std::vector<Block>& blocks, std::vector<RawBlock>& raw) {
  std::vector<bool> reached(blocks.size());
  reached[0] = true;
  for (std::vector<uint32_t> pending = {0}; !pending.empty();) {
    const Block& block = blocks[pending.back()];
    pending.pop_back();
    for (const uint32_t target : block.targets) {
      if (!reached[target]) pending.push_back(target);
      reached[target] = true;
    }
  }
  for (size_t i = 0; i < blocks.size(); ++i) {
    if (reached[i]) continue;
    blocks[i] = {};
    raw[i].instructions.clear();
  }
}

// Reverse post-order of a search that tries the merge block first, then the continue target. The module's
// own order will not do: after a fall-through, a block can stand before its predecessor.
std::vector<uint32_t> structuredOrder(const std::vector<Block>& blocks) {
  struct Visit {
    uint32_t block;
    size_t step;
  };
  std::vector<uint32_t> order;
  std::vector<bool> seen(blocks.size());
  seen[0] = true;
  for (std::vector<Visit> path = {{0, 0}}; !path.empty();) {
    const Block& block = blocks[path.back().block];
    const size_t step = path.back().step++;
    if (step == block.targets.size() + 2) {
      order.push_back(path.back().block);
      path.pop_back();
      continue;
    }
    const uint32_t next = step == 0   ? block.merge
                          : step == 1 ? block.continueTarget
                                      : block.targets[block.targets.size() + 1 - step];
    if (next == noBlock || seen[next]) continue;
    seen[next] = true;
    path.push_back({next, 0});
  }
  std::ranges::reverse(order);
  return order;
}

void reorderBlocks(std::vector<Block>& blocks, std::vector<RawBlock>& raw,
                   const std::vector<uint32_t>& order) {
  std::vector<uint32_t> moved(blocks.size());
  for (uint32_t i = 0; i < order.size(); ++i) moved[order[i]] = i;
  std::vector<Block> sorted;
  std::vector<RawBlock> sortedRaw;
  for (const uint32_t from : order) {
    Block& block = sorted.emplace_back(std::move(blocks[from]));
    sortedRaw.push_back(std::move(raw[from]));
    for (uint32_t& target : block.targets) target = moved[target];
    if (block.isHeader()) block.merge = moved[block.merge];
    if (block.isLoop()) block.continueTarget = moved[block.continueTarget];
  }
  blocks = std::move(sorted);
  raw = std::move(sortedRaw);
}

bool connectBlocks(std::vector<Block>& blocks) {
  for (uint32_t i = 0; i < blocks.size(); ++i) {
    Block& block = blocks[i];
    block.successors = block.targets;
    std::ranges::sort(block.successors);
    block.successors.erase(std::unique(block.successors.begin(), block.successors.end()),
                           block.successors.end());
    if (block.isLoop() && block.predecessors.size() != 1) return false;
    for (const uint32_t successor : block.successors) {
      Block& target = blocks[successor];
      target.predecessors.push_back(i);
      if (successor > i) continue;
      if (!target.isLoop() || target.backEdgeFrom != noBlock || block.backEdgeTo != noBlock) return false;
      target.backEdgeFrom = i;
      block.backEdgeTo = successor;
    }
  }
  return true;
}

bool nestBlocks(std::vector<Block>& blocks) {
  constexpr size_t deepestNesting = 1023;  // the specification's universal limit
  std::vector<uint32_t> open;
  for (uint32_t i = 0; i < blocks.size(); ++i) {
    Block& block = blocks[i];
    if (!open.empty() && blocks[open.back()].merge == i) open.pop_back();
    if (!open.empty()) block.parent = open.back();
    if (!block.isHeader()) continue;
    if (block.merge <= i || (!open.empty() && block.merge >= blocks[open.back()].merge)) return false;
    if (block.isLoop() && (block.continueTarget < i || block.continueTarget >= block.merge)) return false;
    if (block.isLoop() ? block.exit == SpvOpSwitch : block.condition == 0) return false;
    if (block.isLoop()) blocks[block.merge].endsLoop = i;
    open.push_back(i);
    if (open.size() > deepestNesting) return false;
  }
  return true;
}

// The header of the construct that an edge breaks out of or continues, if it does either.
uint32_t constructLeft(const std::vector<Block>& blocks, uint32_t from, uint32_t to) {
  for (uint32_t c = blocks[from].isHeader() ? from : blocks[from].parent; c != noBlock;
       c = blocks[c].parent) {
    if (blocks[c].merge == to || blocks[c].continueTarget == to || (c == to && blocks[c].isLoop())) return c;
  }
  return noBlock;
}

// Every path through a continue construct must lead to the back edge. Folding could make a loop there
// endless, or leave a merge block unreached between two breaks.
bool couldCutOffBackEdge(const std::vector<Block>& blocks, uint32_t index) {
  bool nested = blocks[index].isLoop();
  for (uint32_t c = blocks[index].parent; c != noBlock; c = blocks[c].parent, nested = true) {
    if (nested && blocks[c].isLoop() && blocks[c].continueTarget != c && index >= blocks[c].continueTarget)
      return true;
  }
  return false;
}

bool findRigidBlocks(std::vector<Block>& blocks) {
  for (uint32_t i = 0; i < blocks.size(); ++i) {
    Block& block = blocks[i];
    if (couldCutOffBackEdge(blocks, i)) block.rigid = true;
    bool leavesConstruct = false;
    for (const uint32_t successor : block.successors) {
      const uint32_t left = constructLeft(blocks, i, successor);
      if (left == noBlock) continue;
      leavesConstruct = true;
      // Leaving an `if` early needs that `if` to stay.
      const bool isIf = !blocks[left].isLoop() && blocks[left].exit == SpvOpBranchConditional;
      if (isIf && left != i && (block.parent != left || block.exit != SpvOpBranch)) blocks[left].rigid = true;
    }
    if (!block.isHeader() && (block.exit == SpvOpSwitch || (block.condition != 0 && !leavesConstruct)))
      return false;
  }
  return true;
}

}  // namespace

Result<std::vector<Block>> structureBlocks(RawModule& module) {
  TRY_ASSIGN(std::vector<Block> blocks, linkBlocks(module.blocks));
  emptyUnreachableBlocks(blocks, module.blocks);
  reorderBlocks(blocks, module.blocks, structuredOrder(blocks));
  if (!connectBlocks(blocks) || !nestBlocks(blocks) || !findRigidBlocks(blocks)) return unstructured();
  return blocks;
}

}  // namespace shadetrim
