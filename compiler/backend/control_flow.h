#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace shadetrim {

/// How SPIRV-Cross will nest a program's blocks in its text. Blocks go by their labels.
class ControlFlow {
 public:
  struct Loop {
    uint32_t header = 0;
    uint32_t test = 0;  // the block that decides whether it goes on, if that can stand in its head
    uint32_t step = 0;
  };

  explicit ControlFlow(std::span<const uint32_t> program);

  /// True only where it is certain that a variable declared in one block is in scope in the other.
  bool isInScope(uint32_t declaringBlock, uint32_t readingBlock) const;
  /// Whether it may be written into the head of a `for`, where nothing can be declared.
  bool isStep(uint32_t block) const { return blocks_[block].isStep; }
  bool isReached(uint32_t block) const { return blocks_[block].isReached; }

  const std::vector<Loop>& loops() const { return loops_; }
  /// Those that hold a `break` of the loop around them.
  const std::vector<uint32_t>& switchesThatLeaveLoops() const { return switchesThatLeaveLoops_; }
  /// Those that hold a `continue`.
  const std::vector<uint32_t>& switchesThatContinueLoops() const { return switchesThatContinueLoops_; }
  /// Whether any construct asks to be unrolled, flattened or the like.
  bool hasHints() const { return hasHints_; }

 private:
  struct BlockPlace {
    uint32_t scope = 0;   // the first block between the same braces
    uint32_t opener = 0;  // of a scope's first block: the block that opens those braces
    uint32_t endsLoop = 0;
    uint32_t continuesLoop = 0;
    bool isLoopHeader = false;
    bool isSwitch = false;
    bool isStep = false;
    bool isReached = false;
  };

  void read(uint32_t op, std::span<const uint32_t> x);
  void place(uint32_t block, bool opensScope);
  void branchTo(uint32_t target, bool opensScope);
  /// Adds those around the current block.
  void addSwitchesWithin(uint32_t loop, std::vector<uint32_t>& switches) const;

  std::vector<BlockPlace> blocks_;
  std::vector<Loop> loops_;
  std::vector<uint32_t> switchesThatLeaveLoops_;
  std::vector<uint32_t> switchesThatContinueLoops_;
  bool hasHints_ = false;

  uint32_t current_ = 0;
};

}  // namespace shadetrim
