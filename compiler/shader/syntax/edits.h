#pragma once

#include <unordered_map>

#include "compiler/shader/syntax/syntax.h"

namespace shadetrim {

enum class Fate : uint8_t {
  Kept,
  Unwrapped,  // removed, but the comments above it still apply: the `if (K) {` of a branch that is taken
  Dropped,    // removed with its comments
};

/// Changes to a list of tokens, which itself stays as it is, so that syntax trees and pieces stay valid.
class Edits {
 public:
  explicit Edits(TokenSpan tokens) : tokens_(tokens), fates_(tokens.size()) {}

  void remove(uint32_t begin, uint32_t end, Fate fate = Fate::Dropped);
  void remove(const Syntax& node) { remove(node.begin, node.end); }
  void replace(uint32_t token, std::string text);
  void replace(const Syntax& node, std::string text);
  /// Goes outside of what was put there before.
  void wrap(uint32_t begin, uint32_t end, std::string_view before, std::string_view after);

  Fate fate(uint32_t token) const { return fates_[token]; }
  bool isRemoved(const Syntax& node) const;
  /// Whether anything is left where the token was.
  bool isVisible(uint32_t token) const { return fates_[token] == Fate::Kept || changes_.contains(token); }
  bool isChanged(uint32_t token) const { return fates_[token] != Fate::Kept || changes_.contains(token); }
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
  std::vector<Fate> fates_;
  std::unordered_map<uint32_t, Change> changes_;
};

}  // namespace shadetrim
