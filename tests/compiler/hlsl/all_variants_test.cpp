// Reading all variants at once gives each what it would get alone.
#include <random>

#include "base/error.h"
#include "base/text.h"
#include "tests/compiler/hlsl/conditional_shader.h"
#include "tests/compiler/hlsl/parsed_source.h"
#include "tests/support/process.h"
#include "tests/support/results.h"

namespace shadetrim::test {
namespace {

/// Returns how many variants are valid.
size_t expectEachAsAlone(const std::string& text, ParseOptions options, const std::vector<Key>& keys = {}) {
  const auto all = parseSource(text, options);
  size_t valid = 0;
  for (const Key& key : keys.empty() ? allKeys(options.keywords.size()) : keys) {
    options.only = key;
    const auto alone = parseSource(text, options);
    EXPECT_EQ(all->errors(key).empty(), alone->errors(key).empty()) << all->errors(key) << alone->errors(key);
    if (!alone->errors(key).empty()) continue;
    ++valid;
    EXPECT_EQ(join(all->variant(key).tokens(), " "), join(alone->variant(key).tokens(), " "));
    EXPECT_EQ(join(all->variant(key).declarations(all->declarations), "\n"),
              join(alone->variant(key).declarations(alone->declarations), "\n"));
    if (testing::Test::HasFailure()) throw std::runtime_error("the source was:\n" + text);
  }
  if (testing::Test::HasFailure()) throw std::runtime_error("the source was:\n" + text);
  return valid;
}

std::vector<std::string> tokensFromCpp(const std::string& path, const std::vector<std::string>& keywords,
                                       const Key& key) {
  std::vector<std::string> command = {"cpp", "-P", "-undef", "-nostdinc", path};
  for (size_t i = 0; i < keywords.size(); ++i) {
    if (key.has(i)) command.push_back("-D" + keywords[i]);
  }
  const Finished cpp = runProgram(command);
  EXPECT_EQ(cpp.status, 0) << cpp.err;
  std::vector<std::string> spellings;
  bool inPragma = false;
  for (const Token& token : must(tokenize(cpp.out, path))) {
    inPragma = inPragma || token.kind == TokenKind::Directive;
    if (!inPragma && token.kind != TokenKind::End) spellings.emplace_back(token.text);
    inPragma = inPragma && token.kind != TokenKind::EndOfDirective;
  }
  return spellings;
}

TEST(AllVariants, HaveTheTokensThatCppGives) {
  for (uint32_t seed = 0; seed < 4; ++seed) {
    const ConditionalShader shader = makeConditionalShader(seed, 30);
    const TemporaryFolder folder;
    for (const auto& [name, text] : shader.includes) folder.write(name, text);
    const std::string path = folder.write("a.hlsl", shader.text);
    const auto standard =
        parseSource(shader.text, {shader.keywords, {}, MacroDialect::Standard, false, shader.includes});
    const auto fxc =
        parseSource(shader.text, {shader.keywords, {}, MacroDialect::Fxc, false, shader.includes});
    for (const Key& key : allKeys(shader.keywords.size())) {
      const std::vector<std::string> expected = tokensFromCpp(path, shader.keywords, key);
      ASSERT_TRUE(standard->variant(key).tokens() == expected) << "seed " << seed;
      ASSERT_TRUE(fxc->variant(key).tokens() == expected) << "seed " << seed;
    }
  }
}

TEST(AllVariants, HaveTheSyntaxThatEachHasAlone) {
  for (uint32_t seed = 0; seed < 20; ++seed) {
    const ConditionalShader shader = makeConditionalShader(seed, 8);
    EXPECT_EQ(expectEachAsAlone(shader.text, {.keywords = shader.keywords, .includes = shader.includes}), 8);
  }
}

/// Words of which random runs stand under random conditions, with no regard for what they mean.
std::string underRandomConditions(const std::vector<std::string>& words, uint32_t rarity,
                                  std::mt19937& random) {
  constexpr std::array conditions = {"A", "B", "C", "!A", "A && B", "B != C"};
  std::string text;
  std::vector<bool> hasElse;
  for (const std::string& word : words) {
    if (!hasElse.empty() && random() % 3 == 0) {
      const bool closes = hasElse.back() || random() % 2 == 0;
      text += closes ? "\n#endif\n" : "\n#else\n";
      hasElse.back() = true;
      if (closes) hasElse.pop_back();
    }
    if (random() % rarity == 0) {
      text += fmt::format("\n#if {}\n", conditions[random() % conditions.size()]);
      hasElse.push_back(false);
    }
    text += word + ' ';
  }
  return text + repeated(hasElse.size(), "\n#endif\n");
}

std::vector<std::string> randomWords(const std::vector<std::string>& choices, size_t count,
                                     std::mt19937& random) {
  std::vector<std::string> words(count);
  for (std::string& word : words) word = choices[random() % choices.size()];
  return words;
}

TEST(AllVariants, OfRandomlyCutCodeParseOrFailAsEachDoesAlone) {
  struct Shape {
    std::string before;
    std::string words;  // between `|`
    std::string after;
  };
  const Shape shapes[] = {
      {"void f() {", "if (a)|if (b)|else|if (c) x; else|y;|z;|{ w; }|[flatten] if (d)|for (;;)|int i;|{|}",
       "e; }"},
      {"int v = a", "+ b|* c|- d|<< e|&& f|? g : h|= i|.x|(j)|[k]|+ (l|)|++", ";"},
      {"int v =", "a +|b *|-|(int)|c ? d :|e =|f(|g) -|h <", "z;"},
      {"void f() { switch (s) {", "if (a) {|if (b) {|{|} else {|}|}|y;|int i;|case 1:|else", "e; } }"},
      {"int v =", "a +|b +|c * d +|e -|f *|g + h +|i << j +|(k) +|l", "z * y;"},
      {"int v =", "a ? b :|c ? d :|e + f ? g :|(h) ?|i :|j =", "z;"},
      {"int v = f(a", ", b|, c|+ d|,|e|(g|)|, { h, }", ");"},
      {"int v[] = {", "a,|b,|c +|d|,|{ e },|f(|g),", "};"},
      {"void f(int a", ", int b|, out|, in float|int c|d|: S|= 1|[2]", ") {}"},
      {"", "static|const|int|T|a|, b|= 1|: S|;|int c;|struct T {|};|typedef int T;|cbuffer C {|f()|{}", ";"}};
  std::mt19937 random(1);
  for (const Shape& shape : shapes) {
    size_t valid = 0;
    for (uint32_t round = 0; round < 120; ++round) {
      const std::vector<std::string> words =
          randomWords(splitWords(shape.words, "|"), 2 + random() % 7, random);
      valid += expectEachAsAlone(shape.before + ' ' + underRandomConditions(words, 2, random) + shape.after,
                                 {.keywords = {"A", "B", "C"}});
    }
    EXPECT_GT(valid, 100) << shape.words;
  }
}

TEST(AllVariants, OfRandomlyNestedBracketsParseOrFailAsEachDoesAlone) {
  struct Brackets {
    const char* opener;
    const char* closer;
  };
  const std::vector<Brackets> ofValues = {{"f(", ")"}, {"g(a, ", ", b)"}, {"(", " + 1)"}, {"-t[", "]"},
                                          {"a *", ""}, {"(int)(", ").x"}, {"o.", ""},     {"c ? d :", ""},
                                          {"h", "()"}, {"(", ")"}};
  const std::vector<Brackets> ofStatements = {{"if (a) {", "}"},
                                              {"{", "}"},
                                              {"if (b) { c;", "} else { d; }"},
                                              {"if (e)", ""},
                                              {"if (f) g; else {", "}"},
                                              {"for (;;) {", "}"},
                                              {"int i;", "j;"}};
  std::mt19937 random(1);
  size_t valid = 0;
  for (uint32_t round = 0; round < 300; ++round) {
    const std::vector<Brackets>& choices = round % 2 == 0 ? ofValues : ofStatements;
    std::string before;
    std::string after;
    for (int level = 0; level < 4; ++level) {
      const std::string test = randomWords({"A", "B", "C", "!A", "B != C", "1"}, 1, random)[0];
      const Brackets on = choices[random() % choices.size()];
      const Brackets off = random() % 3 == 0 ? choices[random() % choices.size()] : Brackets{"", ""};
      before += fmt::format("\n#if {}\n{}\n#else\n{}\n#endif\n", test, on.opener, off.opener);
      after.insert(0, fmt::format("\n#if {}\n{}\n#else\n{}\n#endif\n", test, on.closer, off.closer));
    }
    const std::string text = round % 2 == 0 ? fmt::format("int v = {} x + y {} * z;", before, after)
                                            : fmt::format("void f() {{ {} x; y; {} z; }}", before, after);
    valid += expectEachAsAlone(text, {.keywords = {"A", "B", "C"}});
  }
  EXPECT_GT(valid, 1500);
}

TEST(AllVariants, OfRandomMacrosExpandOrFailAsEachDoesAlone) {
  const std::vector<std::string> definitions = splitWords(
      "#define F(a) [a]|#define F(a, b) a G b|#define F G|#define G(a) F(a) a|#define G(a, ...) "
      "a##__VA_ARGS__|"
      "#define G() #|#define G(a) #a M|#define M F(|#define M 1, 2|#define M|#define M A|#define N M "
      ")|#define N N G|"
      "#define F(a) a a|#define F(a) N|#define G(a) (a) F|#define F(a, b) a##b##B|#undef F|#undef M|#undef A",
      "|");
  const std::vector<std::string> uses =
      splitWords("F( F( G( F G M N ( ) ) ) , x A B () F(x) G(M) F(G(F(N)))");
  std::mt19937 random(1);
  size_t valid = 0;
  for (uint32_t round = 0; round < 600; ++round) {
    std::vector<std::string> lines = randomWords(definitions, 7, random);
    for (std::string& line : lines) line = '\n' + line + '\n';
    std::string text = underRandomConditions(lines, 2, random);
    text += underRandomConditions(randomWords(uses, 8, random), 4, random);
    const MacroDialect dialect = round % 2 == 0 ? MacroDialect::Fxc : MacroDialect::Standard;
    valid += expectEachAsAlone(text, {.keywords = {"A", "B", "C"}, .dialect = dialect, .parses = false});
  }
  EXPECT_GT(valid, 1500);
}

TEST(AllVariants, ShareAStatementWithTwelveConditions) {
  const auto twelve = [](const char* text) {
    return repeated(12, fmt::format("\n#if K@\n{}\n#endif\n", text));
  };
  const std::string statements[] = {
      "x = a" + twelve("+ b@") + ";",
      "x =" + twelve("b@ *") + "a;",
      "x = a" + repeated(12, "\n#if K@\n+ b@\n#else\n- c@ * 2\n#endif\n") + ";",
      "x = a" + repeated(12, " + \n#if K@\nb@\n#else\nc@\n#endif\n") + ";",
      "x = f(a" + twelve(", b@") + ");",
      "x = f(" + twelve("b@,") + "a);",
      "float x[] = {" + twelve("b@,") + "};",
      "if (a" + twelve("&& b@ > 0") + ") x = 1;",
      twelve("if (b@)") + "x = 1;",
      "if (a) x = 1;" + twelve("else if (b@) x = @;") + "else x = 2;",
      twelve("if (b@) x = @; else") + "x = 2;",
      "switch (a) {" + twelve("case @:") + "x = 1; }",
      repeated(12, "\n#if K@\n#define V@ 1\n#else\n#define V@ b\n#endif\n") + "x = a" +
          repeated(12, " + V@") + ";",
      repeated(12, "\n#if K@\n#define M@(a) (a * 2)\n#else\n#define M@(a) 0\n#endif\n") + "x = a" +
          repeated(12, " + M@(b)") + ";",
      "\n#define SQUARE(a) ((a) * (a))\nx = SQUARE(a" + twelve("+ b@") + ");"};
  std::mt19937 random(1);
  for (const std::string& statement : statements) {
    const std::string text = "void f(int a" + twelve(", int b@") + ") {\n" + statement + "\n}";
    const ParseOptions options{.keywords = numberedKeywords(12)};
    const auto all = parseSource(text, options);
    EXPECT_LT(all->expansion.tokens.size(), 300) << statement;
    EXPECT_LT(countNodes(all->declarations), 300) << statement;
    std::vector<Key> keys;
    std::ranges::sample(allKeys(12), std::back_inserter(keys), 10, random);
    EXPECT_EQ(expectEachAsAlone(text, options, keys), keys.size()) << statement;
  }
}

TEST(AllVariants, OfARandomSampleHaveTheConditionsThatItsKeysMeet) {
  constexpr uint32_t keywordCount = 24;
  std::mt19937 random(1);
  std::vector<Key> keys(100);
  for (Key& key : keys) key.words[0] = random() % (1U << keywordCount);
  const KeptSet sample = KeptSet::fromKeys(keywordCount, keys);
  ASSERT_TRUE(KeyTable::suits(sample));
  Conditions conditions(sample);
  size_t possible = 0;
  for (int round = 0; round < 400; ++round) {
    Condition condition = round % 2 == 0 ? always : conditions.stage(Stage::Vertex);
    for (int i = 0; i < 7; ++i) {
      const Condition keyword = conditions.keyword(random() % keywordCount);
      condition =
          random() % 2 == 0 ? conditions.both(condition, keyword) : conditions.without(condition, keyword);
    }
    const auto meets = [&](const Key& key) { return conditions.holds(condition, key, Stage::Vertex); };
    ASSERT_EQ(conditions.isPossible(condition), std::ranges::any_of(keys, meets));
    possible += conditions.isPossible(condition) ? 1 : 0;
  }
  EXPECT_THAT(possible, testing::AllOf(testing::Gt(100), testing::Lt(300)));
}

}  // namespace
}  // namespace shadetrim::test
