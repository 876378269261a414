// A macro with several definitions would copy its argument into each, so nested calls would double it at
// every level. Instead, one argument is expanded once, and each definition's tokens go around it.
#include <algorithm>

#include "compiler/hlsl/preprocess/macro_expander.h"

namespace shadetrim {
namespace {

/// Whether the macro takes so many arguments, and uses them only as they expand.
bool takesPlainArguments(const Macro& macro, size_t count) {
  const auto needsSpelling = [](const Token& token) { return token.is("#") || token.is("##"); };
  return !macro.variadic && macro.parameters.size() == count &&
         std::ranges::none_of(macro.body, needsSpelling);
}

bool isPlaceholder(const Token& token) {
  return token.kind == TokenKind::End;
}

}  // namespace

// Takes the longest argument that may vary out of the stream, and leaves a placeholder. Empty if there is
// none.
MacroExpander::Run MacroExpander::setArgumentAside(Stream& stream, Condition when,
                                                   std::span<const MacroTable::Definition> definitions) {
  std::vector<const Macro*> macros;
  Condition called = never;
  for (const auto& [defined, macro] : definitions) {
    if (macro->parameters.empty() || !conditions_.overlaps(when, defined)) continue;
    macros.push_back(macro);
    called = conditions_.either(called, defined);
  }
  if (macros.size() < 2) return {};
  called = conditions_.narrow(when, called);
  const ArgumentList list = findArguments(stream, called);
  const auto fits = [&](const Macro* macro) {
    return takesPlainArguments(*macro, list.separators.size() - 1);
  };
  if (list.outcome != ArgumentList::Outcome::Found || !std::ranges::all_of(macros, fits)) return {};

  const auto mayVary = [&](const Pending& pending) {
    return pending.token.when != called || (pending.token.isName() && table_.find(pending.token.text));
  };
  const std::vector<Run> arguments = takeArguments(stream, list, called, false);
  const auto longest = std::ranges::max_element(arguments, {}, [&](const Run& argument) {
    return std::ranges::any_of(argument, mayVary) ? argument.size() : 0;
  });
  if (std::ranges::none_of(*longest, mayVary)) return {};
  const auto index = static_cast<size_t>(longest - arguments.begin());
  const size_t end = list.separators[index + 1];
  for (size_t i = list.separators[index] + 1; i < end; ++i) {
    Token& token = stream.pending[i].token;
    if (token.when != never) token.when = conditions_.exclude(token.when, called);
  }
  Pending placeholder = longest->back();
  placeholder.token.kind = TokenKind::End;
  placeholder.token.text = {};
  stream.pending.insert(stream.pending.begin() + static_cast<std::ptrdiff_t>(end), placeholder);
  return {longest->begin(), longest->end() - 1};
}

// Puts the argument in place of the placeholders. The first use in each definition is the same tokens for
// all.
MacroExpander::Run MacroExpander::withArgument(const Run& replacement, const Run& argument) {
  Run result;
  Run after;
  Pending firstUse{{.when = never}};
  for (const Pending& pending : replacement) {
    const Condition passed = firstUse.token.when;
    if (conditions_.overlaps(pending.token.when, passed)) {
      after.push_back(pending);
    } else if (isPlaceholder(pending.token)) {
      firstUse = pending;
      firstUse.token.when = conditions_.either(passed, pending.token.when);
    } else {
      result.push_back(pending);
    }
  }
  if (firstUse.token.when == never) return result;
  const Run expanded = expandAll(narrowed(argument, firstUse.token.when));
  const auto addUse = [&](const Pending& use) {
    const size_t start = result.size();
    for (Pending pending : narrowed(expanded, use.token.when)) {
      spend(1 + pending.token.text.size() / sizeof(Token), use.token);
      pending.hidden = use.hidden;
      pending.token.lexeme = use.token.lexeme;
      if (result.size() == start) pending.token.spaceBefore = use.token.spaceBefore;
      result.push_back(pending);
    }
  };
  // An argument without conditions is copied after all, since whole definitions are simpler to parse.
  const auto isEverywhere = [&](const Pending& pending) {
    return conditions_.implies(firstUse.token.when, pending.token.when);
  };
  if (std::ranges::all_of(expanded, isEverywhere)) {
    result.clear();
    after = replacement;
  } else {
    addUse(firstUse);
  }
  for (const Pending& pending : after) {
    if (isPlaceholder(pending.token)) {
      addUse(pending);
    } else {
      result.push_back(pending);
    }
  }
  return result;
}

}  // namespace shadetrim
