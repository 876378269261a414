#include "compiler/ir/static_values.h"

#include "compiler/ir/builder.h"

namespace shadetrim::ir {
namespace {

constexpr size_t mostOutcomes = 256;
constexpr int deepestEvaluation = 2000;

}  // namespace

const std::vector<StaticValues::Outcome>& StaticValues::outcomesOf(Id value) {
  if (const auto known = known_.find(value); known != known_.end()) return known->second;
  ++depth_;
  std::vector<Outcome> outcomes = depth_ < deepestEvaluation ? evaluate(value) : std::vector<Outcome>{};
  --depth_;
  return known_[value] = std::move(outcomes);
}

std::vector<StaticValues::Outcome> StaticValues::evaluate(Id value) {
  std::vector<Outcome> outcomes;
  if (module_.isConstant(value) || module_[value].op == SpvOpExtInstImport) return {{always, value}};
  if (const auto keyword = module_.keywords.find(value); keyword != module_.keywords.end()) {
    const Condition on = conditions_.keyword(keyword->second);
    if (on != never) outcomes.push_back({on, module_.boolConstant(true)});
    if (on != always) outcomes.push_back({conditions_.complement(on), module_.boolConstant(false)});
    return outcomes;
  }
  if (!module_[value].has(Floating) || !isPure(module_, value)) return {};
  std::vector<Id> operands = module_.copyOperands(value);
  return combine(value, operands, 0, always, outcomes) ? outcomes : std::vector<Outcome>{};
}

bool StaticValues::combine(Id value, std::vector<Id>& operands, uint32_t next, Condition when,
                           std::vector<Outcome>& outcomes) {
  if (next < operands.size()) {
    if (module_[value].isLiteral(next)) return combine(value, operands, next + 1, when, outcomes);
    const std::vector<Outcome>& parts = outcomesOf(module_.operand(value, next));
    for (const Outcome& part : parts) {
      const Condition both = conditions_.both(when, part.when);
      operands[next] = part.constant;
      if (conditions_.isPossible(both) && !combine(value, operands, next + 1, both, outcomes)) return false;
    }
    return !parts.empty();
  }
  std::vector<Id> unused;
  Builder builder(module_);
  builder.code = &unused;
  const Id constant = builder.emit(module_[value].op, module_[value].type, operands);
  const auto same = std::ranges::find(outcomes, constant, &Outcome::constant);
  if (same == outcomes.end()) {
    outcomes.push_back({when, constant});
  } else {
    same->when = conditions_.either(same->when, when);
  }
  return module_.isConstant(constant) && outcomes.size() <= mostOutcomes;
}

std::optional<Condition> StaticValues::conditionOf(Id value) {
  // A vector of Booleans that is one Boolean repeated counts as that.
  if (module_[value].op == SpvOpCompositeConstruct &&
      std::ranges::count(module_.operands(value), module_.operand(value, 0)) == module_[value].count)
    value = module_.operand(value, 0);
  if (!module_[value].has(Floating) || module_[module_[value].type].op != SpvOpTypeBool) return std::nullopt;
  const std::vector<Outcome>& outcomes = outcomesOf(value);
  if (outcomes.empty()) return std::nullopt;
  const auto on = std::ranges::find(outcomes, module_.boolConstant(true), &Outcome::constant);
  if (on == outcomes.end()) return never;
  return outcomes.size() == 1 ? always : on->when;
}

}  // namespace shadetrim::ir
