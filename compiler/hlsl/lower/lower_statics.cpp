#include <algorithm>
#include <utility>

#include "compiler/hlsl/lower/lowerer.h"

// A static constant stands for its value. Any other static is a private global, which is set before the entry
// point runs.
namespace shadetrim::hlsl {

Id Lowerer::initialValue(const Variable& variable, size_t first) {
  if (first == variable.initializers.size()) return module_.zero(typeOf(variable.type));
  const Variable::Initializer& initial = variable.initializers[first];
  const auto own = [&] { return value(*initial.value); };
  // Where the variable does not exist, any value will do.
  if (first + 1 == variable.initializers.size() && isPresent(initial.when) &&
      conditions_.implies(narrowed(variable.when), narrowed(initial.when))) {
    Id last = 0;
    under(narrowed(initial.when), [&] { last = own(); });
    return last;
  }
  return chooseWhere(initial.when, own, [&] { return initialValue(variable, first + 1); });
}

// The code that computes it is dropped, so the value is of use only if it floats.
Id Lowerer::constantValue(const Variable& variable) {
  Id constant = 0;
  const uint32_t scratch =
      addFunction({}, module_.voidType(), [&](ir::Function&) { constant = initialValue(variable); });
  module_.functions[scratch].body = {};
  return constant;
}

Lowerer::Place Lowerer::privateGlobal(const Variable& variable) {
  Place place{Place::Kind::Pointer, variable.type,
              module_.addGlobal(SpvStorageClassPrivate, typeOf(variable.type), variable.name)};
  place.isPrecise = variable.annotations.precise;
  statics_[&variable] = place;
  const auto addInitializer = [&](bool isDynamic, uint32_t at, const Action& action) {
    const uint32_t function = addFunction({}, module_.voidType(), [&](ir::Function&) { action(); });
    staticInitializers_.push_back({isDynamic, at, function});
  };
  if (variable.buffer || variable.storage == Storage::Resource) {
    addInitializer(false, 0, [&] { store(place, load(boundPlace(variable))); });
    return place;
  }
  Condition unset = narrowed(variable.when);
  for (const Variable::Initializer& initial : variable.initializers) {
    if (!isPresent(initial.when)) continue;
    unset = conditions_.without(unset, narrowed(initial.when));
    addInitializer(!initial.value->isConstant, initial.value->at,
                   [&] { where(initial.when, [&] { store(place, value(*initial.value)); }); });
  }
  if (conditions_.isPossible(unset))
    addInitializer(false, 0, [&] { store(place, module_.zero(typeOf(variable.type))); });
  return place;
}

Lowerer::Place Lowerer::staticPlace(const Variable& variable) {
  // While declarations are still being checked, a constant may get more initializers.
  const bool isGrowing = !stage_;
  if (const auto known = statics_.find(&variable);
      known != statics_.end() && (!isGrowing || known->second.index == variable.initializers.size()))
    return known->second;
  if (++depth_ > maxSyntaxDepth)
    throw OverBudget{
        {always, expansion_.tokens[variable.at], "this constant depends on too long a chain of others"}};
  Place place{Place::Kind::Value, variable.type, module_.zero(typeOf(variable.type)),
              static_cast<Id>(variable.initializers.size())};
  statics_[&variable] = place;
  const bool folds = std::exchange(builder_.folds, options_.folds || variable.isConst);
  const Condition context = std::exchange(context_, options_.context);
  const bool isConstant = variable.isConst && !variable.isWritten;
  if (isConstant) place.id = constantValue(variable);
  if (!isConstant || (stage_ && !module_[place.id].has(ir::Floating))) {
    place.id = 0;
    if (variable.storage != Storage::Local) place = privateGlobal(variable);
  }
  context_ = context;
  builder_.folds = folds;
  --depth_;
  return statics_[&variable] = place;
}

void Lowerer::initializeStatics() {
  // An initializer with effects runs even if nothing reads its variable.
  for (const Variable* variable : program_.statics) {
    const auto hasEffects = [](const Variable::Initializer& initial) { return initial.value->hasEffects; };
    if (!variable->isConst && std::ranges::any_of(variable->initializers, hasEffects)) staticPlace(*variable);
  }
  std::ranges::sort(staticInitializers_);
  for (const StaticInitializer& initializer : staticInitializers_) callFunction(initializer.function, {});
}

}  // namespace shadetrim::hlsl
