#include "runtime/pack/specializer/workspace.h"

namespace shadetrim {
namespace {

// Whether `target` is reached, if at all, by running straight off the end of the construct's code.
bool isReachedPlainly(const Workspace& workspace, uint32_t header, uint32_t target) {
  const BlockState& state = workspace.blocks[target];
  if (state.entries != 1) return state.entries == 0;
  if (workspace.blocks[state.lastEntry].taken != target) return false;
  for (uint32_t c = state.lastEntry; c != header && c != noBlock; c = workspace.source.blocks[c].parent) {
    if (workspace.blocks[c].action == ConstructAction::Keep) return false;
  }
  return true;
}

ConstructAction chooseAction(const Workspace& workspace, uint32_t header) {
  const Block& block = workspace.source.blocks[header];
  if (!workspace.blocks[header].constructLive) return ConstructAction::Skip;
  // A `break` from a nested branch needs its switch or loop even when that runs just once.
  bool needed =
      workspace.blocks[header].taken == noBlock || !isReachedPlainly(workspace, header, block.merge);
  if (block.isLoop()) {
    needed = needed || (block.backEdgeFrom != noBlock && workspace.isEdgeTaken(block.backEdgeFrom, header)) ||
             (block.continueTarget != header && !isReachedPlainly(workspace, header, block.continueTarget));
  }
  return needed ? ConstructAction::Keep : ConstructAction::Dissolve;
}

void addWrittenEdge(Workspace& workspace, uint32_t from, uint32_t to) {
  if (to <= from) return;
  ++workspace.blocks[to].writtenEntries;
  workspace.blocks[to].lastEntry = from;
}

void placeBlock(Workspace& workspace, uint32_t index) {
  const Block& block = workspace.source.blocks[index];
  BlockState& state = workspace.blocks[index];
  state.leader = index;
  if (!state.reached) return;

  const bool isKept = state.action == ConstructAction::Keep;
  if (state.writtenEntries == 1 && !state.named && !(isKept && block.isLoop())) {
    BlockState& previous = workspace.blocks[state.lastEntry];
    if (previous.jumpsTo == index) {
      previous.follower = index;
      state.leader = previous.leader;
    }
  }
  if (isKept) {
    workspace.blocks[block.merge].named = true;
    if (block.isLoop()) {
      workspace.blocks[block.continueTarget].named = true;
      workspace.blocks[block.continueTarget].continues = index;
    }
  } else {
    state.jumpsTo = state.action == ConstructAction::Skip ? block.merge : state.taken;
  }
  if (state.jumpsTo != noBlock) return addWrittenEdge(workspace, index, state.jumpsTo);
  for (const uint32_t successor : block.successors) {
    if (workspace.isEdgeTaken(index, successor)) addWrittenEdge(workspace, index, successor);
  }
}

}  // namespace

void shapeBlocks(Workspace& workspace) {
  // Inner constructs first: whether an outer one is kept depends on them.
  for (auto index = workspace.reachedBlocks.rbegin(); index != workspace.reachedBlocks.rend(); ++index) {
    if (workspace.source.blocks[*index].isHeader())
      workspace.blocks[*index].action = chooseAction(workspace, *index);
  }
  for (uint32_t index = 0; index < workspace.blocks.size(); ++index) {
    const BlockState& state = workspace.blocks[index];
    if (index == 0 || state.writtenEntries > 0 || state.named) placeBlock(workspace, index);
  }
}

}  // namespace shadetrim
