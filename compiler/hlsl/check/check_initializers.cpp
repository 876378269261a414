#include <algorithm>

#include "compiler/hlsl/check/checker.h"

namespace shadetrim::hlsl {
namespace {

/// How many positions one element may have over all variants. The code grows with their fourth power or
/// faster.
constexpr size_t maxPositions = 16;

/// Follows a list in which each entry has a condition: `counts[k]` is where exactly k entries have gone by.
class Positions {
 public:
  Positions(Conditions& conditions, Condition context, const Token& at)
      : conditions_(conditions), at_(at), counts_{{0, context}} {}

  /// Where the entry stands at each position.
  std::map<size_t, Condition> pass(Condition present) {
    std::map<size_t, Condition> places;
    std::map<size_t, Condition> next;
    for (const auto& [count, when] : counts_) {
      const Condition here = conditions_.narrow(when, present);
      if (here != never) next[count + 1] = conditions_.either(next[count + 1], places[count] = here);
      if (here != when) next[count] = conditions_.either(next[count], conditions_.without(when, here));
    }
    counts_ = std::move(next);
    if (counts_.size() > maxPositions) throw OverBudget{{counts_.begin()->second, at_, tooManyForms}};
    return places;
  }

  const std::map<size_t, Condition>& counts() const { return counts_; }

 private:
  Conditions& conditions_;
  const Token& at_;
  std::map<size_t, Condition> counts_;
};

}  // namespace

// Pairs the elements of a list with the places that they fill, where both may have conditions. Twelve
// optional elements then cost 144 pairs at most, and not 4,096 lists.
std::vector<std::vector<Checker::Binding>> Checker::bind(std::span<const Syntax> elements,
                                                         const std::vector<Condition>& places,
                                                         Condition& surplus) {
  std::vector<std::vector<Binding>> bound(places.size());
  const auto addBinding = [&](size_t place, const Syntax& element, Condition when) {
    if (bound[place].empty() || bound[place].back().element != &element)
      bound[place].push_back({never, &element});
    bound[place].back().when = conditions_.either(bound[place].back().when, when);
  };
  std::vector<Condition> unfilled;
  std::vector<Condition> unplaced;
  for (const Condition when : places) unfilled.push_back(conditions_.narrow(context_, when));
  for (const Syntax& element : elements) unplaced.push_back(conditions_.narrow(context_, element.when));
  // Most lists keep in step with their places, and then no positions need counting.
  for (size_t place = 0, element = 0; place < places.size() && element < elements.size();) {
    if (unfilled[place] == never) {
      ++place;
    } else if (unplaced[element] == never) {
      ++element;
    } else if (const Condition paired = conditions_.narrow(unfilled[place], unplaced[element]);
               paired != never) {
      addBinding(place, elements[element], paired);
      unfilled[place] = conditions_.exclude(unfilled[place], paired);
      unplaced[element] = conditions_.exclude(unplaced[element], paired);
    } else {
      break;
    }
  }
  surplus = never;
  if (std::ranges::count(unplaced, never) == std::ssize(unplaced)) return bound;

  std::vector<std::vector<std::pair<size_t, Condition>>> placesAt(elements.size());
  Positions ofPlaces(conditions_, context_, token(elements[0].begin));
  for (size_t i = 0; i < places.size(); ++i) {
    for (const auto& [position, when] : ofPlaces.pass(unfilled[i])) {
      if (position < placesAt.size()) placesAt[position].emplace_back(i, when);
    }
  }
  Positions ofElements(conditions_, context_, token(elements[0].begin));
  for (size_t i = 0; i < elements.size(); ++i) {
    for (auto [position, unbound] : ofElements.pass(unplaced[i])) {
      for (const auto& [place, when] : placesAt[position]) {
        const Condition paired = unbound == never ? never : conditions_.narrow(unbound, when);
        if (paired == never) continue;
        unbound = conditions_.exclude(unbound, paired);
        addBinding(place, elements[i], paired);
      }
      surplus = conditions_.either(surplus, unbound);
    }
  }
  return bound;
}

// The usual list has one element for each field or array element. Null if this one does not.
const Expr* Checker::elementwise(const Syntax& list, const Type* type) {
  std::vector<Condition> places;
  std::vector<uint32_t> slots;
  if (type->kind == TypeKind::Struct) {
    for (const Struct::Field& field : type->structure->fields) {
      places.push_back(field.when);
      slots.push_back(field.slot);
    }
  } else {
    places.assign(type->length, always);
    for (uint32_t i = 0; i < type->length; ++i) slots.push_back(i);
  }
  Condition surplus = never;
  const std::vector<std::vector<Binding>> bound = bind(list.children, places, surplus);
  bool fits = surplus == never;
  std::vector<std::vector<Outcome>> outcomes(type->structure ? type->structure->slots.size() : type->length);
  for (size_t i = 0; i < places.size() && fits; ++i) {
    const Type* wanted = type->structure ? type->structure->slots[slots[i]].type : type->element;
    Condition unfilled = conditions_.narrow(context_, places[i]);
    for (const auto& [when, element] : bound[i]) {
      unfilled = conditions_.without(unfilled, when);
      forEachOutcome(when, [&, element = element] {
        Exprs leaves;
        addLeaves(*element, nullptr, leaves);
        uint64_t count = 0;
        for (const Expr* leaf : leaves)
          count += leaves.size() == 1 && leaf->type == wanted ? 0 : componentCount(leaf->type);
        fits = fits && ((leaves.size() == 1 && leaves[0]->type == wanted) || count == componentCount(wanted));
        if (fits) outcomes[slots[i]].push_back({context_, constructed(leaves, wanted, element->begin)});
      });
    }
    fits = fits && !conditions_.isPossible(unfilled);
  }
  if (!fits) return nullptr;
  Exprs parts;
  for (const std::vector<Outcome>& part : outcomes) parts.push_back(part.empty() ? nullptr : join(part));
  return make(ExprKind::Aggregate, type, list.at, std::move(parts));
}

// Braces inside a list mean nothing. With `numeric`, values are converted at once, so that their types need
// not fork.
void Checker::addLeaves(const Syntax& node, const Type* numeric, Exprs& leaves) {
  if (node.kind == SyntaxKind::List) {
    for (const Syntax& element : node.children) {
      if (settle(element.when)) addLeaves(element, numeric, leaves);
    }
    return;
  }
  const auto holdsList = [](const Syntax& alternative) { return alternative.kind == SyntaxKind::List; };
  if (node.kind == SyntaxKind::Choice && std::ranges::any_of(node.children, holdsList))
    return addLeaves(*std::ranges::find_if(
                         node.children, [&](const Syntax& alternative) { return settle(alternative.when); }),
                     numeric, leaves);
  leaves.push_back(joined([&] {
    const Expr* value = expression(node);
    if (value->type->kind == TypeKind::Void) fail(node.begin, "this gives no value");
    return numeric && value->type->isNumeric()
               ? converting(value, types_.withScalar(value->type, numeric->scalar), node.at)
               : value;
  }));
}

const Expr* Checker::constructed(Exprs parts, const Type* type, uint32_t at) {
  for (const Expr* part : parts) refuseBitFields(part->type, at);
  if (parts.size() == 1 && parts[0]->type == type) return parts[0];
  uint64_t given = 0;
  for (const Expr* part : parts) given += componentCount(part->type);
  if (type->kind == TypeKind::Array && type->length == 0) {
    const uint64_t each = componentCount(type->element);
    if (each == 0 || given == 0 || given % each != 0 || given / each > 65'532)
      fail(at, "{} numbers do not make an array of {}", given, describe(type->element));
    type = types_.array(type->element, static_cast<uint32_t>(given / each));
  }
  if (given != componentCount(type))
    fail(at, "{} needs {} numbers, but is given {}", describe(type), componentCount(type), given);
  if (holdsObject(type) || std::ranges::any_of(parts, holdsObject, &Expr::type)) {
    const std::vector<const Type*> wanted = leavesOf(type, at);
    size_t next = 0;
    for (const Expr* part : parts) {
      for (const Type* leaf : leavesOf(part->type, at)) {
        const Type* place = wanted[next++];
        if (leaf != place && !(leaf->isNumeric() && place->isNumeric()))
          fail(part->at, "cannot convert {} to {}", describe(leaf), describe(place));
      }
    }
  }
  if (parts.size() == 1 && type->isSingle() && parts[0]->type->isNumeric())
    return converting(parts[0], type, at);
  return make(ExprKind::Construct, type, at, std::move(parts));
}

// The result's type has the size that `type` may lack.
const Expr* Checker::initializer(const Syntax& node, const Type* type) {
  if (node.kind == SyntaxKind::List) refuseBitFields(type, node.at);
  const bool isUnsized = type->kind == TypeKind::Array && type->length == 0;
  if (type->innermost()->isObject(ObjectKind::Unsupported)) return make(ExprKind::Constant, type, node.at);
  if (node.kind == SyntaxKind::Choice) {
    std::vector<Outcome> outcomes;
    for (const Syntax& alternative : node.children)
      forEachOutcome(alternative.when,
                     [&] { outcomes.push_back({context_, initializer(alternative, type)}); });
    return join(outcomes);
  }
  if (node.kind != SyntaxKind::List) {
    if (isUnsized) fail(node.begin, "an array without a size needs a list in braces");
    return converted(node, type);
  }
  const auto isOptional = [&](Condition when) {
    return !conditions_.implies(context_, when) && conditions_.overlaps(context_, when);
  };
  const bool varies =
      std::ranges::any_of(node.children, isOptional, &Syntax::when) ||
      (type->structure && std::ranges::any_of(type->structure->fields, isOptional, &Struct::Field::when));
  if (varies && !type->isNumeric() && type->kind != TypeKind::Object) {
    const Type* sized = type;
    if (isUnsized) {
      Positions positions(conditions_, context_, token(node.at));
      for (const Syntax& element : node.children) positions.pass(element.when);
      if (positions.counts().size() > 1) throw Unsettled{positions.counts().begin()->second};
      sized = types_.array(type->element, static_cast<uint32_t>(positions.counts().begin()->first));
    }
    if (const Expr* aggregate = sized->structure || sized->length != 0 ? elementwise(node, sized) : nullptr)
      return aggregate;
  }
  return joined([&] {
    Exprs leaves;
    addLeaves(node, type->innermost()->isNumeric() ? type->innermost() : nullptr, leaves);
    return constructed(std::move(leaves), type, node.at);
  });
}

}  // namespace shadetrim::hlsl
