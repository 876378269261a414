#include "compiler/backend/wide_varyings.h"

#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <map>

#include "compiler/spirv/declarations.h"

namespace shadetrim {
namespace {

// SPIRV-Cross does not mind a type being declared twice.
class VaryingWidener {
 public:
  VaryingWidener(std::span<const uint32_t> program, const PassReflection& pass, TextTarget target)
      : program_(program), pass_(pass), target_(target), nextId_(program[spirvBoundWord]) {}

  Words rewrite() {
    Words words = rewriteModule(program_, [&](uint32_t op, std::span<const uint32_t> x, Words& copy) {
      code_ = &copy;
      if (op == SpvOpVariable && declare(x)) return;
      if (op < SpvOpFunction || op == SpvOpDecorate) note(op, x);
      if (widened_.empty() || !rewriteUse(op, x)) appendInstruction(copy, op, x);
    });
    words[spirvBoundWord] = nextId_;
    return words;
  }

 private:
  /// A scalar or vector of 32-bit numbers.
  struct NumberType {
    uint32_t id = 0;
    uint32_t scalar = 0;
    uint32_t components = 1;
    bool isFloat = false;
  };
  struct Widened {
    NumberType own;
    uint32_t components = 0;
    uint32_t wide = 0;      // with the program's kind of number
    uint32_t declared = 0;  // that, or floats with the same bits
    uint32_t zero = 0;
  };

  void note(uint32_t op, std::span<const uint32_t> x) {
    if (op == SpvOpEntryPoint)
      storage_ = x[0] == SpvExecutionModelVertex ? SpvStorageClassOutput : SpvStorageClassInput;
    if (op == SpvOpDecorate && x[1] == SpvDecorationLocation) locations_[x[0]] = x[2];
    if (op == SpvOpDecorate && x[1] == SpvDecorationComponent) sharesLocations_ = true;
    if ((op == SpvOpTypeInt || op == SpvOpTypeFloat) && x[1] == 32)
      types_[x[0]] = {x[0], x[0], 1, op == SpvOpTypeFloat};
    if (op == SpvOpTypeVector && types_.contains(x[1]))
      types_[x[0]] = {x[0], x[1], x[2], types_[x[1]].isFloat};
    if (op == SpvOpTypePointer && x[1] == storage_ && types_.contains(x[2])) pointees_[x[0]] = types_[x[2]];
  }

  uint32_t addType(uint32_t op, Words operands) {
    operands.insert(operands.begin(), nextId_);
    appendInstruction(*code_, op, operands);
    return nextId_++;
  }

  uint32_t addValue(uint32_t op, uint32_t type, Words operands) {
    operands.insert(operands.begin(), {type, nextId_});
    appendInstruction(*code_, op, operands);
    return nextId_++;
  }

  bool isReachedInParts(uint32_t variable) const {
    bool found = false;
    forEachInstruction(program_, [&](uint32_t op, std::span<const uint32_t> x) {
      found = found || ((op == SpvOpAccessChain || op == SpvOpInBoundsAccessChain) && x[2] == variable);
    });
    return found;
  }

  bool declare(std::span<const uint32_t> x) {
    if (sharesLocations_ || x.size() > 3 || !pointees_.contains(x[0]) || !locations_.contains(x[1]))
      return false;
    const auto varying = std::ranges::find(pass_.varyings, locations_[x[1]], &Varying::location);
    if (varying == pass_.varyings.end()) return false;
    const NumberType own = pointees_[x[0]];
    const bool becomesFloat = target_ == TextTarget::Hlsl && varying->type == ScalarType::Float &&
                              !own.isFloat && !isReachedInParts(x[1]);
    if (!becomesFloat && varying->components <= own.components) return false;

    Widened& made = widened_[x[1]] = {own, std::max(own.components, varying->components)};
    const auto lineOf = [&](uint32_t scalar) {
      return made.components == 1 ? scalar : addType(SpvOpTypeVector, {scalar, made.components});
    };
    made.wide = lineOf(own.scalar);
    made.declared = becomesFloat ? lineOf(addType(SpvOpTypeFloat, {32})) : made.wide;
    made.zero = addValue(SpvOpConstant, own.scalar, {0});
    const uint32_t pointer = addType(SpvOpTypePointer, {storage_, made.declared});
    appendInstruction(*code_, SpvOpVariable, std::array{pointer, x[1], storage_});
    return true;
  }

  bool rewriteUse(uint32_t op, std::span<const uint32_t> x) {
    if (op == SpvOpStore && widened_.contains(x[0])) {
      appendInstruction(*code_, op, std::array{x[0], widen(x[1], widened_[x[0]])});
      return true;
    }
    const bool interpolates = op == SpvOpExtInst && x[3] >= GLSLstd450InterpolateAtCentroid &&
                              x[3] <= GLSLstd450InterpolateAtOffset;
    if (op != SpvOpLoad && !interpolates) return false;
    const auto found = widened_.find(x[interpolates ? 4 : 2]);
    if (found == widened_.end()) return false;
    narrow(addValue(op, found->second.declared, {x.begin() + 2, x.end()}), found->second, x[1]);
    return true;
  }

  uint32_t widen(uint32_t value, const Widened& varying) {
    Words parts(1 + varying.components - varying.own.components, varying.zero);
    parts[0] = value;
    if (parts.size() > 1) value = addValue(SpvOpCompositeConstruct, varying.wide, parts);
    return varying.declared == varying.wide ? value : addValue(SpvOpBitcast, varying.declared, {value});
  }

  void narrow(uint32_t value, const Widened& varying, uint32_t result) {
    if (varying.declared != varying.wide) value = addValue(SpvOpBitcast, varying.wide, {value});
    const NumberType& own = varying.own;
    if (own.components == varying.components)
      return appendInstruction(*code_, SpvOpCopyObject, std::array{own.id, result, value});
    if (own.components == 1)
      return appendInstruction(*code_, SpvOpCompositeExtract, std::array{own.id, result, value, 0U});
    const std::array shuffle = {own.id, result, value, value, 0U, 1U, 2U};
    appendInstruction(*code_, SpvOpVectorShuffle, std::span(shuffle).first(4 + own.components));
  }

  std::span<const uint32_t> program_;
  const PassReflection& pass_;
  TextTarget target_;
  uint32_t nextId_;
  uint32_t storage_ = SpvStorageClassInput;  // of this stage's varyings
  bool sharesLocations_ = false;
  std::map<uint32_t, uint32_t> locations_;
  std::map<uint32_t, NumberType> types_;
  std::map<uint32_t, NumberType> pointees_;
  std::map<uint32_t, Widened> widened_;  // by variable
  Words* code_ = nullptr;
};

}  // namespace

Words withWideVaryings(std::span<const uint32_t> program, const PassReflection& pass, TextTarget target) {
  return VaryingWidener(program, pass, target).rewrite();
}

}  // namespace shadetrim
