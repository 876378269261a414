#include "compiler/hlsl/trim/fold.h"

#include <algorithm>
#include <map>
#include <utility>

#include "compiler/hlsl/trim/declarations.h"
#include "compiler/hlsl/trim/locals.h"

namespace shadetrim::hlsl::trim {
namespace {

class StatementFolder {
 public:
  StatementFolder(const FoldInput& input, Edits& edits)
      : tokens_(input.tokens), offKeywords_(input.offKeywords), edits_(edits), expressions_(input, edits) {}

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
        for (const Syntax& child : node.children) foldChild(node, child);
    }
    return node.kind == Jump && !tokens_[node.at].is("discard");
  }

  static ValueUse useIn(const Syntax& parent) {
    if (parent.kind == Jump || parent.kind == Evaluation || parent.kind == Declarator)
      return ValueUse::Converted;
    return isLoop(parent) ? ValueUse::Condition : ValueUse::Arithmetic;
  }

  static bool isLoop(const Syntax& node) { return node.kind == For || node.kind == While || node.kind == Do; }

  /// A loop or a switch needs a body, so one that is gone becomes `;`.
  void foldChild(const Syntax& parent, const Syntax& child) {
    if (isExpression(child)) return expressions_.fold(child, useIn(parent));
    statement(child, false);
    if ((isLoop(parent) || parent.kind == Switch) && child.kind != Empty && edits_.isRemoved(child))
      edits_.replace(child.begin, ";");
  }

  void replaceKeywords(const Syntax& node) {
    for (uint32_t i = node.begin; i < node.end; ++i) {
      if (tokens_[i].kind == TokenKind::KeywordOn) edits_.replace(i, "true");
      if (tokens_[i].kind == TokenKind::Identifier && offKeywords_.contains(tokens_[i].text))
        edits_.replace(i, "false");
    }
  }

  void function(const Syntax& node) {
    for (const Syntax& child : node.children) statement(child, false);
    FunctionLocals locals(node, tokens_, edits_);
    locals.removeUnread(expressions_);
    for (const TakenBranch& branch : std::exchange(takenBranches_, {})) lift(branch, locals);
    const Syntax* body = bodyOf(node);
    if (body) dropLastReturn(*body);
    const bool empty = body && isEmpty(*body);
    emptyFunctions_.try_emplace(tokens_[node.at].text, true).first->second &= empty;
  }

  /// Removes a `return;` that was an early exit, and now stands last.
  void dropLastReturn(const Syntax& body) {
    std::vector<uint32_t> last;
    for (uint32_t i = body.end - 1; i-- > body.begin && last.size() < 3;) {
      if (edits_.isVisible(i)) last.push_back(i);
    }
    if (last.size() == 3 && tokens_[last[1]].is("return") &&
        isOneOf(tokens_[last[2]].text, {"{", ";", "}"}) && edits_.isChanged(last[1] - 1))
      edits_.remove(last[1], last[0] + 1);
  }

  bool callsEmptyFunction(const Syntax& node) const {
    if (node.children[0].kind != Call) return false;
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
      if (ended && !(child.kind == Variables && node.find(Label))) {
        edits_.remove(child);
      } else {
        ended |= statement(child, true);
      }
    }
    return ended;
  }

  /// The `if` goes, and the body of one arm takes its place.
  bool takeBranch(const Syntax& node, const Syntax& taken, bool inBlock) {
    const bool ended = statement(taken, inBlock);
    if (isEmpty(taken)) edits_.remove(node);
    takenBranches_.push_back({&node, &taken, inBlock});
    return ended;
  }

  /// Drops the braces of the body that was taken, unless they keep its variables apart from others.
  void lift(const TakenBranch& branch, const FunctionLocals& locals) {
    const Syntax& taken = *branch.taken;
    if (branch.inBlock && isEmpty(taken)) {
      edits_.remove(*branch.branch);
    } else if (taken.kind == Block && branch.inBlock && !locals.needsBraces(taken)) {
      edits_.remove(taken.begin, taken.at + 1, Removal::CodeOnly);
      edits_.remove(taken.end - 1, taken.end, Removal::CodeOnly);
      lifted.push_back({branch.branch->begin, taken.at + 1, taken.end});
    } else {
      lifted.push_back({branch.branch->begin, taken.begin, taken.end});
    }
  }

  /// An arm that can be taken.
  struct LiveArm {
    uint32_t begin = 0;  // its `else`, if it has one
    const Syntax* test = nullptr;
    const Syntax* body = nullptr;
  };

  /// Removes the arms that constants rule out, and the test of one that they choose.
  std::vector<LiveArm> resolveArms(const Syntax& node) {
    std::vector<LiveArm> live;
    uint32_t begin = node.begin;
    for (const Syntax& arm : node.parts()) {
      const Syntax& body = arm.children.back();
      const Syntax* test = arm.children.size() == 2 ? arm.children.data() : nullptr;
      const std::optional<int64_t> value = test ? expressions_.constantOf(*test) : 1;
      if (value == 0) {
        if (!live.empty()) edits_.remove(begin, arm.end);
      } else {
        if (live.empty() && (value || begin != node.begin)) {
          edits_.remove(node.begin, node.begin + 1, Removal::CodeOnly);
          edits_.remove(node.begin + 1, test ? arm.at : body.begin);
        }
        if (value && test) edits_.remove(arm.at, body.begin, Removal::CodeOnly);
        live.push_back({begin, value ? nullptr : test, &body});
      }
      begin = arm.end;
      if (value.value_or(0) != 0) break;
    }
    edits_.remove(live.empty() ? node.begin : begin, node.end);
    return live;
  }

  bool branch(const Syntax& node, bool inBlock) {
    // An `if` whose test did not parse is an arm of one Opaque.
    if (std::ranges::any_of(node.parts(), [](const Syntax& arm) { return arm.children[0].kind == Opaque; })) {
      replaceKeywords(node);
      return false;
    }
    std::vector<LiveArm> arms = resolveArms(node);
    if (arms.empty()) return false;
    if (!arms[0].test) return takeBranch(node, *arms[0].body, inBlock);
    bool allEnd = !arms.back().test;
    for (const LiveArm& arm : arms) {
      if (arm.test) expressions_.fold(*arm.test, ValueUse::Condition);
      allEnd &= statement(*arm.body, false);
    }
    const auto doesNothing = [&](const LiveArm& arm) {
      return isEmpty(*arm.body) && (!arm.test || expressions_.isPure(*arm.test));
    };
    for (; !arms.empty() && doesNothing(arms.back()); arms.pop_back())
      edits_.remove(arms.size() == 1 ? node.begin : arms.back().begin, node.end);
    for (const LiveArm& arm : arms) {
      const Syntax& body = *arm.body;
      if (edits_.isRemoved(body)) {
        edits_.replace(body.begin, "{}");
      } else if (&arm != &arms.back() && body.kind != Block && hasLostElse(body)) {
        edits_.wrap(body.begin, body.end, "{ ", " }");  // or our `else` would go to an inner `if`
      }
    }
    return allEnd;
  }

  /// Whether an `if` inside the node has had its `else` removed.
  bool hasLostElse(const Syntax& node) const {
    for (uint32_t i = node.begin; i < node.end; ++i) {
      if (tokens_[i].is("else") && !edits_.isKept(i)) return true;
    }
    return false;
  }

  TokenSpan tokens_;
  const std::set<std::string_view>& offKeywords_;
  Edits& edits_;
  ExpressionFolder expressions_;
  std::vector<TakenBranch> takenBranches_;           // of the function being folded; inner ones first
  std::map<std::string_view, bool> emptyFunctions_;  // true if every overload is
};

}  // namespace

std::vector<LiftedCode> foldKeywords(const std::vector<Syntax>& declarations, const FoldInput& input,
                                     Edits& edits) {
  StatementFolder folder(input, edits);
  for (const Syntax& declaration : declarations) folder.declaration(declaration);
  return std::move(folder.lifted);
}

}  // namespace shadetrim::hlsl::trim
