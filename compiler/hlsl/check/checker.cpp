#include "compiler/hlsl/check/checker.h"

#include <algorithm>
#include <cmath>

namespace shadetrim::hlsl {
namespace {

constexpr size_t maxRetries = 60'000;
constexpr size_t maxRetriedExpressions = 1'000'000;

}  // namespace

Checker::Checker(const Expansion& expansion, Conditions& conditions, const CheckOptions& options,
                 Program& program)
    : expansion_(expansion),
      conditions_(conditions),
      options_(options),
      program_(program),
      types_(program.types) {
  scope_ = newScope(nullptr, true);
  definition_ = &globals_;
}

void Checker::run(const std::vector<Syntax>& declarations) {
  declareAll(declarations, {});
  for (const Stage stage : {Stage::Vertex, Stage::Fragment}) findEntryPoints(stage);
  collectProblems();
  confirmReorderings();
}

void Checker::report(Condition when, uint32_t at, std::string message) {
  definition_->problems.push_back({when, token(at), std::move(message)});
}

void Checker::warn(uint32_t at, std::string message) {
  program_.warnings.push_back({context_, token(at), std::move(message)});
}

bool Checker::settle(Condition condition) {
  const Condition part = conditions_.narrow(context_, condition);
  if (part != never && part != context_) throw Unsettled{condition};
  return part != never;
}

void Checker::spendRetry() {
  if (++retries_ > maxRetries + expansion_.tokens.size() ||
      program_.expressions.size() > maxRetriedExpressions + 4 * expansion_.tokens.size())
    throw OverBudget{{context_, token(lastAt_), tooManyForms}};
}

const Expr* Checker::join(const std::vector<Outcome>& outcomes) {
  if (outcomes.empty()) throw Failed{};
  const Type* type = outcomes[0].value->type;
  Condition ofThatType = never;
  Exprs values;
  std::vector<Condition> conditions;
  for (const auto& [when, value] : outcomes) {
    if (value->type != type) continue;
    ofThatType = conditions_.either(ofThatType, when);
    values.push_back(value);
    conditions.push_back(when);
  }
  if (values.size() != outcomes.size()) throw Unsettled{ofThatType};
  if (values.size() == 1 && conditions[0] == context_) return values[0];
  const uint32_t at = values[0]->at;
  Expr* choice = make(ExprKind::Choice, type, at, std::move(values));
  choice->conditions = std::move(conditions);
  return choice;
}

Expr* Checker::make(ExprKind kind, const Type* type, uint32_t at, Exprs operands) {
  Expr& made = program_.expressions.emplace_back(Expr{kind, type, at, std::move(operands)});
  for (const Expr* operand : made.operands) {
    made.isConstant = made.isConstant && (!operand || operand->isConstant);
    made.hasEffects = made.hasEffects || (operand && operand->hasEffects);
  }
  if (kind == ExprKind::Assign || kind == ExprKind::Call || kind == ExprKind::OutArgument)
    made.hasEffects = true;
  if (made.hasEffects || kind == ExprKind::Method) made.isConstant = false;
  lastAt_ = at;
  return &made;
}

int64_t Checker::constantInteger(const Syntax& node, std::string_view what) {
  const Expr* value = expression(node);
  if (!value->type->isSingle())
    fail(node.at, "{} must be a single number, not {}", what, describe(value->type));
  if (value->kind == ExprKind::Constant && !isFloat(value->type->scalar))
    return static_cast<int64_t>(value->integer);
  const std::optional<std::vector<double>> numbers =
      value->isConstant ? options_.evaluate(*value, context_) : std::nullopt;
  if (!numbers || !(std::fabs((*numbers)[0]) < 1e18))
    fail(node.begin, "{} must be known when the shader is compiled", what);
  return static_cast<int64_t>((*numbers)[0]);
}

void checkProgram(const std::vector<Syntax>& declarations, const Expansion& expansion, Conditions& conditions,
                  const CheckOptions& options, Program& program) {
  Checker(expansion, conditions, options, program).run(declarations);
}

}  // namespace shadetrim::hlsl
