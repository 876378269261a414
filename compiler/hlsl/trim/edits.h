#pragma once

#include <optional>
#include <unordered_map>

#include "compiler/hlsl/parse/syntax.h"

namespace shadetrim::hlsl::trim {

enum class Removal : uint8_t {
  None,
  CodeOnly,  // the comments above it still apply: the `if (K) {` of a branch that is taken
  WithComments,
};

/// Changes to a list of tokens, which itself stays as it is, so that syntax trees and lexemes stay valid.
class Edits {
 public:
  explicit Edits(TokenSpan tokens) : tokens_(tokens), removals_(tokens.size()) {}

  void remove(uint32_t begin, uint32_t end, Removal removal = Removal::WithComments);
  void remove(const Syntax& node) { remove(node.begin, node.end); }
  void replace(uint32_t token, std::string text);
  void replace(const Syntax& node, std::string text);
  /// Puts text around the tokens, outside of what earlier calls put there.
  void wrap(uint32_t begin, uint32_t end, std::string_view before, std::string_view after);

  Removal removal(uint32_t token) const { return removals_[token]; }
  bool isKept(uint32_t token) const { return removals_[token] == Removal::None; }
  bool isRemoved(const Syntax& node) const;
  /// Whether anything is left where the token was.
  bool isVisible(uint32_t token) const { return isKept(token) || changes_.contains(token); }
  bool isChanged(uint32_t token) const { return !isKept(token) || changes_.contains(token); }
  /// What stands in the place of one token.
  std::string textOf(uint32_t token) const;
  /// The edited tokens on one line.
  std::string textOf(uint32_t begin, uint32_t end) const;

 private:
  struct Change {
    std::string before;
    std::optional<std::string> text;
    std::string after;
  };

  TokenSpan tokens_;
  std::vector<Removal> removals_;
  std::unordered_map<uint32_t, Change> changes_;
};

}  // namespace shadetrim::hlsl::trim
