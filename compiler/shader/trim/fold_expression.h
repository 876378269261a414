#pragma once

#include "compiler/shader/syntax/edits.h"

namespace shadetrim {

/// What the code around an expression does with its value.
enum class ValueUse { Condition, Converted, Argument, Arithmetic };

class ExpressionFolder {
 public:
  ExpressionFolder(TokenSpan tokens, Language language, const std::set<std::string>& offKeywords,
                   Edits& edits)
      : tokens_(tokens),
        language_(language),
        offKeywords_(offKeywords.begin(), offKeywords.end()),
        edits_(edits) {}

  /// Learns from a folded top-level declaration whether using its names can have an effect.
  void noteEffects(const Syntax& declaration);
  /// Whether leaving the expression out changes nothing else. HLSL evaluates both sides of `&&` and `?:`.
  bool isPure(const Syntax& node) const;

  std::optional<int64_t> constantOf(const Syntax& node) const;
  void fold(const Syntax& node, ValueUse use);

 private:
  std::string_view text(const Syntax& node) const { return tokens_[node.at].text; }
  bool isKeyword(uint32_t token) const;
  std::optional<int64_t> constantOfChain(const Syntax& chain) const;
  void foldLogic(const Syntax& chain, ValueUse use);
  bool foldChoice(const Syntax& node, ValueUse use);
  bool leavesOneTerm(const Syntax& node) const;

  TokenSpan tokens_;
  Language language_;
  std::set<std::string_view> offKeywords_;
  std::set<std::string_view> effectful_;  // functions, and the variables that they may write
  Edits& edits_;
};

}  // namespace shadetrim
