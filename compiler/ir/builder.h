#pragma once

#include <functional>

#include "compiler/ir/module.h"

namespace shadetrim::ir {

/// Appends instructions to a block, and folds them on the way unless told not to.
class Builder {
 public:
  explicit Builder(Module& built) : module(built) {}

  Id emit(uint32_t op, Id type, std::span<const Id> operands, uint8_t flags = 0);
  Id emit(uint32_t op, Id type, std::initializer_list<Id> operands = {}, uint8_t flags = 0) {
    return emit(op, type, std::span(operands), flags);
  }
  /// An instruction of GLSL.std.450.
  Id extended(uint32_t function, Id type, std::initializer_list<Id> operands, uint8_t flags = 0);
  /// Folds an instruction that is in no block yet, and appends it unless another value stands for it.
  Id add(Id id);
  /// Code after a terminator is dropped.
  void append(Id id);
  bool isTerminated() const { return !code->empty() && module[code->back()].isTerminator(); }

  Id variable(Id type, std::string_view name = {});
  Id load(Id pointer) { return emit(SpvOpLoad, module.pointeeOf(pointer), {pointer}); }
  void store(Id pointer, Id value) { emit(SpvOpStore, 0, {pointer, value}); }
  /// The pointer to an element. A struct's index must be a constant.
  Id access(Id pointer, Id index);
  Id extract(Id composite, uint32_t index);
  Id splat(Id scalar, uint32_t width);
  /// Of scalars or vectors. A scalar condition may choose between vectors.
  Id select(Id condition, Id whenTrue, Id whenFalse, uint8_t flags = 0);

  /// Appends a construct with empty blocks, and returns its index.
  uint32_t open(uint32_t op, size_t blockCount, std::initializer_list<Id> operands = {});
  void jump(uint32_t op, uint32_t construct, std::span<const Id> values = {});
  /// Builds one block of a construct.
  void within(uint32_t construct, size_t block, const std::function<void()>& build);
  /// Ends the current block if nothing exits the construct.
  void close(uint32_t construct);
  /// Returns the construct, or 0 if the condition was a constant.
  uint32_t branch(Id condition, const std::function<void()>& whenTrue,
                  const std::function<void()>& whenFalse = {});
  /// Runs one of two computations. Where neither needs code, it is a plain selection.
  Id choose(Id condition, const std::function<Id()>& whenTrue, const std::function<Id()>& whenFalse);

  Module& module;
  std::vector<Id>* code = nullptr;
  uint32_t origin = 0;
  bool folds = true;

 private:
  std::vector<bool> exited_;  // by construct
};

/// The value that stands for an instruction, or the instruction itself, perhaps made simpler. It may append
/// others.
Id foldInstruction(Builder& builder, Id id);
/// The product that stands for a power with a small whole exponent, or else the instruction itself.
Id foldWholePower(Builder& builder, Id id);
/// The constant that an operation on constants gives, or 0.
Id evaluateConstant(Module& module, Id id);

}  // namespace shadetrim::ir
