#pragma once

#include <deque>
#include <optional>
#include <unordered_map>

#include "compiler/hlsl/preprocess/token.h"
#include "compiler/keywords/conditions.h"

namespace shadetrim {

/// How deep macro calls may stand in each other's arguments, and parentheses in a condition.
constexpr int maxNesting = 200;

struct Macro {
  TokenSpan body;
  std::vector<std::string_view> parameters;  // a variadic macro's last one takes the rest
  bool takesArguments = false;
  bool variadic = false;
  bool derived = false;  // from #pragma derived_keyword
  uint32_t file = 0;     // of its directive
  uint32_t line = 0;
  uint32_t lexeme = 0;
};

/// `line` is what follows `#define`, and must outlive the macro. The error says what is wrong with it.
std::optional<std::string> readMacro(TokenSpan line, Macro& macro);

/// What each name stands for in each variant, at each moment of the run.
class MacroTable {
 public:
  struct Definition {
    Condition when = always;
    const Macro* macro = nullptr;
  };
  struct Meaning {
    uint32_t since = 0;
    std::vector<Definition> definitions;  // their conditions are disjoint
    Condition on = never;                 // of a keyword that no #undef has removed
  };
  struct Entry {
    std::vector<Meaning> history = std::vector<Meaning>(1);
    bool isKeyword = false;  // of the pass or of the library
    bool onlyInCode = false;

    const Meaning& at(uint32_t moment) const;
  };

  explicit MacroTable(Conditions& conditions) : conditions_(conditions) {}

  /// Counts the changes so far. A token is expanded as of the moment when it was read.
  uint32_t now() const { return now_; }
  const Entry* find(std::string_view name) const;
  const std::unordered_map<std::string_view, Entry>& entries() const { return entries_; }

  /// Names must outlive the table.
  void declareKeyword(std::string_view name, Condition on, bool onlyInCode);
  void declareLibraryKeyword(std::string_view name) { entries_[name].isKeyword = true; }
  void define(std::string_view name, Macro macro, Condition when);
  void undefine(std::string_view name, Condition when);

 private:
  Meaning& changeWithout(Entry& entry, Condition when);

  Conditions& conditions_;
  std::unordered_map<std::string_view, Entry> entries_;
  std::deque<Macro> macros_;
  uint32_t now_ = 0;
};

}  // namespace shadetrim
