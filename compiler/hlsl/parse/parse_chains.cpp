// Chains of operators, of which each variant may have its own selection.
#include <algorithm>
#include <utility>

#include "compiler/hlsl/parse/parser.h"
#include "compiler/hlsl/preprocess/if_expression.h"

namespace shadetrim::hlsl {

// Takes the tokens from `first` on that only variants with the first one have, and returns the last of them.
// It is empty if they leave a bracket open, since it then belongs to an inner expression.
Token Parser::lastOwnToken(uint32_t first) const {
  const Condition own = cursor_.token(first).when;
  uint32_t end = cursor_.runEnd(first);
  while (end < expansion_.tokens.size() && conditions_.isWithin(cursor_.token(end).when, own))
    end = cursor_.runEnd(end);
  int depth = 0;
  for (uint32_t at = first; at < end; ++at) {
    if (cursor_.token(at).is("(")) ++depth;
    if (cursor_.token(at).is(")")) --depth;
  }
  return depth == 0 ? cursor_.token(end - 1) : Token{};
}

// Each `test ? value :` that only some variants have is parsed for those, and what follows once for all.
std::optional<Syntax> Parser::conditionalChain() {
  Syntax node = start(SyntaxKind::ConditionalChain);
  while (!cursor_.settledToken()) {
    const Cursor::Position saved = cursor_.position;
    Lanes others = cursor_.lanes();
    const Lane first = cursor_.takeFirst(others);
    if (others.empty() || !lastOwnToken(first.at).is(":")) break;
    cursor_.position = {first.when, first.at};
    Syntax test = operators();
    if (!isNext("?")) {
      cursor_.position = saved;
      break;
    }
    Syntax arm = around(SyntaxKind::Conditional, std::move(test));
    checkDepth(arm.at, node.children.size());
    cursor_.advance();
    arm.children.push_back(expression());
    expect(":");
    node.children.push_back(finish(arm));
    cursor_.add(others, cursor_.lanes());
    cursor_.moveTo(std::move(others));
  }
  if (node.children.empty()) return std::nullopt;
  node.children.push_back(value());
  return finish(node);
}

bool Parser::isBinaryOperator(const Token& token) const {
  return token.kind == TokenKind::Symbol && binaryPrecedence(token.text) != 0 &&
         !(inTypeArguments_ && token.text[0] == '>');
}

// Parses each `term +` that only some variants have, as a Link that holds the term. `symbol` is the operator
// that they must end with; if it is empty, the first one decides.
std::vector<Syntax> Parser::optionalTerms(std::string_view symbol) {
  std::vector<Syntax> terms;
  const auto bindsTighter = [&](const Token& token) {
    return isBinaryOperator(token) && binaryPrecedence(token.text) > binaryPrecedence(symbol);
  };
  while (!cursor_.settledToken()) {
    const Cursor::Position saved = cursor_.position;
    Lanes others = cursor_.lanes();
    const Lane lane = cursor_.takeFirst(others);
    const Token last = lastOwnToken(lane.at);
    if (others.empty() || !isBinaryOperator(last) || (!symbol.empty() && !last.is(symbol))) break;
    symbol = last.text;
    cursor_.position = {lane.when, lane.at};
    Syntax first = operand();
    std::vector<Syntax> links;
    while (cursor_.settledToken() && cursor_.nextIs(bindsTighter)) addLink(links);
    if (!cursor_.settledToken() || !isNext(symbol)) {
      cursor_.position = saved;
      break;
    }
    Syntax term = around(SyntaxKind::Link, grouped(std::move(first), links, lane.when));
    cursor_.advance();
    terms.push_back(finish(term));
    cursor_.add(others, cursor_.lanes());
    cursor_.moveTo(std::move(others));
  }
  return terms;
}

// An optional `b +` between `a +` and `c` is the same as an optional `+ b` after `a`.
void Parser::addLink(std::vector<Syntax>& links) {
  Syntax node = start(SyntaxKind::Link);
  cursor_.advance();
  std::ranges::move(optionalTerms(cursor_.token(node.at).text), std::back_inserter(links));
  node.children.push_back(operand());
  links.push_back(finish(node));
}

// Of optional terms that start a chain, each is the first operand in the variants that have no earlier one,
// and a link in the others.
Syntax Parser::firstOperand(std::vector<Syntax>& links) {
  const Condition context = cursor_.context();
  std::vector<Syntax> terms = optionalTerms({});
  if (terms.empty()) return operand();
  Condition hasTerm = never;
  for (const Syntax& term : terms) hasTerm = conditions_.either(hasTerm, term.when);
  if (!conditions_.implies(context, hasTerm)) throw Unsettled{hasTerm};
  Syntax last{SyntaxKind::Link, terms.back().at, 0, terms.back().at, context};
  std::vector<Syntax> firsts;
  Condition hasEarlier = never;
  for (Syntax& term : terms) {
    const Condition present = term.when;
    if (const Condition isFirst = conditions_.exclude(present, hasEarlier); isFirst != never)
      firsts.emplace_back(term.children[0]).when = isFirst;
    // A copy counts as reading its tokens again.
    cursor_.steps += term.end - term.begin;
    term.when = conditions_.narrow(present, hasEarlier);
    if (term.when != never) links.push_back(std::move(term));
    hasEarlier = conditions_.either(hasEarlier, present);
  }
  Syntax first = oneOf(std::move(firsts));
  last.children.push_back(operand());
  links.push_back(finish(last));
  return first;
}

// Operators are read as a flat list, in which each may have its own condition, and are grouped afterwards.
Syntax Parser::operators() {
  const Condition context = cursor_.context();
  std::vector<Syntax> links;
  Syntax first = cursor_.settledToken() ? operand() : firstOperand(links);
  const auto isOperator = [this](const Token& token) { return isBinaryOperator(token); };
  while (cursor_.settledToken() && cursor_.nextIs(isOperator)) addLink(links);
  if (!cursor_.settledToken() && cursor_.mayBeNext(isOperator)) {
    Lanes done;
    for (Lanes waiting = cursor_.lanes(); !waiting.empty();) {
      const Lane lane = cursor_.takeFirst(waiting);
      if (!isBinaryOperator(cursor_.token(lane.at))) {
        cursor_.add(done, lane);
        continue;
      }
      cursor_.position = {lane.when, lane.at};
      addLink(links);
      cursor_.add(waiting, cursor_.lanes());
    }
    cursor_.moveTo(std::move(done));
  }
  return grouped(std::move(first), links, context);
}

// Builds the tree of a flat list of links, by their precedence.
Syntax Parser::grouped(Syntax first, std::span<Syntax> links, Condition context) {
  if (links.empty()) return first;
  const auto levelOf = [&](const Syntax& link) { return binaryPrecedence(cursor_.token(link.at).text); };
  const int loosest = levelOf(*std::ranges::min_element(links, {}, levelOf));
  // An operator that binds tighter belongs to the operand before it, which must then be there.
  const Syntax* owner = nullptr;
  for (const Syntax& link : links) {
    if (levelOf(link) == loosest) owner = &link;
    if (!owner || link.when == owner->when ||
        conditions_.implies(conditions_.narrow(context, link.when), owner->when))
      continue;
    Syntax choice{SyntaxKind::Choice, first.begin, links.back().end, first.at, context};
    for (const Condition half :
         {conditions_.narrow(context, owner->when), conditions_.exclude(context, owner->when)}) {
      const Depth depth(*this);
      std::vector<Syntax> present;
      std::ranges::copy_if(links, std::back_inserter(present),
                           [&](const Syntax& other) { return conditions_.overlaps(half, other.when); });
      cursor_.steps += std::max(choice.end, choice.begin) - choice.begin + links.size();
      checkBudget(link.at);
      choice.children.emplace_back(grouped(first, present, half)).when = half;
    }
    return choice;
  }

  const auto isLoosest = [&](const Syntax& link) { return levelOf(link) == loosest; };
  auto next = std::ranges::find_if(links, isLoosest);
  Syntax chain{SyntaxKind::Chain, first.begin, links.back().end, next->at, context};
  chain.children.reserve(1 + std::ranges::count_if(links, isLoosest));
  chain.children.push_back(grouped(std::move(first), {links.begin(), next}, context));
  while (next != links.end()) {
    const auto tighter = next + 1;
    Syntax link = std::move(*next);
    next = std::find_if(tighter, links.end(), isLoosest);
    link.children[0] =
        grouped(std::move(link.children[0]), {tighter, next}, conditions_.narrow(context, link.when));
    link.end = link.children[0].end;
    chain.children.push_back(std::move(link));
  }
  return chain;
}

}  // namespace shadetrim::hlsl
