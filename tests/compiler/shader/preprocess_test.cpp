#include "compiler/shader/preprocess.h"

#include "base/text.h"
#include "compiler/shader/read_shader.h"
#include "tests/support/results.h"

namespace shadetrim::test {
namespace {

using Names = std::set<std::string>;

Result<Preprocessed> preprocessText(const std::string& text,
                                    const std::map<std::string, bool>& keywords = {}) {
  Sources sources;
  return preprocess({.path = "a.hlsl"}, {.source = text}, {.keywords = keywords}, sources);
}

/// The code on one line.
std::string codeOf(const Preprocessed& result) {
  std::vector<std::string> lines = splitWords(result.text, "\n");
  std::erase_if(lines, [](const std::string& line) { return line.starts_with("#line"); });
  return join(lines, " ");
}

std::string expanded(const std::string& text, const std::map<std::string, bool>& keywords = {}) {
  return codeOf(must(preprocessText(text, keywords)));
}

Names testedBy(const std::string& text, bool a = false) {
  return must(preprocessText(text, {{"A", a}, {"B", false}})).testedKeywords;
}

TEST(Macros, AreRescannedButNeverWithinThemselves) {
  EXPECT_EQ(expanded("#define x x + y\n#define y x\nx"), "x + x");
  EXPECT_EQ(expanded("#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)"), "2*9*g");
  EXPECT_EQ(expanded("#define f(a) (a)\n#define g f\ng(g(1)) f"), "((1)) f");
  EXPECT_EQ(expanded("#define id(a) a\n#define z z[0]\nid(id(z))"), "z[0]");
}

TEST(Macros, PasteAndQuoteTheirArgumentsUnexpanded) {
  const std::string macros =
      "#define cat(a, b) a##b\n#define xcat(a, b) cat(a, b)\n#define str(a) #a\n#define N 4\n";
  EXPECT_EQ(expanded(macros + "cat(float, N) xcat(float, N) cat(, x) cat(x, ) cat(,)"), "floatN float4 x x");
  EXPECT_EQ(expanded(macros + "str(N  + \"q\") cat(v,.xy)"), "\"N + \\\"q\\\"\" v.xy");
}

TEST(Macros, TakeAnyNumberOfArgumentsWhenVariadic) {
  EXPECT_EQ(expanded("#define f(a, ...) g(a, ##__VA_ARGS__)\nf(1) f(1,2,(3,4))"), "g(1) g(1,2,(3,4))");
}

TEST(Macros, NeverJoinTheirNeighbours) {
  EXPECT_EQ(expanded("#define M -1\n#define E\n-M +E+"), "- -1 + +");
}

TEST(Macros, AllowConditionsAmongTheirArguments) {
  EXPECT_EQ(expanded("#define f(a, b) a+b\nf(1,\n#if 0\n2\n#else\n3\n#endif\n)"), "1+3");
}

TEST(Conditions, FollowTheArithmeticOfC) {
  for (const std::string condition :
       {"1 + 2 * 3 == 7", "-7 / 2 == -3", "-7 % 2 == -1", "-1 > 0u", "010 == 8", "0x1e+2 == 32",
        "0 ? 1 / 0 : 1", "!(0 && 1 / 0)", "(1 << 4 | 1) == 17", "!X"})
    EXPECT_EQ(expanded("#if " + condition + "\nyes\n#else\nno\n#endif"), "yes") << condition;
}

TEST(Keywords, AreTestedByEveryConditionThatReadsThem) {
  for (const bool on : {false, true}) {
    for (const std::string start :
         {"#if A", "#ifdef A", "#ifndef A", "#if defined(A)", "#define U A\n#if U",
          "#define D defined(A)\n#if D", "#define F(x) x\n#if F(A)", "#if 0\n#elif A"})
      EXPECT_EQ(testedBy(start + "\n#endif", on), Names{"A"}) << start;
    for (const std::string text : {"#define A 1", "#undef A", "#define P(x) x##1\n#define Q(x) P(x)\nQ(A)",
                                   "#define S(x) #x\n#define Q(x) S(x)\nQ(A)"})
      EXPECT_EQ(testedBy(text, on), Names{"A"}) << text;
  }
}

TEST(Keywords, AreNotTestedWhereTheirValueCannotMatter) {
  EXPECT_EQ(testedBy("#if A && B\n#endif"), Names{"A"});
  EXPECT_EQ(testedBy("#if A && B\n#endif", true), (Names{"A", "B"}));
  EXPECT_EQ(testedBy("#if 0\n#if A\n#endif\n#endif\n#if 1\n#elif B\n#endif\nif (A) {}"), Names{});
}

TEST(Keywords, StayInTheCodeOnlyWhenOff) {
  const Preprocessed result =
      must(preprocessText("#pragma library_keywords L M\nA B L", {{"A", true}, {"B", false}}));
  EXPECT_EQ(codeOf(result), "1 B L");
  EXPECT_EQ(result.keywordsInCode, (Names{"B", "L"}));
  EXPECT_EQ(expanded("#undef A\nA", {{"A", true}}), "false");
  EXPECT_EQ(expanded("#define L\n#pragma library_keywords L\nif (L)"), "if (1)");
}

TEST(Keywords, ThatAreDerivedAreDefinedExactlyWhenTrue) {
  const std::string text = "#pragma derived_keyword D (A || B)\n#ifdef D\nyes\n#endif\nD";
  EXPECT_EQ(expanded(text, {{"A", false}, {"B", false}}), "(A || B)");
  EXPECT_EQ(expanded(text, {{"A", false}, {"B", true}}), "yes (A || 1)");
  EXPECT_EQ(testedBy(text), (Names{"A", "B"}));
  EXPECT_EQ(expanded("#pragma derived_keyword A (A || B)\nA", {{"A", true}}), "(1 || B)");
}

TEST(Preprocess, ErrorsNameTheFileAndLine) {
  EXPECT_THAT(errorOf(preprocessText("\n#error no way")), HasSubstr("a.hlsl:2: error: #error no way"));
  EXPECT_THAT(errorOf(preprocessText("#line 40 \"b.hlsl\"\n\n#if 1")),
              HasSubstr("b.hlsl:41: error: this #if has"));
  EXPECT_THAT(errorOf(preprocessText("#define f(a) a\n\nf(1, 2)")),
              HasSubstr("a.hlsl:3: error: macro 'f' takes 1"));
  EXPECT_THAT(errorOf(preprocessText("#includ \"x\"")), HasSubstr("did you mean 'include'"));
  EXPECT_THAT(errorOf(preprocessText("#include \"gone.hlsl\"")), HasSubstr("a.hlsl:1: error: cannot find"));
}

TEST(Preprocess, RefusesRunawayExpansionAndNesting) {
  std::string bomb = "#define M0 a_rather_long_name_" + std::string(4000, 'x') + "\n";
  for (int i = 1; i < 40; ++i)
    bomb += replaceAll(replaceAll("#define M@ M$ M$\n", "@", std::to_string(i)), "$", std::to_string(i - 1));
  EXPECT_THAT(errorOf(preprocessText(bomb + "M39")), HasSubstr("macros expand to more than"));
  EXPECT_THAT(errorOf(preprocessText("#if " + std::string(5000, '(') + "\n#endif")),
              HasSubstr("nested more than"));
  std::string calls = "#define f(a) a\n";
  for (int i = 0; i < 300; ++i) calls += "f(";
  EXPECT_THAT(errorOf(preprocessText(calls + std::string(300, ')'))), HasSubstr("nested more than"));
}

TEST(Preprocess, SurvivesEveryTruncation) {
  const std::string text =
      "#define f(a, ...) #a a##1 \\\n __VA_ARGS__ /* c */\n#if defined(A) ? 1 : (2)\nf(x, \"s\")\n#endif\n";
  for (size_t length = 0; length < text.size(); ++length) {
    const auto result = preprocessText(text.substr(0, length));
    if (!result) {
      EXPECT_THAT(errorOf(result), HasSubstr("a.hlsl:"));
    }
  }
}

TEST(Includes, AreFoundBesideTheFileInFoldersInPackagesAndInTheProject) {
  const TemporaryFolder folder;
  folder.write("game/Assets/a/near.hlsl", "#pragma once\nnear");
  folder.write("game/Assets/b/asset.hlsl", "asset");
  folder.write("game/Library/PackageCache/com.x@1.2.0/p.hlsl", "package");
  folder.write("extra/far.hlsl", "far");
  folder.write("extra/com.unity.render-pipelines.core@14/Common.hlsl", "theirs");
  const std::string path = folder.write("game/Assets/a/s.hlsl", R"(#include "near.hlsl"
#include "../a/near.hlsl"
#include "Assets\b\asset.hlsl"
#include "Packages/com.x/p.hlsl"
#include <far.hlsl>
#include "Packages/com.unity.render-pipelines.core/Common.hlsl")");
  Sources sources;
  Diagnostics warnings;
  const Shader shader =
      must(readShaderFile(path, {.includeFolders = {folder.path("extra")}}, sources, warnings));
  EXPECT_EQ(codeOf(must(preprocess(shader, shader.passes[0], {}, sources))), "near asset package far theirs");
}

TEST(Includes, ThatFormACycleAreRefused) {
  const TemporaryFolder folder;
  Sources sources;
  Diagnostics warnings;
  EXPECT_THAT(errorOf(readShaderFile(folder.write("a.hlsl", "#include \"a.hlsl\""), {}, sources, warnings)),
              HasSubstr("include itself"));
}

}  // namespace
}  // namespace shadetrim::test
