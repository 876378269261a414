// An operand that several alternatives share is checked once and evaluated ahead of them, if no variant can
// tell. Otherwise each alternative gets a copy.
#include <algorithm>
#include <ranges>

#include "compiler/hlsl/check/checker.h"

namespace shadetrim::hlsl {
namespace {

/// Whether a function that is called could change it, other than by writing to a uniform.
bool isOpenToCalls(const Variable& variable) {
  const ObjectName* object = variable.type->innermost()->object;
  return variable.storage == Storage::Static ||
         (variable.storage == Storage::Resource && (!object || object->writable));
}

/// Follows the operands of a Sharing in the order of their evaluation, to see whether each Shared one may
/// come ahead of the expression that uses it.
class EvaluationOrder {
 public:
  explicit EvaluationOrder(Conditions& conditions) : conditions_(conditions) {}

  /// Takes each operand after those that it uses.
  bool allows(const Expr& operand, Condition when) {
    soFar_ = {};
    const bool isAllowed = follow(operand, when, false);
    footprints_[&operand] = soFar_;
    return isAllowed;
  }

  std::vector<const Variable*> uniforms;  // that are read, and taken to stay as they are

 private:
  struct Footprint {
    Condition reads = never;  // the variants that read what a function may change
    Condition acts = never;
  };

  // With assignments ruled out, only a call can change anything.
  bool follow(const Expr& value, Condition when, bool mayBeSkipped) {
    if (value.kind == ExprKind::Assign || value.kind == ExprKind::OutArgument) return false;
    if (value.kind == ExprKind::Shared)
      return followShared(value, when) && (!mayBeSkipped || value.isConstant);
    const bool hasOptionalOperands = value.kind == ExprKind::Choice || value.kind == ExprKind::Accumulate;
    const bool isLazy = value.kind == ExprKind::Conditional || value.kind == ExprKind::ShortCircuit;
    // The index of a call's result is evaluated before the call.
    const bool isReversed = value.kind == ExprKind::Index && value.operands[0]->kind == ExprKind::Call;
    for (size_t i = 0; i < value.operands.size(); ++i) {
      const Expr* operand = value.operands[isReversed ? 1 - i : i];
      const Condition present = hasOptionalOperands ? conditions_.narrow(when, value.conditions[i]) : when;
      if (operand && present != never && !follow(*operand, present, mayBeSkipped || (isLazy && i > 0)))
        return false;
    }
    if (value.kind == ExprKind::Variable && !value.isConstant) {
      if (value.variable->buffer) uniforms.push_back(value.variable);
      if (isOpenToCalls(*value.variable)) soFar_.reads = conditions_.either(soFar_.reads, when);
    }
    const bool isCall =
        value.kind == ExprKind::Call || value.kind == ExprKind::Intrinsic || value.kind == ExprKind::Method;
    if (isCall && value.hasEffects) soFar_.acts = conditions_.either(soFar_.acts, when);
    return true;
  }

  bool followShared(const Expr& shared, Condition when) {
    const Footprint whole = footprints_[shared.operands[0]];
    const Footprint own{conditions_.both(when, whole.reads), conditions_.both(when, whole.acts)};
    const Condition conflicts =
        conditions_.either(conditions_.both(own.acts, conditions_.either(soFar_.reads, soFar_.acts)),
                           conditions_.both(own.reads, soFar_.acts));
    soFar_ = {conditions_.either(soFar_.reads, own.reads), conditions_.either(soFar_.acts, own.acts)};
    return !conditions_.isPossible(conflicts);
  }

  Conditions& conditions_;
  std::unordered_map<const Expr*, Footprint> footprints_;
  Footprint soFar_;
};

}  // namespace

std::vector<Checker::Outcome> Checker::valuesByType(const Syntax& shared) {
  std::vector<Outcome> outcomes;
  forEachOutcome(shared.when, [&] { outcomes.push_back({context_, expression(shared.children[0])}); });
  std::vector<Outcome> values;
  while (!outcomes.empty()) {
    const Type* type = outcomes[0].value->type;
    const auto others =
        std::ranges::stable_partition(outcomes, [&](const Outcome& one) { return one.value->type == type; });
    const std::vector<Outcome> alike(outcomes.begin(), others.begin());
    outcomes.erase(outcomes.begin(), others.begin());
    Condition when = never;
    for (const Outcome& one : alike) when = conditions_.either(when, one.when);
    values.push_back({when, join(alike)});
  }
  return values;
}

const Expr* Checker::sharing(const Syntax& node) {
  SharedOperands operands;
  const Setting<SharedOperands*> current(sharedOperands_, &operands);
  const std::span<const Syntax> shared = std::span(node.children).subspan(1);
  for (const Syntax& one : shared) operands.byToken[one.at].syntax = one.children.data();
  const auto varies = [&](const Syntax& one) {
    const Condition part = conditions_.narrow(context_, token(one.at).when);
    return part != never && part != context_;
  };
  const auto varying = std::ranges::find_if(shared, varies);
  EvaluationOrder order(conditions_);
  const auto mayComeFirst = [&](const Expr* value) {
    return value->type->kind != TypeKind::Void && !holdsObject(value->type) && order.allows(*value, context_);
  };
  if (varying != shared.end()) {
    Exprs steps;
    for (const Syntax& one : std::views::reverse(shared)) {
      for (const Outcome& outcome : operands.byToken[one.at].values = valuesByType(one))
        steps.push_back(outcome.value);
    }
    const Expr* whole = steps.emplace_back(expression(node.children[0]));
    if (std::ranges::all_of(steps, mayComeFirst)) {
      Expr* made = make(ExprKind::Sharing, whole->type, node.at, std::move(steps));
      made->conditions = {token(varying->at).when};
      if (made->hasEffects) reorderings_.push_back({&node, std::move(order.uniforms)});
      return made;
    }
  }
  operands.areCopied = true;
  return expression(node.children[0]);
}

// Whether a function writes to a uniform is known only at the end. If one does, the pass is split by the
// keywords of the shared operands, so that none is left to share.
void Checker::confirmReorderings() {
  for (const auto& [node, uniforms] : reorderings_) {
    if (std::ranges::none_of(uniforms, &Variable::isWritten)) continue;
    Condition anyShared = never;
    for (const Syntax& shared : node->all(SyntaxKind::Shared))
      anyShared = conditions_.either(anyShared, token(shared.at).when);
    throw OverBudget{{anyShared, token(node->at), "the conditions here decide when a uniform is written"}};
  }
}

const Expr* Checker::sharedUse(const Syntax& node) {
  // The body of a method is checked later than an expression in which its struct is defined.
  if (!sharedOperands_ || !sharedOperands_->byToken.contains(node.at))
    throw OverBudget{{context_, token(node.at), tooManyForms}};
  SharedOperand& operand = sharedOperands_->byToken[node.at];
  if (sharedOperands_->areCopied) {
    if (++operand.copies > maxCopies) throw OverBudget{{context_, token(node.at), tooManyForms}};
    return expression(*operand.syntax);
  }
  for (const auto& [when, value] : operand.values) {
    if (settle(when)) return make(ExprKind::Shared, value->type, node.at, {value});
  }
  throw Failed{};
}

}  // namespace shadetrim::hlsl
