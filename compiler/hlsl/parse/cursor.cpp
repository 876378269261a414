#include "compiler/hlsl/parse/cursor.h"

#include <algorithm>
#include <utility>

namespace shadetrim::hlsl {

Cursor::Cursor(TokenSpan tokens, Conditions& conditions)
    : tokens_(tokens), conditions_(conditions), runEnds_(tokens.size() + 1, tokens.size()) {
  for (size_t i = tokens.size(); i-- > 1;)
    runEnds_[i - 1] = tokens[i - 1].when == tokens[i].when ? runEnds_[i] : i;
  findNextDistinctRuns();
  if (tokens.empty()) return;
  const Token& last = tokens.back();
  end_ = {
      .text = last.text.substr(last.text.size()), .line = last.line, .file = last.file, .call = last.call};
}

// In a list of optional terms, any later term's operator may be the next token. Of the neighbouring runs that
// start with one symbol, looking ahead needs only the last, so it takes no longer as the list grows.
void Cursor::findNextDistinctRuns() {
  auto next = static_cast<uint32_t>(tokens_.size());
  nextDistinctRuns_.assign(next + 1, next);
  std::vector<std::string_view> laterSymbols;
  for (uint32_t i = next; i-- > 0;) {
    nextDistinctRuns_[i] = next;
    if (i > 0 && runEnds_[i - 1] != i) continue;
    const Token& first = tokens_[i];
    if (first.kind != TokenKind::Symbol || first.when == always) {
      laterSymbols.clear();
    } else if (std::ranges::count(laterSymbols, first.text) == 0) {
      laterSymbols.push_back(first.text);
    } else {
      continue;
    }
    next = i;
  }
}

const Token* Cursor::settleSlowly() {
  for (;; position.at = runEnds_[position.at]) {
    const Token& next = token(position.at);
    const Condition present = conditions_.narrow(position.context, next.when);
    if (present != never) return present == position.context ? &next : nullptr;
  }
}

Lanes Cursor::lanes() const {
  return position.lanes.empty() ? Lanes{{position.context, position.at}} : position.lanes;
}

void Cursor::add(Lanes& lanes, Lane lane) const {
  const auto place = std::ranges::lower_bound(lanes, lane.at, {}, &Lane::at);
  if (place == lanes.end() || place->at != lane.at) {
    lanes.insert(place, lane);
  } else {
    place->when = conditions_.either(place->when, lane.when);
  }
}

void Cursor::add(Lanes& lanes, const Lanes& more) const {
  for (const Lane& lane : more) add(lanes, lane);
}

bool Cursor::settleFirst(Lanes& lanes, uint32_t limit) const {
  while (!lanes.empty() && lanes[0].at <= limit) {
    const Lane first = lanes[0];
    const Condition present = conditions_.narrow(first.when, token(first.at).when);
    if (present == first.when) return true;
    if (present == never) {
      lanes.erase(lanes.begin());
    } else {
      lanes[0].when = present;
    }
    add(lanes, {conditions_.without(first.when, present), runEnds_[first.at]});
    if (present != never) return true;
  }
  return false;
}

Lane Cursor::takeFirst(Lanes& lanes) const {
  settleFirst(lanes);
  const Lane first = lanes[0];
  lanes.erase(lanes.begin());
  return first;
}

Lanes Cursor::takeWhere(Lanes& lanes, Condition when) const {
  Lanes taken;
  Lanes left;
  for (const Lane& lane : lanes) {
    const Condition inside = conditions_.narrow(lane.when, when);
    if (inside != never) taken.push_back({inside, lane.at});
    if (inside != lane.when) left.push_back({conditions_.without(lane.when, inside), lane.at});
  }
  lanes = std::move(left);
  return taken;
}

void Cursor::moveTo(Lanes lanes) {
  // A lane catches up with the next where it has none of the tokens between them.
  Lanes joined;
  Condition context = never;
  for (size_t i = 0; i < lanes.size(); ++i) {
    Lane& lane = lanes[i];
    context = conditions_.either(context, lane.when);
    const uint32_t next = i + 1 < lanes.size() ? lanes[i + 1].at : lane.at;
    while (lane.at < next && !conditions_.overlaps(lane.when, token(lane.at).when))
      lane.at = std::min(runEnds_[lane.at], next);
    if (i + 1 < lanes.size() && lane.at == next) {
      lanes[i + 1].when = conditions_.either(lanes[i + 1].when, lane.when);
    } else {
      joined.push_back(lane);
    }
  }
  position.context = context;
  position.at = joined[0].at;
  position.lanes = joined.size() == 1 ? Lanes{} : std::move(joined);
}

bool Cursor::isBefore(uint32_t index) const {
  for (const Lane& lane : lanes()) {
    for (uint32_t at = index; at < lane.at; at = runEnds_[at]) {
      if (conditions_.overlaps(lane.when, token(at).when)) return false;
    }
  }
  return true;
}

void Cursor::narrowTo(Condition when) {
  Lanes all = lanes();
  moveTo(takeWhere(all, when));
}

Lanes Cursor::candidates() const {
  Lanes found;
  for (Lanes left = lanes(); !left.empty();) found.push_back(takeFirst(left));
  return found;
}

// It may ask of tokens that are next in no variant.
Cursor::Answers Cursor::answersOfNext(const TokenTest& test) const {
  Answers answers;
  for (const Lane& lane : lanes()) {
    for (uint32_t at = lane.at; !answers.anyPasses || !answers.anyFails; at = nextDistinctRuns_[at]) {
      const bool passes = test(token(at));
      answers = {answers.anyPasses || passes, answers.anyFails || !passes};
      if (conditions_.isWithin(lane.when, token(at).when)) break;
    }
  }
  return answers;
}

Condition Cursor::whereNextSlowly(const TokenTest& test) {
  // Most answers are the same for every token that could be next, and need no conditions worked out.
  const auto [anyPasses, anyFails] = answersOfNext(test);
  if (anyPasses != anyFails) return anyPasses ? position.context : never;
  Condition where = never;
  for (const Lane& candidate : candidates()) {
    if (test(token(candidate.at))) where = conditions_.either(where, candidate.when);
  }
  return where;
}

uint32_t Cursor::nextIndex() {
  if (settledToken()) return position.at;
  Lanes all = lanes();
  return takeFirst(all).at;
}

uint32_t Cursor::advance() {
  ++steps;
  const auto size = static_cast<uint32_t>(tokens_.size());
  if (settledToken()) return std::exchange(position.at, std::min(position.at + 1, size));
  const Lanes found = candidates();
  steps += found.size();
  Lanes moved;
  for (const Lane& candidate : found) add(moved, {candidate.when, std::min(candidate.at + 1, size)});
  moveTo(std::move(moved));
  return found[0].at;
}

uint32_t Cursor::advanceOverSameText() {
  if (settledToken()) return advance();
  const Token& first = token(nextIndex());
  nextIs([&](const Token& other) {
    return other.text == first.text && other.kind == first.kind && other.value == first.value;
  });
  return advance();
}

}  // namespace shadetrim::hlsl
