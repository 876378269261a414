#include "compiler/backend/operations.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.h>

#include <array>

namespace shadetrim {
namespace {

struct NumberedOperation {
  uint32_t number;
  Operation operation;
};

template <size_t End, size_t Count>
constexpr std::array<const Operation*, End> byNumber(const NumberedOperation (&table)[Count]) {
  std::array<const Operation*, End> operations{};
  for (const NumberedOperation& row : table) operations[row.number] = &row.operation;
  return operations;
}

constexpr Operation scalarTest(NumberKind takes, const char* sign) {
  return {Operation::Form::Infix, takes, sign, nullptr, NumberKind::Bool, Operation::Width::Scalars};
}

constexpr Operation numberCast(NumberKind from, NumberKind to) {
  return {.form = Operation::Form::Cast, .takes = from, .gives = to};
}

// Both languages give some of these another meaning for a scalar.
constexpr Operation vectorFunction(const char* name) {
  return {.takes = NumberKind::Float, .glsl = name, .width = Operation::Width::Vectors};
}

}  // namespace

const Operation* operationOf(uint32_t op) {
  using enum NumberKind;
  using enum Operation::Form;
  static constexpr NumberedOperation table[] = {
      {SpvOpCompositeExtract, {.form = Extract, .width = Operation::Width::Vectors}},
      {SpvOpVectorShuffle, {Shuffle}},
      {SpvOpCompositeConstruct, {Construct}},
      {SpvOpSelect, {.form = Select, .width = Operation::Width::Scalars}},
      {SpvOpFNegate, {Prefix, Float, "-"}},
      {SpvOpFAdd, {Infix, Float, "+"}},
      {SpvOpFSub, {Infix, Float, "-"}},
      {SpvOpFMul, {Infix, Float, "*"}},
      {SpvOpFDiv, {Infix, Float, "/"}},
      {SpvOpVectorTimesScalar, {Infix, Float, "*"}},
      {SpvOpDot, vectorFunction("dot")},
      {SpvOpIAdd, {Infix, None, "+"}},
      {SpvOpISub, {Infix, None, "-"}},
      {SpvOpIMul, {Infix, None, "*"}},
      {SpvOpUDiv, {Infix, Uint, "/"}},
      {SpvOpSDiv, {Infix, Int, "/"}},
      {SpvOpUMod, {Infix, Uint, "%"}},
      {SpvOpBitwiseAnd, {Infix, None, "&"}},
      {SpvOpBitwiseOr, {Infix, None, "|"}},
      {SpvOpBitwiseXor, {Infix, None, "^"}},
      {SpvOpNot, {Prefix, None, "~"}},
      {SpvOpShiftLeftLogical, {Infix, None, "<<"}},
      {SpvOpShiftRightLogical, {Infix, Uint, ">>"}},
      {SpvOpShiftRightArithmetic, {Infix, Int, ">>"}},
      {SpvOpConvertFToS, numberCast(Float, Int)},
      {SpvOpConvertFToU, numberCast(Float, Uint)},
      {SpvOpConvertSToF, numberCast(Int, Float)},
      {SpvOpConvertUToF, numberCast(Uint, Float)},
      {SpvOpLogicalNot, {.form = Prefix, .takes = Bool, .glsl = "!", .width = Operation::Width::Scalars}},
      {SpvOpLogicalAnd, scalarTest(Bool, "&&")},
      {SpvOpLogicalOr, scalarTest(Bool, "||")},
      {SpvOpIEqual, scalarTest(None, "==")},
      {SpvOpINotEqual, scalarTest(None, "!=")},
      {SpvOpULessThan, scalarTest(Uint, "<")},
      {SpvOpULessThanEqual, scalarTest(Uint, "<=")},
      {SpvOpUGreaterThan, scalarTest(Uint, ">")},
      {SpvOpUGreaterThanEqual, scalarTest(Uint, ">=")},
      {SpvOpSLessThan, scalarTest(Int, "<")},
      {SpvOpSLessThanEqual, scalarTest(Int, "<=")},
      {SpvOpSGreaterThan, scalarTest(Int, ">")},
      {SpvOpSGreaterThanEqual, scalarTest(Int, ">=")},
      {SpvOpFOrdEqual, scalarTest(Float, "==")},
      {SpvOpFUnordNotEqual, scalarTest(Float, "!=")},
      {SpvOpFOrdLessThan, scalarTest(Float, "<")},
      {SpvOpFOrdLessThanEqual, scalarTest(Float, "<=")},
      {SpvOpFOrdGreaterThan, scalarTest(Float, ">")},
      {SpvOpFOrdGreaterThanEqual, scalarTest(Float, ">=")},
  };
  static constexpr auto operations = byNumber<SpvOpNot + 1>(table);
  return op < operations.size() ? operations[op] : nullptr;
}

const Operation* operationOfExtended(uint32_t glslInstruction) {
  using enum NumberKind;
  using enum Operation::Form;
  static constexpr NumberedOperation table[] = {
      {GLSLstd450FAbs, {Call, Float, "abs"}},
      {GLSLstd450Floor, {Call, Float, "floor"}},
      {GLSLstd450Ceil, {Call, Float, "ceil"}},
      {GLSLstd450Trunc, {Call, Float, "trunc"}},
      {GLSLstd450Fract, {Call, Float, "fract", "frac"}},
      {GLSLstd450Sin, {Call, Float, "sin"}},
      {GLSLstd450Cos, {Call, Float, "cos"}},
      {GLSLstd450Pow, {Call, Float, "pow"}},
      {GLSLstd450Exp, {Call, Float, "exp"}},
      {GLSLstd450Log, {Call, Float, "log"}},
      {GLSLstd450Exp2, {Call, Float, "exp2"}},
      {GLSLstd450Log2, {Call, Float, "log2"}},
      {GLSLstd450Sqrt, {Call, Float, "sqrt"}},
      {GLSLstd450InverseSqrt, {Call, Float, "inversesqrt", "rsqrt"}},
      {GLSLstd450FMin, {Call, Float, "min"}},
      {GLSLstd450FMax, {Call, Float, "max"}},
      {GLSLstd450FClamp, {Call, Float, "clamp"}},
      {GLSLstd450UMin, {Call, Uint, "min"}},
      {GLSLstd450UMax, {Call, Uint, "max"}},
      {GLSLstd450SMin, {Call, Int, "min"}},
      {GLSLstd450SMax, {Call, Int, "max"}},
      {GLSLstd450FMix, {Call, Float, "mix", "lerp"}},
      {GLSLstd450Step, {Call, Float, "step"}},
      {GLSLstd450Fma, {Call, Float, "fma", "mad"}},
      {GLSLstd450Length, vectorFunction("length")},
      {GLSLstd450Cross, vectorFunction("cross")},
      {GLSLstd450Normalize, vectorFunction("normalize")},
      {GLSLstd450Reflect, vectorFunction("reflect")},
  };
  static constexpr auto operations = byNumber<GLSLstd450Count>(table);
  return glslInstruction < operations.size() ? operations[glslInstruction] : nullptr;
}

}  // namespace shadetrim
