// Chains of operators, of which each variant may have its own selection. A part that only some variants have
// costs no copy of the others. If it changes the type, the value so far is converted ahead of it, in all
// variants whose next part would convert it alike.
#include <ranges>

#include "compiler/hlsl/check/checker.h"

namespace shadetrim::hlsl {
namespace {

/// Whether the step converts its left operand to `type`, and gives that type.
bool computesIn(const Expr* step, const Type* type) {
  return (step->kind == ExprKind::Binary || step->kind == ExprKind::ShortCircuit) && step->type == type &&
         step->operands[0]->type == type;
}

}  // namespace

// The variants in which the first of the parts that they have passes the test.
template <class Parts, class Test>
Condition Checker::whereFirstPasses(const Parts& parts, const Test& test) {
  Condition where = never;
  Condition undecided = context_;
  for (auto part = parts.begin(); part != parts.end() && undecided != never; ++part) {
    forEachOutcome(conditions_.both(undecided, part->when), [&] {
      if (test(*part)) where = conditions_.either(where, context_);
    });
    undecided = conditions_.exclude(undecided, part->when);
  }
  return where;
}

const Expr* Checker::linked(const Type* previous, const Syntax& link) {
  return binary(text(link.at), make(ExprKind::Previous, previous, link.at), expression(link.children[0]),
                link.at);
}

const Expr* Checker::chain(const Syntax& node) {
  Exprs steps = {expression(node.children[0])};
  std::vector<Condition> conditions = {context_};
  for (size_t i = 1; i < node.children.size(); ++i) {
    const Syntax& link = node.children[i];
    const Condition present = conditions_.narrow(context_, link.when);
    if (present == never) continue;
    const Type* previous = steps.back()->type;
    const Expr* step = nullptr;
    try {
      const Setting<Condition> context(context_, present);
      step = joined([&] { return linked(previous, link); });
    } catch (const Failed&) {
      if (present != context_) continue;
      throw;
    }
    if (present == context_ || step->type == previous) {
      steps.push_back(step);
      conditions.push_back(present);
      continue;
    }
    const auto convertsAlike = [&](const Syntax& next) {
      return computesIn(linked(previous, next), step->type);
    };
    if (!computesIn(step, step->type) ||
        !settle(whereFirstPasses(std::span(node.children).subspan(i), convertsAlike)))
      throw Unsettled{present};
    steps.push_back(converting(make(ExprKind::Previous, previous, link.at), step->type, link.at));
    conditions.push_back(context_);
    --i;  // The link is checked again, with the converted value.
  }
  if (steps.size() == 1) return steps[0];
  const Type* type = steps.back()->type;
  Expr* made = make(ExprKind::Accumulate, type, node.at, std::move(steps));
  made->conditions = std::move(conditions);
  return made;
}

// It goes from the last operand to the first. In a variant that lacks an arm, the arm's test is false.
const Expr* Checker::conditionalChain(const Syntax& node) {
  const Expr* rest = expression(node.children.back());
  for (auto arms = std::span(node.children).first(node.children.size() - 1); !arms.empty();
       arms = arms.first(arms.size() - 1)) {
    const Syntax& arm = arms.back();
    const Condition present = conditions_.narrow(context_, arm.when);
    if (present == never) continue;
    if (present == context_) {
      rest = conditional(arm, rest);
      continue;
    }
    if (!rest->type->isNumeric()) throw Unsettled{present};
    const Expr* made = nullptr;
    try {
      const Setting<Condition> context(context_, present);
      made = conditional(arm, rest);
    } catch (const Failed&) {
      continue;
    }
    const auto convertsAlike = [&](const Syntax& next) {
      return conditional(next, rest)->type == made->type;
    };
    if (made->type != rest->type && !settle(whereFirstPasses(std::views::reverse(arms), convertsAlike)))
      throw Unsettled{present};
    rest =
        make(made->kind, made->type, arm.at,
             {join({{present, made->operands[0]}}), join({{present, made->operands[1]}}), made->operands[2]});
  }
  return rest;
}

}  // namespace shadetrim::hlsl
