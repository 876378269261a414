#pragma once

#include <deque>
#include <optional>
#include <set>
#include <unordered_map>

#include "compiler/shader/token.h"

namespace shadetrim {

/// How deep macro calls may stand in each other's arguments, and parentheses in a condition.
constexpr int maxNesting = 200;

struct Macro {
  TokenSpan body;
  std::vector<std::string_view> parameters;  // a variadic macro's last one takes the rest
  bool takesArguments = false;
  bool variadic = false;
  bool derived = false;  // from #pragma derived_keyword
  bool expanding = false;
  uint32_t piece = 0;  // its directive
};

/// What the expander reads from and reports to: the part of the preprocessor that knows files.
class MacroHost {
 public:
  virtual ~MacroHost() = default;
  /// The next token of code, after any directives. `inCall`: it is part of a macro's arguments.
  virtual Token readSource(bool inCall) = 0;
  virtual bool sourceOpensCall() const = 0;
  virtual std::string fileName(const Token& at) const = 0;
  virtual void noteUse(const Macro& macro, const Token& call) = 0;
  /// After the first error, readSource gives only End.
  virtual void reportError(const Token& at, const std::string& message) = 0;
};

/// C's macros, and keywords, which act as macros but record when their value comes to matter.
class Macros {
 public:
  explicit Macros(MacroHost& host) : host_(host) {}

  void declareKeyword(std::string_view name, bool on);
  void declareLibraryKeyword(std::string_view name) { names_[name].library = true; }
  /// Declared by the pass or by the library.
  std::set<std::string> keywords() const;
  void markTested(std::string_view name);
  const std::set<std::string>& testedKeywords() const { return tested_; }

  /// `line` is what follows `#define`. It must outlive this object.
  void define(TokenSpan line, uint32_t piece);
  void defineDerived(TokenSpan line, uint32_t piece);
  void undefine(std::string_view name);
  const Macro* find(std::string_view name) const;
  bool isKeywordOn(std::string_view name) const;

  /// The next token of the source, with macros expanded.
  Token next() { return nextFrom(source_); }
  /// Expands a directive's tokens. The operands of `defined` stay as they are.
  Tokens expandLine(TokenSpan line);

  /// Keeps the text of tokens that no file holds.
  std::deque<std::string> madeText;

 private:
  struct Name {
    Macro* macro = nullptr;
    bool declared = false;
    bool library = false;
    bool on = false;
    bool undefined = false;
  };
  struct Replacement {
    Tokens tokens;
    size_t position = 0;
    Macro* macro = nullptr;
  };
  struct Stream {
    std::vector<Replacement> stack;
    bool readsSource = false;
    bool afterDefined = false;
  };
  using Arguments = std::vector<Tokens>;

  Token nextFrom(Stream& stream);
  Token read(Stream& stream, bool inCall);
  bool opensCall(Stream& stream);
  Token plainName(Token token, const Name& name);
  Tokens expandAll(TokenSpan tokens);
  std::optional<Arguments> readArguments(Stream& stream, const Macro& macro, const Token& call);
  Tokens substitute(const Macro& macro, const Arguments& arguments, const Token& call);
  Token stringify(TokenSpan tokens);
  void paste(Tokens& result, TokenSpan right, const Token& call);
  bool spend(TokenSpan tokens, const Token& at);
  void stop(const Token& at, const std::string& message);

  MacroHost& host_;
  std::unordered_map<std::string_view, Name> names_;
  std::deque<Macro> definitions_;  // an #undef among a macro's arguments must not free it
  std::set<std::string> tested_;
  Stream source_{.readsSource = true};
  size_t spent_ = 0;
  int nesting_ = 0;
  bool inDirective_ = false;
  bool stopped_ = false;
};

}  // namespace shadetrim
