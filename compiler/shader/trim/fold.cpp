#include "compiler/shader/trim/fold.h"

#include <algorithm>
#include <utility>

#include "compiler/shader/trim/locals.h"

namespace shadetrim {
namespace {

class StatementFolder {
 public:
  StatementFolder(TokenSpan tokens, Language language, const std::set<std::string>& offKeywords, Edits& edits)
      : tokens_(tokens),
        offKeywords_(offKeywords),
        edits_(edits),
        expressions_(tokens, language, offKeywords, edits) {}

  void declaration(const Syntax& node) {
    statement(node, true);
    expressions_.noteEffects(node);
  }

  std::vector<LiftedCode> lifted;

 private:
  using enum SyntaxKind;

  struct TakenBranch {
    const Syntax* branch = nullptr;
    const Syntax* taken = nullptr;
    bool inBlock = false;
  };

  /// Returns whether control never reaches what follows.
  bool statement(const Syntax& node, bool inBlock) {
    switch (node.kind) {
      case Block: return block(node);
      case If: return branch(node, inBlock);
      case Function: function(node); break;
      case Opaque: replaceKeywords(node); break;
      case Evaluation:
        if (callsEmptyFunction(node)) {
          edits_.remove(node);
          break;
        }
        [[fallthrough]];
      default:
        for (const Syntax& child : node.children) part(node, child);
    }
    return node.kind == Jump && !tokens_[node.at].is("discard");
  }

  void part(const Syntax& parent, const Syntax& child) {
    if (child.kind >= Name || child.kind == Declarator) {
      const bool converted = parent.kind == Jump || parent.kind == Evaluation;
      return expressions_.fold(child, converted ? ValueUse::Converted
                                      : parent.kind == Label || tokens_[parent.at].is("switch")
                                          ? ValueUse::Arithmetic
                                          : ValueUse::Condition);
    }
    statement(child, false);
    if (parent.kind == Loop && edits_.isRemoved(child)) edits_.replace(child.begin, ";");
  }

  void replaceKeywords(const Syntax& node) {
    for (uint32_t i = node.begin; i < node.end; ++i) {
      if (tokens_[i].kind == TokenKind::KeywordOn) edits_.replace(i, "true");
      if (tokens_[i].kind == TokenKind::Identifier && offKeywords_.contains(std::string(tokens_[i].text)))
        edits_.replace(i, "false");
    }
  }

  void function(const Syntax& node) {
    for (const Syntax& child : node.children) statement(child, false);
    FunctionLocals locals(node, tokens_, edits_);
    locals.removeUnread(expressions_);
    for (const TakenBranch& branch : std::exchange(takenBranches_, {})) lift(branch, locals);
    const Syntax* body = bodyOf(node);
    if (body && body->kind == Block) dropLastReturn(*body);
    const bool empty = body && body->kind == Block && isEmpty(*body);
    emptyFunctions_.try_emplace(tokens_[node.at].text, true).first->second &= empty;
  }

  /// A `return;` that was an early exit, and now stands last.
  void dropLastReturn(const Syntax& body) {
    std::vector<uint32_t> last;
    for (uint32_t i = body.end - 1; i-- > body.begin && last.size() < 3;) {
      if (edits_.isVisible(i)) last.push_back(i);
    }
    if (last.size() == 3 && tokens_[last[1]].is("return") && isAmong(tokens_[last[2]].text, "{ ; }") &&
        edits_.isChanged(last[1] - 1))
      edits_.remove(last[1], last[0] + 1);
  }

  bool callsEmptyFunction(const Syntax& node) const {
    if (node.children.empty() || node.children[0].kind != Call) return false;
    const std::vector<Syntax>& parts = node.children[0].children;
    const auto found = emptyFunctions_.find(tokens_[parts[0].at].text);
    return parts[0].kind == Name && found != emptyFunctions_.end() && found->second &&
           std::ranges::all_of(parts, [&](const Syntax& part) { return expressions_.isPure(part); });
  }

  bool isEmpty(const Syntax& node) const {
    if (node.kind != Block) return edits_.isRemoved(node);
    return std::ranges::all_of(node.children, [&](const Syntax& child) { return edits_.isRemoved(child); });
  }

  bool block(const Syntax& node) {
    bool ended = false;
    for (const Syntax& child : node.children) {
      // A later case may use a variable that is declared after a `break`.
      ended &= child.kind != Label;
      if (ended && !(child.kind == Variables && hasLabel(node))) {
        edits_.remove(child);
      } else {
        ended |= statement(child, true);
      }
    }
    return ended;
  }

  static bool hasLabel(const Syntax& block) {
    return std::ranges::count(block.children, Label, &Syntax::kind) != 0;
  }

  bool takeBranch(const Syntax& node, const Syntax& taken, bool inBlock) {
    const bool isElse = &taken != &node.children[1];
    edits_.remove(node.begin + 1, taken.begin, isElse ? Fate::Dropped : Fate::Unwrapped);
    edits_.remove(node.begin, node.begin + 1, Fate::Unwrapped);
    edits_.remove(taken.end, node.end);
    const bool ended = statement(taken, inBlock);
    if (isEmpty(taken)) edits_.remove(node);
    takenBranches_.push_back({&node, &taken, inBlock});
    return ended;
  }

  void lift(const TakenBranch& branch, const FunctionLocals& locals) {
    const Syntax& taken = *branch.taken;
    if (branch.inBlock && isEmpty(taken)) {
      edits_.remove(*branch.branch);
    } else if (taken.kind == Block && branch.inBlock && !locals.needsBraces(taken)) {
      edits_.remove(taken.begin, taken.at + 1, Fate::Unwrapped);
      edits_.remove(taken.end - 1, taken.end, Fate::Unwrapped);
      lifted.push_back({branch.branch->begin, taken.at + 1, taken.end});
    } else {
      lifted.push_back({branch.branch->begin, taken.begin, taken.end});
    }
  }

  bool branch(const Syntax& node, bool inBlock) {
    const Syntax& test = node.children[0];
    const Syntax& yes = node.children[1];
    const Syntax* no = node.children.size() > 2 ? &node.children[2] : nullptr;
    if (const std::optional<int64_t> value = expressions_.constantOf(test)) {
      if (*value != 0 || no) return takeBranch(node, *value != 0 ? yes : *no, inBlock);
      edits_.remove(node);
      return false;
    }
    expressions_.fold(test, ValueUse::Condition);
    const bool yesEnds = statement(yes, false);
    const bool noEnds = no && statement(*no, false);
    if (no && isEmpty(*no)) {
      edits_.remove(yes.end, node.end);
      no = nullptr;
    }
    if (!no && isEmpty(yes) && expressions_.isPure(test)) {
      edits_.remove(node);
    } else if (edits_.isRemoved(yes)) {
      edits_.replace(yes.begin, "{}");
    } else if (no && (yes.kind == If || yes.kind == Loop) && hasLostElse(yes)) {
      edits_.wrap(yes.begin, yes.end, "{ ", " }");  // or our `else` would go to an inner `if`
    }
    return yesEnds && noEnds;
  }

  bool hasLostElse(const Syntax& node) const {
    for (uint32_t i = node.begin; i < node.end; ++i) {
      if (tokens_[i].is("else") && edits_.fate(i) != Fate::Kept) return true;
    }
    return false;
  }

  TokenSpan tokens_;
  const std::set<std::string>& offKeywords_;
  Edits& edits_;
  ExpressionFolder expressions_;
  std::vector<TakenBranch> takenBranches_;           // of the function being folded; inner ones first
  std::map<std::string_view, bool> emptyFunctions_;  // true if every overload is
};

}  // namespace

std::vector<LiftedCode> foldKeywords(const std::vector<Syntax>& declarations, TokenSpan tokens,
                                     Language language, const std::set<std::string>& offKeywords,
                                     Edits& edits) {
  StatementFolder folder(tokens, language, offKeywords, edits);
  for (const Syntax& declaration : declarations) folder.declaration(declaration);
  return std::move(folder.lifted);
}

}  // namespace shadetrim
