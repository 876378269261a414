#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <bit>

#include "compiler/ir/passes.h"
#include "compiler/ir/rewriter.h"
#include "compiler/ir/static_values.h"

// FXC multiplies for a small whole exponent, so HLSL counts on a negative base to work there. SPIR-V leaves
// that undefined.
namespace shadetrim::ir {
namespace {

bool isHlslPower(const Module& module, Id id) {
  return module[id].op == SpvOpExtInst && module.operand(id, 1) == GLSLstd450Pow &&
         module.sourceLanguage == SpvSourceLanguageHLSL &&
         module.operand(module.scalarTypeOf(module[id].type), 0) == 32;
}

/// The number in every component of a constant exponent, if FXC multiplies for it.
std::optional<uint32_t> smallWholeNumber(const Module& module, Id exponent) {
  if (module[exponent].op == SpvOpConstantComposite) {
    const std::span<const Id> parts = module.operands(exponent);
    if (std::ranges::count(parts, parts[0]) != std::ssize(parts)) return std::nullopt;
    exponent = parts[0];
  }
  const std::optional<uint32_t> bits = module.bitsOf(exponent);
  for (const uint32_t whole : {0U, 1U, 2U, 3U, 4U, 5U, 6U, 8U}) {
    if (bits && std::bit_cast<float>(*bits) == static_cast<float>(whole)) return whole;
  }
  return std::nullopt;
}

class ExponentDispatcher : Rewriter {
 public:
  ExponentDispatcher(Module& module, Conditions& conditions)
      : Rewriter(module), values_(module, conditions) {}

  void run(Function& function) {
    bool hasWork = false;
    forEachInstruction(module_, function.body, [&](Id id) { hasWork = hasWork || hasOpenExponent(id); });
    if (hasWork) rewriteBlock(function.body);
  }

 private:
  bool hasOpenExponent(Id id) const {
    return isHlslPower(module_, id) && module_[module_.operand(id, 3)].has(Floating) &&
           !module_.isConstant(module_.operand(id, 3));
  }

  void visit(Id id) override {
    if (!hasOpenExponent(id)) return Rewriter::visit(id);
    const Instruction power = module_[id];
    const Id base = module_.operand(id, 2);
    const Id exponent = module_.operand(id, 3);
    const Id testType = module_.vectorType(module_.boolType(), module_.widthOf(power.type));
    builder_.append(id);
    Id result = id;
    for (const StaticValues::Outcome& outcome : values_.outcomesOf(exponent)) {
      if (!smallWholeNumber(module_, outcome.constant)) continue;
      const Id isThat = builder_.emit(SpvOpFOrdEqual, testType, {exponent, outcome.constant});
      const Id product = builder_.extended(GLSLstd450Pow, power.type, {base, outcome.constant}, power.flags);
      result = builder_.select(isThat, product, result, power.flags);
    }
    replace(id, result);
  }

  StaticValues values_;
};

}  // namespace

Id foldWholePower(Builder& builder, Id id) {
  Module& module = builder.module;
  const std::optional<uint32_t> whole =
      isHlslPower(module, id) ? smallWholeNumber(module, module.operand(id, 3)) : std::nullopt;
  if (!whole) return id;
  const Instruction power = module[id];
  const auto times = [&](Id a, Id b) { return builder.emit(SpvOpFMul, power.type, {a, b}, power.flags); };
  Id square = module.operand(id, 2);
  Id product = 0;
  for (uint32_t rest = *whole; rest != 0; rest /= 2) {
    if (rest % 2 == 1) product = product == 0 ? square : times(product, square);
    if (rest > 1) square = times(square, square);
  }
  return product != 0 ? product : module.constant(power.type, std::bit_cast<uint32_t>(1.0F));
}

void dispatchExponents(Module& module, Function& function, Conditions& conditions) {
  ExponentDispatcher(module, conditions).run(function);
}

}  // namespace shadetrim::ir
