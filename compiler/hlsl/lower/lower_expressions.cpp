#include <utility>

#include "compiler/hlsl/lower/lowerer.h"

namespace shadetrim::hlsl {
namespace {

struct Opcodes {
  uint32_t ofFloats = 0;
  uint32_t ofInts = 0;
  uint32_t ofUints = 0;
  uint32_t ofBools = 0;
};

// By Operator.
constexpr Opcodes operatorOpcodes[] = {
    {SpvOpFAdd, SpvOpIAdd, SpvOpIAdd},
    {SpvOpFSub, SpvOpISub, SpvOpISub},
    {SpvOpFMul, SpvOpIMul, SpvOpIMul},
    {SpvOpFDiv, SpvOpSDiv, SpvOpUDiv},
    {SpvOpFRem, SpvOpSRem, SpvOpUMod},
    {SpvOpFOrdLessThan, SpvOpSLessThan, SpvOpULessThan},
    {SpvOpFOrdGreaterThan, SpvOpSGreaterThan, SpvOpUGreaterThan},
    {SpvOpFOrdLessThanEqual, SpvOpSLessThanEqual, SpvOpULessThanEqual},
    {SpvOpFOrdGreaterThanEqual, SpvOpSGreaterThanEqual, SpvOpUGreaterThanEqual},
    {SpvOpFOrdEqual, SpvOpIEqual, SpvOpIEqual, SpvOpLogicalEqual},
    {SpvOpFUnordNotEqual, SpvOpINotEqual, SpvOpINotEqual, SpvOpLogicalNotEqual},
    {0, SpvOpBitwiseAnd, SpvOpBitwiseAnd},
    {0, SpvOpBitwiseOr, SpvOpBitwiseOr},
    {0, SpvOpBitwiseXor, SpvOpBitwiseXor},
    {0, SpvOpShiftLeftLogical, SpvOpShiftLeftLogical},
    {0, SpvOpShiftRightArithmetic, SpvOpShiftRightLogical},
    {0, 0, 0, SpvOpLogicalAnd},
    {0, 0, 0, SpvOpLogicalOr},
    {SpvOpFNegate, SpvOpSNegate, SpvOpSNegate},
    {0, 0, 0, SpvOpLogicalNot},
    {0, SpvOpNot, SpvOpNot},
};

uint32_t opcodeOf(Operator op, Scalar scalar) {
  const Opcodes& opcodes = operatorOpcodes[static_cast<size_t>(op)];
  return scalar == Scalar::Bool ? opcodes.ofBools
         : isFloat(scalar)      ? opcodes.ofFloats
         : isUnsigned(scalar)   ? opcodes.ofUints
                                : opcodes.ofInts;
}

}  // namespace

Id Lowerer::value(const Expr& expression) {
  const uint32_t outer = std::exchange(builder_.origin, expression.at);
  const Id result = valueHere(expression);
  builder_.origin = outer;
  return result;
}

// For where the language needs a constant, even if nothing else is folded.
Id Lowerer::foldedValue(const Expr& expression) {
  const bool folds = std::exchange(builder_.folds, builder_.folds || expression.isConstant);
  const Id result = value(expression);
  builder_.folds = folds;
  return result;
}

Id Lowerer::valueWith(const Expr& expression, Id previous, Id given) {
  const std::pair outer(std::exchange(previous_, previous), std::exchange(given_, given));
  const Id result = value(expression);
  std::tie(previous_, given_) = outer;
  return result;
}

Id Lowerer::valueHere(const Expr& expression) {
  const Type* type = expression.type;
  const std::vector<const Expr*>& x = expression.operands;
  switch (expression.kind) {
    case ExprKind::Constant:
      return type->isSingle() ? constantOf(type->scalar, expression.real, expression.integer)
                              : module_.zero(typeOf(type));
    case ExprKind::Keyword: return conditionValue(expression.conditions[0]);
    case ExprKind::Variable:
      if (expression.isConstant && expression.variable->storage == Storage::Local && builder_.folds &&
          (!stage_ || !options_.folds)) {
        if (const Id known = staticPlace(*expression.variable).id) return known;
      }
      return load(placeOf(expression));
    case ExprKind::Member:
    case ExprKind::Index:
    case ExprKind::Swizzle: return load(placeOf(expression));
    case ExprKind::Convert:
      if (x[0]->type->isObject(ObjectKind::ConstantBuffer) && x[0]->type->element == type)
        return load(placeOf(expression));
      return converted(value(*x[0]), x[0]->type, type);
    case ExprKind::Construct: return constructed(expression);
    case ExprKind::Aggregate: {
      Ids parts;
      for (uint32_t i = 0; i < x.size(); ++i)
        parts.push_back(x[i] ? value(*x[i]) : module_.zero(module_.elementType(typeOf(type), i)));
      for (auto i = static_cast<uint32_t>(x.size()); i < module_.elementCount(typeOf(type)); ++i)
        parts.push_back(module_.zero(module_.elementType(typeOf(type), i)));
      return builder_.emit(SpvOpCompositeConstruct, typeOf(type), parts);
    }
    case ExprKind::Unary: return unary(expression.op, type, value(*x[0]));
    case ExprKind::Binary: {
      const Id left = value(*x[0]);
      return binary(expression.op, x[0]->type, left, value(*x[1]));
    }
    case ExprKind::ShortCircuit: {
      const Id left = value(*x[0]);
      const std::function<Id()> decided = [&] { return module_.boolConstant(expression.op == Operator::Or); };
      const std::function<Id()> right = [&] { return value(*x[1]); };
      return expression.op == Operator::And ? builder_.choose(left, right, decided)
                                            : builder_.choose(left, decided, right);
    }
    case ExprKind::Select: {
      const Ids operands = {value(*x[0]), value(*x[1]), value(*x[2])};
      if (!type->isNumeric())
        return builder_.choose(operands[0], [&] { return operands[1]; }, [&] { return operands[2]; });
      return byRows(type, operands, [&](const Type*, const Ids& row) {
        return builder_.select(row[0], row[1], row[2], flagsOf(type));
      });
    }
    case ExprKind::Conditional:
      return builder_.choose(foldedValue(*x[0]), [&] { return value(*x[1]); }, [&] { return value(*x[2]); });
    case ExprKind::Accumulate: return accumulated(expression);
    case ExprKind::Assign: return assigned(expression);
    case ExprKind::Previous: return previous_;
    case ExprKind::Given: return given_;
    case ExprKind::Call: return called(expression);
    case ExprKind::Intrinsic: return intrinsic(expression);
    case ExprKind::Method: return method(expression);
    case ExprKind::Choice: return choiceValue(expression, 0);
    case ExprKind::Sharing: return withSharedValues(expression);
    // A constant, such as an array's size, is worked out by itself.
    case ExprKind::Shared: return sharedValues_.contains(x[0]) ? sharedValues_.at(x[0]) : value(*x[0]);
    case ExprKind::OutArgument: break;
  }
  return 0;
}

Id Lowerer::choiceValue(const Expr& choice, size_t first) {
  while (first < choice.operands.size() && !isPresent(choice.conditions[first])) ++first;
  if (first == choice.operands.size())
    return choice.type->kind == TypeKind::Void ? 0 : module_.zero(typeOf(choice.type));
  return chooseWhere(
      choice.conditions[first], [&] { return value(*choice.operands[first]); },
      [&] { return choiceValue(choice, first + 1); });
}

Id Lowerer::withSharedValues(const Expr& sharing) {
  Id last = 0;
  for (const Expr* operand : sharing.operands) sharedValues_[operand] = last = value(*operand);
  for (const Expr* operand : sharing.operands) sharedValues_.erase(operand);
  return last;
}

Id Lowerer::constructed(const Expr& expression) {
  const Type* type = expression.type;
  const std::vector<const Expr*>& x = expression.operands;
  // Parts that are whole elements, rows or runs of a vector go in as they are.
  const Type* element = type->kind == TypeKind::Array          ? type->element
                        : type->isNumeric() && !type->isLine() ? types_.vector(type->scalar, type->columns)
                                                               : nullptr;
  const auto fits = [&](const Expr* part) {
    return element ? part->type == element
                   : type->isLine() && part->type->isLine() && part->type->scalar == type->scalar;
  };
  Ids parts;
  std::vector<std::pair<Id, const Type*>> leaves;
  if (std::ranges::all_of(x, fits) && !x.empty()) {
    for (const Expr* part : x) parts.push_back(value(*part));
    return parts.size() == 1 && !element ? parts[0]
                                         : builder_.emit(SpvOpCompositeConstruct, typeOf(type), parts);
  }
  for (const Expr* part : x) addLeaves(value(*part), part->type, leaves);
  return filledFromLeaves(type, leaves);
}

Id Lowerer::unary(Operator op, const Type* type, Id operand) {
  return byRows(type, {operand}, [&](const Type* row, const Ids& x) {
    return builder_.emit(opcodeOf(op, row->scalar), typeOf(row), x, flagsOf(row));
  });
}

// `type` is that of the operands.
Id Lowerer::binary(Operator op, const Type* type, Id left, Id right) {
  const bool compares = op >= Operator::Less && op <= Operator::NotEqual;
  const uint32_t opcode = opcodeOf(op, type->scalar);
  return byRows(
      compares ? types_.withScalar(type, Scalar::Bool) : type, {left, right},
      [&](const Type* row, const Ids& x) {
        const Id rowType = typeOf(row);
        // Direct3D takes only the low bits of a shift's count, and Vulkan leaves a negative remainder open.
        if (op == Operator::ShiftLeft || op == Operator::ShiftRight)
          return builder_.emit(opcode, rowType,
                               {x[0], builder_.emit(SpvOpBitwiseAnd, rowType,
                                                    {x[1], filled(row, isWide(row->scalar) ? 63 : 31)})});
        if (opcode == SpvOpSRem)
          return builder_.emit(
              SpvOpISub, rowType,
              {x[0], builder_.emit(SpvOpIMul, rowType, {builder_.emit(SpvOpSDiv, rowType, x), x[1]})});
        return builder_.emit(opcode, rowType, x, flagsOf(row));
      });
}

Id Lowerer::accumulated(const Expr& expression) {
  Id sum = value(*expression.operands[0]);
  for (size_t i = 1; i < expression.operands.size(); ++i) {
    const auto step = [&] { return valueWith(*expression.operands[i], sum, 0); };
    sum = expression.conditions[i] == expression.conditions[0]
              ? step()
              : chooseWhere(expression.conditions[i], step, [&] { return sum; });
  }
  return sum;
}

// The right side comes first, as in Microsoft's compilers.
Id Lowerer::assigned(const Expr& expression) {
  const std::vector<const Expr*>& x = expression.operands;
  Id result = value(*x.back());
  const Place target = placeOf(*x[0]);
  const Id previous = x.size() == 3 ? load(target) : 0;
  if (x.size() == 3) result = valueWith(*x[1], previous, result);
  store(target, result);
  return expression.yieldsPrevious ? previous : result;
}

void Lowerer::writeOut(const Expr& argument, Id given) {
  store(placeOf(*argument.operands[0]), valueWith(*argument.operands[2], 0, given));
}

// Arguments are copied in and out, so no two parameters are ever one variable.
Id Lowerer::called(const Expr& call) {
  struct Output {
    const Expr* argument = nullptr;
    Condition when = always;
    Place place;
    Id copy = 0;
  };
  Function& function = *call.function;
  const size_t first = function.owner ? 1 : 0;
  std::vector<Output> outputs;
  Ids arguments;
  for (size_t i = 0; i < call.operands.size(); ++i) {
    const Expr* argument = call.operands[i];
    const Type* type = i < first ? function.owner : function.parameters[i - first].type;
    const bool isOutput = argument && argument->kind == ExprKind::OutArgument;
    if (!isOutput && i >= first && !function.parameters[i - first].isOut) {
      arguments.push_back(argument ? value(*argument) : module_.zero(typeOf(type)));
      continue;
    }
    const Id copy = arguments.emplace_back(newVariable(typeOf(type)));
    if (argument && !isOutput) builder_.store(copy, value(*argument));
    if (!isOutput || !isPresent(call.conditions[i])) continue;
    Output& output = outputs.emplace_back(Output{argument, call.conditions[i], {}, copy});
    under(narrowed(output.when), [&] {
      output.place = placeOf(*argument->operands[0]);
      builder_.store(copy, argument->operands[1] ? valueWith(*argument->operands[1], load(output.place), 0)
                                                 : module_.zero(typeOf(type)));
    });
  }
  const Id result = callFunction(instanceOf(function), arguments);
  for (const Output& output : outputs)
    where(output.when, [&] {
      store(output.place, valueWith(*output.argument->operands[2], 0, builder_.load(output.copy)));
    });
  return result;
}

}  // namespace shadetrim::hlsl
