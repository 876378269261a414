#pragma once

#include "compiler/hlsl/trim/edits.h"
#include "compiler/hlsl/trim/inferred_types.h"

namespace shadetrim::hlsl::trim {

struct FoldInput {
  TokenSpan tokens;
  const InferredTypes& types;
  std::set<std::string_view> offKeywords;  // the names that stand for false
  bool isGlsl = false;
};

/// What the code around an expression does with its value.
enum class ValueUse { Condition, Converted, Argument, Arithmetic };

class ExpressionFolder {
 public:
  ExpressionFolder(const FoldInput& input, Edits& edits)
      : input_(input), tokens_(input.tokens), edits_(edits) {}

  /// Learns from a folded top-level declaration whether using its names can have an effect.
  void noteEffects(const Syntax& declaration);
  /// Whether leaving the expression out changes nothing else. HLSL evaluates both sides of `&&` and `?:`.
  bool isPure(const Syntax& node) const;

  std::optional<int64_t> constantOf(const Syntax& node) const;
  void fold(const Syntax& node, ValueUse use);

 private:
  std::string_view text(const Syntax& node) const { return tokens_[node.at].text; }
  InferredType typeOf(const Syntax& node) const { return input_.types.of(node); }
  void noteMembers(const Syntax& node, bool inGlobalScope);
  bool writes(const Syntax& node) const;
  bool writesGlobal(const Syntax& node) const;
  bool isKeyword(uint32_t token) const;
  std::optional<int64_t> constantOfChain(const Syntax& chain) const;
  void foldLogic(const Syntax& chain, ValueUse use);
  bool foldConditional(const Syntax& node, ValueUse use);
  bool leavesOneTerm(const Syntax& node) const;

  const FoldInput& input_;
  TokenSpan tokens_;
  std::set<std::string_view> effectful_;  // functions, and the variables that they may write
  std::set<std::string_view> globals_;
  Edits& edits_;
};

}  // namespace shadetrim::hlsl::trim
