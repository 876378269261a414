#pragma once

#include "compiler/hlsl/preprocess/macro_table.h"
#include "compiler/hlsl/preprocess/preprocessor.h"

namespace shadetrim {

/// What the expander reads from: the part of the preprocessor that knows files.
class MacroHost {
 public:
  virtual ~MacroHost() = default;
  /// The next token of code, after any directives. `inCall`: it is part of a macro's arguments.
  virtual Token readSource(bool inCall) = 0;
  virtual bool sourceOpensCall() const = 0;
};

/// Expands C's macros for all variants at once. A call is expanded once for each definition that it has, and
/// takes its arguments out of the input only for the variants of that definition.
class MacroExpander {
 public:
  MacroExpander(MacroHost& host, const MacroTable& table, const PreprocessorInput& input,
                Conditions& conditions, Expansion& result)
      : host_(host), table_(table), input_(input), conditions_(conditions), result_(result) {}

  /// Appends all of the host's source to the result's tokens.
  void expandSource();
  /// Expands a directive's tokens. The operands of `defined` stay as they are.
  Tokens expandLine(TokenSpan line, const Token& directive);

 private:
  struct Pending {
    Token token;
    uint32_t hidden = 0;  // in hiddenSets_: the macros that it came out of, which it cannot call
    uint32_t moment = 0;
    bool opensNoCall = false;  // as in C, a parenthesis after a directive does not
  };
  using Run = std::vector<Pending>;
  struct HiddenSet {
    const MacroTable::Entry* name = nullptr;
    uint32_t rest = 0;
    uint32_t size = 0;
  };
  struct Stream {
    std::deque<Pending> pending;
    bool readsSource = false;
  };
  struct Call {
    const Pending& name;
    const MacroTable::Entry& entry;
    const Macro& macro;
    Condition when = always;
  };
  /// Where a call's arguments lie in the stream, or else the condition that must be settled to tell.
  struct ArgumentList {
    enum class Outcome { NoCall, Unclosed, Unsettled, Found } outcome = Outcome::NoCall;
    Condition unsettled = never;
    std::vector<size_t> separators;  // the opening parenthesis, the commas and the closing one
  };

  bool next(Stream& stream, Pending& out);
  bool expandName(Stream& stream, Pending& name);
  void resolveKeyword(Token& token, const MacroTable::Entry& entry, Condition on) const;
  void resolveBuiltin(Token& token);
  bool isHidden(uint32_t set, const MacroTable::Entry* name) const;
  Condition expandCall(Stream& stream, const Call& call, Run& out);
  ArgumentList findArguments(Stream& stream, Condition when);
  std::vector<Run> takeArguments(Stream& stream, const ArgumentList& list, Condition when, bool consume);
  Run setArgumentAside(Stream& stream, Condition when, std::span<const MacroTable::Definition> definitions);
  Run withArgument(const Run& replacement, const Run& argument);
  void fitArguments(const Call& call, std::vector<Run> arguments, uint32_t hidden, bool mayRegroup, Run& out);
  void substitute(const Call& call, const std::vector<Run>& arguments, uint32_t hidden, Run& out);
  Condition trySubstitute(const Call& call, const std::vector<Run>& arguments, uint32_t hidden, Run& out);
  Run narrowed(const Run& run, Condition when);
  Run expandAll(const Run& run);
  Pending stringify(const Run& run, Pending model);
  bool paste(Run& result, std::span<const Pending> right);
  void noteUnportable(const Token& name);
  void spend(size_t tokens, const Token& at);

  MacroHost& host_;
  const MacroTable& table_;
  const PreprocessorInput& input_;
  Conditions& conditions_;
  Expansion& result_;
  std::vector<HiddenSet> hiddenSets_ = std::vector<HiddenSet>(1);  // parallel to Expansion::calls
  size_t spent_ = 0;
  std::set<Condition> argumentForms_;  // under which the current call has had to copy arguments
  uint64_t lastStep_ = 0;              // of the diagram, that the current call may take
  int nesting_ = 0;
  bool inDirective_ = false;
};

}  // namespace shadetrim
