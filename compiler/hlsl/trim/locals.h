#pragma once

#include "compiler/hlsl/trim/fold_expression.h"

namespace shadetrim::hlsl::trim {

/// The variables of one function whose branches have been resolved.
class FunctionLocals {
 public:
  FunctionLocals(const Syntax& function, TokenSpan tokens, Edits& edits);

  /// Removes the variables that were read only by code that is gone, and the statements that set them.
  void removeUnread(const ExpressionFolder& expressions);
  /// Whether the block's variables would meet others of their names, were it to lose its braces.
  bool needsBraces(const Syntax& block) const;

 private:
  struct Local {
    const Syntax* declaration = nullptr;
    uint32_t scopeEnd = 0;
  };

  bool isResolved(const Syntax& branch) const;
  void collect(const Syntax& node, const Syntax* block, const ExpressionFolder& expressions);
  bool removeIfUnread(const Local& local);
  bool declaresNameUsedOutside(const Syntax& node, const Syntax& block) const;

  const Syntax& function_;
  TokenSpan tokens_;
  Edits& edits_;
  std::unordered_map<std::string_view, std::vector<uint32_t>> mentions_;
  std::unordered_map<std::string_view, std::vector<const Syntax*>> loopsByVariable_;
  std::vector<Local> locals_;
  std::unordered_map<uint32_t, const Syntax*> stores_;  // statements, by the token that names their target
};

}  // namespace shadetrim::hlsl::trim
