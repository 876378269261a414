#include "compiler/ir/rewriter.h"
#include "compiler/ir/static_values.h"

namespace shadetrim::ir {
namespace {

class NeedFinder {
 public:
  NeedFinder(Module& module, const Function& function, Conditions& conditions)
      : module_(module),
        conditions_(conditions),
        values_(module, conditions),
        edges_(module, function),
        reached_(module.size()),
        needed_(module.size()) {
    walk(function.body, always);
  }

  std::vector<Condition> run() {
    while (!pending_.empty()) {
      const Id id = pending_.back();
      pending_.pop_back();
      follow(id, needed_[id]);
    }
    return std::move(needed_);
  }

 private:
  void need(Id id, Condition when) {
    if (id >= needed_.size() || conditions_.isWithin(when, needed_[id])) return;
    needed_[id] = conditions_.either(needed_[id], when);
    pending_.push_back(id);
  }

  // Returns the variants that reach the end of the block.
  Condition walk(const Block& block, Condition when) {
    for (const Id id : block.code) {
      reached_[id] = when;
      const Id root = module_[id].op == SpvOpStore ? rootOf(module_, module_.operand(id, 0)) : 0;
      if (isLocalVariable(module_, root)) {
        stores_[root].push_back(id);
      } else if (hasEffect(module_, id) || module_[id].op == OpIf || module_[id].op == OpSwitch) {
        need(id, when);
      }
      if (!module_[id].isConstruct()) continue;
      const std::optional<Condition> test =
          module_[id].op == OpIf ? values_.conditionOf(module_.operand(id, 0)) : std::nullopt;
      const std::vector<Block>& blocks = module_.constructOf(id).blocks;
      for (size_t i = 0; i < blocks.size(); ++i)
        walk(blocks[i], !test    ? when
                        : i == 0 ? conditions_.both(when, *test)
                                 : conditions_.without(when, *test));
      when = never;
      for (const Id exit : edges_.jumps(module_[id].target, OpExit))
        when = conditions_.either(when, reached_[exit]);
    }
    return when;
  }

  void follow(Id id, Condition when) {
    edges_.forEachInto(id, [&](Id jump, uint32_t position) {
      need(module_.operand(jump, position), conditions_.both(when, reached_[jump]));
    });
    if (const auto stores = stores_.find(id); stores != stores_.end()) {
      for (const Id store : stores->second) need(store, conditions_.both(when, reached_[store]));
    }
    const std::optional<Condition> test =
        module_[id].op == SpvOpSelect ? values_.conditionOf(module_.operand(id, 0)) : std::nullopt;
    if (!test) return forEachValue(module_, id, [&](Id operand) { need(operand, when); });
    need(module_.operand(id, 1), conditions_.both(when, *test));
    need(module_.operand(id, 2), conditions_.without(when, *test));
  }

  Module& module_;
  Conditions& conditions_;
  StaticValues values_;
  Edges edges_;
  std::vector<Condition> reached_;
  std::vector<Condition> needed_;
  std::unordered_map<Id, std::vector<Id>> stores_;
  std::vector<Id> pending_;
};

}  // namespace

std::vector<Condition> findNeededConditions(Module& module, const Function& function,
                                            Conditions& conditions) {
  return NeedFinder(module, function, conditions).run();
}

}  // namespace shadetrim::ir
