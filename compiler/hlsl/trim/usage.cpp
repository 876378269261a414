#include "compiler/hlsl/trim/usage.h"

#include <algorithm>

#include "compiler/hlsl/trim/declarations.h"

namespace shadetrim::hlsl::trim {
namespace {

class UsageWalk {
 public:
  UsageWalk(const std::vector<Syntax>& declarations, std::vector<bool> roots, TokenSpan tokens,
            const InferredTypes& types, const Edits& edits)
      : needed(std::move(roots)),
        declarations_(declarations),
        tokens_(tokens),
        types_(types),
        edits_(edits),
        argumentCounts_(countArguments(tokens)) {
    for (size_t i = 0; i < declarations.size(); ++i) {
      for (const std::string_view name : declaredNames(declarations[i], tokens))
        declarers_[name].push_back(i);
      if (needed[i]) unread_.push_back(i);
    }
    while (!unread_.empty()) {
      const size_t index = unread_.back();
      unread_.pop_back();
      if (goesWithPrevious(index)) need(index - 1);
      if (index + 1 < declarations.size() && goesWithPrevious(index + 1)) need(index + 1);
      for (uint32_t i = declarations[index].begin; i < declarations[index].end; ++i) follow(i, index);
    }
  }

  std::vector<bool> needed;

 private:
  void need(size_t index) {
    if (!needed[index]) unread_.push_back(index);
    needed[index] = true;
  }

  /// Declarations that one macro call makes stay or go together, unless both are functions.
  bool goesWithPrevious(size_t index) const {
    const Syntax& node = declarations_[index];
    if (index == 0 || tokens_[node.begin].lexeme != tokens_[node.begin - 1].lexeme) return false;
    return node.kind != SyntaxKind::Function || declarations_[index - 1].kind != SyntaxKind::Function;
  }

  /// Marks the declarations that a name in the declaration `reader` may refer to.
  void follow(uint32_t token, size_t reader) {
    if (!tokens_[token].isName() || !edits_.isKept(token) || (token > 0 && tokens_[token - 1].is(".")))
      return;
    const auto found = declarers_.find(tokens_[token].text);
    if (found == declarers_.end()) return;
    const Syntax& around = declarations_[reader];
    const bool isOwnName = isFreeFunction(around) && token == around.at;
    const bool called = token + 1 < tokens_.size() && tokens_[token + 1].is("(");
    const auto fits = [&](size_t index) {
      const Syntax& other = declarations_[index];
      if (!isFreeFunction(other)) return true;
      // A prototype and its definition need each other.
      if (isOwnName)
        return (!bodyOf(other) || !bodyOf(around)) &&
               other.all(SyntaxKind::Variables).size() == around.all(SyntaxKind::Variables).size();
      return called && takesArguments(other, argumentCounts_[token + 1]);
    };
    // Where no overload fits, all stay: the compiler then says what is wrong with the call.
    const bool keepsAll = called && !isOwnName && std::ranges::none_of(found->second, fits);
    for (const size_t index : found->second) {
      const Syntax& other = declarations_[index];
      // An overload that comes later is no candidate; a prototype brings its definition along.
      if (!isOwnName && !keepsAll && isFreeFunction(other) && index > reader && index != found->second[0])
        continue;
      if ((keepsAll || fits(index)) && !types_.losingOverloads.contains({token, &other})) need(index);
    }
  }

  const std::vector<Syntax>& declarations_;
  TokenSpan tokens_;
  const InferredTypes& types_;
  const Edits& edits_;
  std::vector<uint32_t> argumentCounts_;
  std::unordered_map<std::string_view, std::vector<size_t>> declarers_;
  std::vector<size_t> unread_;
};

/// How much more precise `a` is than `b`, if that is all that they differ in.
std::optional<int> extraPrecision(const Syntax& a, const Syntax& b, TokenSpan tokens) {
  if (a.end - a.begin != b.end - b.begin) return std::nullopt;
  int extra = 0;
  for (uint32_t i = 0; i < a.end - a.begin; ++i) {
    const Token& left = tokens[a.begin + i];
    const Token& right = tokens[b.begin + i];
    if (left.text == right.text) continue;
    const InferredType ofA = numericType(left.text);
    const InferredType ofB = numericType(right.text);
    if (!ofA.isNumeric() || !ofB.isNumeric() || typeName(ofA) != typeName(ofB)) return std::nullopt;
    extra += int(ofA.precision) - int(ofB.precision);
  }
  return extra;
}

bool isCalledBetween(const Syntax& first, const Syntax& second, TokenSpan tokens, const Edits& edits) {
  for (uint32_t i = first.end; i < second.begin; ++i) {
    if (edits.isKept(i) && tokens[i].is(tokens[first.at].text)) return true;
  }
  return false;
}

}  // namespace

void removeUnused(const std::vector<Syntax>& declarations, std::vector<bool> needed, TokenSpan tokens,
                  const InferredTypes& types, Edits& edits) {
  const UsageWalk walk(declarations, std::move(needed), tokens, types, edits);
  for (size_t i = 0; i < declarations.size(); ++i) {
    if (!walk.needed[i]) edits.remove(declarations[i]);
  }
}

void mergePrecisionOverloads(const std::vector<Syntax>& declarations, TokenSpan tokens,
                             const InferredTypes& types, Edits& edits) {
  std::unordered_map<std::string_view, const Syntax*> mostPrecise;
  for (const Syntax& function : declarations) {
    if (!isFreeFunction(function) || !bodyOf(function) || edits.isRemoved(function)) continue;
    const Syntax*& best = mostPrecise.try_emplace(types.signatures.at(&function), &function).first->second;
    const int extra = extraPrecision(function, *best, tokens).value_or(0);
    if (extra < 0) edits.remove(function);
    if (extra > 0 && !isCalledBetween(*best, function, tokens, edits)) {
      edits.remove(*best);
      best = &function;
    }
  }
}

}  // namespace shadetrim::hlsl::trim
