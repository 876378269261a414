#pragma once

#include <unordered_map>
#include <unordered_set>

#include "compiler/hlsl/parse/cursor.h"
#include "compiler/hlsl/parse/syntax.h"

namespace shadetrim::hlsl {

/// A recursive-descent parser. A rule sees one sequence of tokens; where the variants part, the smallest
/// enclosing unit is parsed again for each half. Lists go on with the variants that stand earliest, so that
/// the others wait for them and what follows is parsed once.
class Parser {
 public:
  Parser(Expansion& expansion, Conditions& conditions);

  std::vector<Syntax> translationUnit();

 private:
  using Rule = Syntax (Parser::*)();
  struct SyntaxError {
    Problem problem;
  };
  /// Counts one level of nesting for as long as it lives.
  class Depth {
   public:
    explicit Depth(Parser& parser);
    ~Depth() { --parser_.depth_; }
    Depth(const Depth&) = delete;
    Depth& operator=(const Depth&) = delete;

   private:
    Parser& parser_;
  };
  struct IfChain;

  // parser.cpp
  bool isNext(std::string_view text) {
    if (const Token* next = cursor_.settledToken()) return next->is(text);
    return isNextInAll(text);
  }
  bool isNextInAll(std::string_view text);
  bool isNameNext() {
    return cursor_.nextIs([](const Token& token) { return token.isName(); });
  }
  template <class Test>
  bool isSecond(const Test& test) {
    const Cursor::Position saved = cursor_.position;
    cursor_.advance();
    const bool passes = cursor_.nextIs(test);
    cursor_.position = saved;
    return passes;
  }
  bool isSecond(const char* text) {
    return isSecond([text](const Token& token) { return token.is(text); });
  }
  bool accept(std::string_view text);
  void expect(std::string_view text);
  uint32_t expectName(std::string_view what);
  [[noreturn]] void refuse(std::string_view expected);
  Syntax start(SyntaxKind kind);
  Syntax finish(Syntax& node) const;
  Syntax around(SyntaxKind kind, Syntax first);
  Syntax oneOf(std::vector<Syntax> outcomes) const;
  void checkBudget(uint32_t at) const;
  Syntax unit(Rule rule);
  void addOutcomes(Rule rule, bool recovers, std::vector<Syntax>& outcomes);
  Syntax skipAfterError();
  void skipBrackets(std::string_view opener, std::string_view closer);
  void addUntilBrace(Rule rule, std::vector<Syntax>& nodes, bool endsWithFile = false);
  void addSeparated(Rule rule, std::string_view closer, std::vector<Syntax>& nodes);
  void addElement(Syntax element, size_t firstElement, std::vector<Syntax>& nodes);
  bool isSharedElement(Lane first, const Lanes& others, std::string_view closer);

  // parse_declarations.cpp
  Syntax declaration();
  Syntax templateDeclaration();
  Syntax templateParameter();
  Syntax usingDeclaration();
  Syntax group(SyntaxKind kind, Syntax node);
  Syntax structure();
  Syntax enumeration();
  Syntax function(Syntax result, Syntax name);
  Syntax parameter();
  Syntax declarator();
  Syntax declaratorAfterName(Syntax node);
  Syntax type();
  Syntax name();
  Syntax typeArgument();
  Syntax typeArguments();
  void addAttributes(Syntax& node);
  void addDimensions(Syntax& node);
  void addSemantics(Syntax& node);
  bool isQualifierNext();
  void declareTypeName(uint32_t token);
  bool isTypeName(const Token& token) const;
  bool skipTechnique();
  bool startsDeclaration();

  // parse_statements.cpp
  Syntax statement();
  Syntax innerStatement();
  Syntax block();
  Syntax loop(Syntax node);
  Syntax parenthesizedTest();
  Syntax ifHeader();
  Syntax ifChain(Syntax node, Lanes* bystanders);
  void admitBystanders(IfChain& chain);
  void addArm(IfChain& chain, Syntax& node);

  // parse_expressions.cpp
  Syntax expression();
  Syntax commaChain();
  Syntax value();
  Syntax assignment();
  Syntax operators();
  Syntax link();
  Syntax grouped(Syntax first, std::span<Syntax> links, Condition context);
  Syntax unary();
  Syntax primary();
  Syntax postfix(Syntax operand);
  bool startsCast();
  bool isBinaryOperator(const Token& token) const;

  Expansion& expansion_;
  Conditions& conditions_;
  Cursor cursor_;
  std::unordered_map<std::string_view, Condition> typeNames_;
  std::unordered_set<std::string_view> templateNames_;
  Lanes* bystanders_ = nullptr;  // the other variants of the list in which the next statement stands
  uint64_t lastStep_ = 0;  // of the diagram, that the current declaration or outermost statement may take
  int depth_ = 0;
  bool inTypeArguments_ = false;  // where `>` is no operator
};

}  // namespace shadetrim::hlsl
