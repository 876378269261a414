#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "compiler/backend/control_flow.h"
#include "compiler/backend/locals.h"
#include "compiler/backend/operations.h"

namespace shadetrim {

/// Most of a program is plain arithmetic, on which SPIRV-Cross is slow. This gathers that arithmetic into
/// formulas, each a tree of operations, and leaves SPIRV-Cross one instruction in the place of each.
class Formulas {
 public:
  struct Node {
    std::span<const uint32_t> operands;    // values, then any literals. Of a constant: its word or its parts
    const Operation* operation = nullptr;  // null if SPIRV-Cross writes it
    uint32_t type = 0;
    uint32_t block = 0;
    NumberKind kind = NumberKind::None;
    uint8_t components = 0;
    uint8_t depth = 0;
    bool isNumber = false;     // a constant that is written as plain numbers
    bool isDecorated = false;  // in a way that changes its text
    bool hasVariable = false;
    bool isShared = false;  // SPIRV-Cross must know it: it reads it, or decides where it is declared

    bool isRoot() const { return operation && (hasVariable || isShared); }
    std::span<const uint32_t> values() const;
  };

  /// The program must outlive this.
  Formulas(std::span<const uint32_t> program, const Locals& locals, TextTarget target);

  /// The program with an instruction of `carrierSet` for each formula. Its operands are the values that
  /// SPIRV-Cross must know to be read there.
  std::vector<uint32_t> reducedProgram() const;
  const ControlFlow& flow() const { return flow_; }
  const Node& operator[](uint32_t id) const { return nodes_[id]; }
  /// Whether SPIRV-Cross knows the value's text.
  bool isKnownOutside(uint32_t id) const {
    return nodes_[id].operation ? nodes_[id].isShared : !nodes_[id].isNumber;
  }

  /// SPIRV-Cross hands this set's instructions to a method that a writer of any language can override.
  static constexpr const char* carrierSet = "SPV_AMD_gcn_shader";

 private:
  void readDeclaration(uint32_t op, std::span<const uint32_t> x);
  void readCode(uint32_t op, std::span<const uint32_t> x, const Locals& locals);
  bool takeAsOperation(uint32_t op, std::span<const uint32_t> x, const Locals& locals);
  bool hasTypesOf(const Operation& operation, const Node& node) const;
  void appendOutsideValues(const Node& node, std::vector<uint32_t>& values) const;

  std::span<const uint32_t> program_;

  bool hasPrecisions_;
  bool isLeftWhole_;
  std::vector<Node> nodes_;  // by id
  ControlFlow flow_;
  uint32_t glslSet_ = 0;
  uint32_t block_ = 0;
};

}  // namespace shadetrim
