#include "compiler/driver/check/condition_text.h"

#include <vector>

#include "base/text.h"
#include "compiler/variants/covering.h"
#include "runtime/pack/pack_contents.h"

namespace shadetrim {
namespace {

/// Keywords with the values that they must have.
struct ConditionTerm {
  Key mask;
  Key values;
};

/// The variants that an expression must hold for and those that it must not; it is free on the others.
struct ConditionSides {
  Diagram::Set inside = Diagram::nothing;
  Diagram::Set outside = Diagram::nothing;
};

std::string termText(const ConditionTerm& term, std::span<const Keyword> keywords) {
  std::vector<std::string> parts = keywordNames(keywords, term.mask & term.values);
  for (const std::string& name : keywordNames(keywords, term.mask & ~term.values))
    parts.push_back("!" + name);
  return join(parts, " && ");
}

// One keyword may say the same as several: in the set `A B C`, `!A && !B` is C. Empty if none does.
std::string loneKeywordFor(Diagram& diagram, const ConditionSides& sides, std::span<const Keyword> keywords) {
  const KeptSet inside = diagram.extract(sides.inside);
  const KeptSet outside = diagram.extract(sides.outside);
  for (const bool on : {true, false}) {
    const std::vector<std::string> names =
        keywordNames(keywords, ~(inside.keywordsEver(!on) | outside.keywordsEver(on)));
    if (!names.empty()) return (on ? "" : "!") + names[0];
  }
  return {};
}

// Drops each keyword without which the two sides can still be told apart, and returns those that are left.
Key dropNeedlessKeywords(Diagram& diagram, const std::vector<uint32_t>& tested, ConditionSides& sides) {
  Key needed;
  for (const uint32_t keyword : tested) needed.set(keyword);
  sides = {diagram.ignoring(sides.inside, ~needed), diagram.ignoring(sides.outside, ~needed)};
  for (const uint32_t keyword : tested) {
    Key one;
    one.set(keyword);
    const ConditionSides without{diagram.ignoring(sides.inside, one), diagram.ignoring(sides.outside, one)};
    if (diagram.intersects(without.inside, without.outside)) continue;
    sides = without;
    needed.set(keyword, false);
  }
  return needed;
}

// Drops keywords from the term for as long as it holds for none of `outside`. Those that are off go first,
// since those that are on tell a reader more.
ConditionTerm widenedTerm(Diagram& diagram, ConditionTerm term, Diagram::Set outside, size_t keywordCount) {
  for (const bool on : {false, true}) {
    for (size_t i = 0; i < keywordCount; ++i) {
      if (!term.mask.has(i) || term.values.has(i) != on) continue;
      term.mask.set(i, false);
      if (diagram.intersects(diagram.matching({term.values}, term.mask), outside)) term.mask.set(i);
    }
  }
  return term;
}

Diagram::Set notCoveredBy(Diagram& diagram, Diagram::Set set, std::span<const ConditionTerm> terms) {
  for (const ConditionTerm& term : terms)
    set = diagram.both(set, diagram.complement(diagram.matching({term.values}, term.mask)));
  return set;
}

}  // namespace

std::string conditionText(Diagram& diagram, Diagram::Set condition, Diagram::Set kept,
                          std::span<const Keyword> keywords) {
  constexpr size_t mostTerms = 12;
  ConditionSides sides{diagram.both(kept, condition), diagram.both(kept, diagram.complement(condition))};
  if (sides.outside == Diagram::nothing) return {};
  const ConditionSides whole = sides;
  const Key needed = dropNeedlessKeywords(diagram, diagram.support(condition), sides);
  const std::vector<std::string> names = keywordNames(keywords, needed);
  if (names.size() > 1) {
    if (std::string lone = loneKeywordFor(diagram, whole, keywords); !lone.empty()) return lone;
  }

  std::vector<ConditionTerm> terms;
  for (Diagram::Set left = sides.inside; left != Diagram::nothing;
       left = notCoveredBy(diagram, left, terms)) {
    if (terms.size() == mostTerms) return join(names, ", ") + " have certain values";
    const Key key = *nearestKey(diagram.extract(left), {}, {});
    terms.push_back(widenedTerm(diagram, {needed, key}, sides.outside, keywords.size()));
  }
  for (size_t i = terms.size(); i-- > 0;) {
    std::vector<ConditionTerm> others = terms;
    others.erase(others.begin() + static_cast<ptrdiff_t>(i));
    if (notCoveredBy(diagram, sides.inside, others) == Diagram::nothing) terms = std::move(others);
  }
  std::vector<std::string> parts;
  for (const ConditionTerm& term : terms) {
    const std::string text = termText(term, keywords);
    parts.push_back(terms.size() > 1 && text.find(' ') != std::string::npos ? "(" + text + ")" : text);
  }
  return join(parts, " || ");
}

}  // namespace shadetrim
