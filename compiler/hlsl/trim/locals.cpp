#include "compiler/hlsl/trim/locals.h"

#include <algorithm>

#include "compiler/hlsl/trim/declarations.h"

namespace shadetrim::hlsl::trim {

FunctionLocals::FunctionLocals(const Syntax& function, TokenSpan tokens, Edits& edits)
    : function_(function), tokens_(tokens), edits_(edits) {
  for (uint32_t i = function.at + 1; i < function.end; ++i) {
    if (tokens[i].isName() && !tokens[i - 1].is(".")) mentions_[tokens[i].text].push_back(i);
  }
}

/// Whether an `if` has given way to the body of one arm.
bool FunctionLocals::isResolved(const Syntax& branch) const {
  return std::ranges::none_of(branch.parts(), [&](const Syntax& arm) { return edits_.isKept(arm.at); });
}

/// `block` is null where a statement cannot simply be left out, as in the body of an `if` without braces.
void FunctionLocals::collect(const Syntax& node, const Syntax* block, const ExpressionFolder& expressions) {
  using enum SyntaxKind;
  if (node.kind == Variables) {
    if (block && node.children.size() == 2 && node.children[0].find(Name) && expressions.isPure(node))
      locals_.push_back({&node, block->end});
  } else if (node.kind == Evaluation) {
    if (!block || node.children[0].kind != Assignment) return;
    const std::vector<Syntax>& sides = node.children[0].children;
    const Syntax* target = sides.data();
    while (target->kind == Member) target = target->children.data();
    if (target->kind == Name && expressions.isPure(sides[1])) stores_[target->at] = &node;
  } else if (!isExpression(node)) {
    if (node.kind == For) {
      for (const std::string_view name : declaredNames(node.parts()[0], tokens_))
        loopsByVariable_[name].push_back(&node);
    }
    const bool resolved = node.kind == Arm || (node.kind == If && isResolved(node));
    const Syntax* around = node.kind == Block ? &node : resolved ? block : nullptr;
    for (const Syntax& child : node.children) collect(child, around, expressions);
  }
}

bool FunctionLocals::removeIfUnread(const Local& local) {
  const Syntax& declaration = *local.declaration;
  const std::vector<uint32_t>& all = mentions_[tokens_[declaration.children[1].at].text];
  const std::span inScope(std::ranges::lower_bound(all, declaration.end),
                          std::ranges::lower_bound(all, local.scopeEnd));
  bool wasRead = false;
  for (const uint32_t mention : inScope) {
    if (stores_.contains(mention)) continue;
    if (edits_.isKept(mention)) return false;
    wasRead = true;
  }
  if (!wasRead) return false;
  for (const uint32_t mention : inScope) {
    if (const auto store = stores_.find(mention); store != stores_.end()) edits_.remove(*store->second);
  }
  edits_.remove(declaration);
  return true;
}

void FunctionLocals::removeUnread(const ExpressionFolder& expressions) {
  collect(function_, nullptr, expressions);
  // Removing a variable can leave those that it read unread. A longer chain of them stays, which is harmless.
  constexpr int mostRounds = 32;
  std::ranges::reverse(locals_);
  for (int round = 0; round < mostRounds; ++round) {
    if (std::erase_if(locals_, [&](const Local& local) { return removeIfUnread(local); }) == 0) break;
  }
}

/// Looks into the statement, and into the blocks in it that have lost their braces.
bool FunctionLocals::declaresNameUsedOutside(const Syntax& node, const Syntax& block) const {
  using enum SyntaxKind;
  if (node.kind == If || node.kind == Arm || node.kind == Block) {
    return !edits_.isKept(node.at) && std::ranges::any_of(node.children, [&](const Syntax& child) {
      return declaresNameUsedOutside(child, block);
    });
  }
  if (edits_.isRemoved(node)) return false;
  if (node.kind == Opaque) return true;
  // The variable of a `for` outlives its loop, but does no harm to another loop that declares its own.
  const bool isLoop = node.kind == For;
  for (const std::string_view name : declaredNames(isLoop ? node.parts()[0] : node, tokens_)) {
    const auto found = mentions_.find(name);
    if (found == mentions_.end()) continue;
    for (const uint32_t mention : found->second) {
      const auto holds = [&](const Syntax* part) { return mention >= part->begin && mention < part->end; };
      if (edits_.isKept(mention) && !holds(&block) &&
          !(isLoop && std::ranges::any_of(loopsByVariable_.at(name), holds)))
        return true;
    }
  }
  return false;
}

bool FunctionLocals::needsBraces(const Syntax& block) const {
  return std::ranges::any_of(block.children,
                             [&](const Syntax& child) { return declaresNameUsedOutside(child, block); });
}

}  // namespace shadetrim::hlsl::trim
