#include <algorithm>
#include <map>
#include <random>

#include "base/text.h"
#include "tests/compiler/check/checked_text.h"
#include "tests/support/compiled.h"

namespace shadetrim::test {
namespace {

std::string adviceOn(const std::string& text, const VariantChoice& choice = {},
                     const std::string& name = "test.hlsl") {
  std::vector<std::string> lines;
  for (const KeywordAdvice& advice : checkText(text, choice, name).advice)
    lines.push_back(std::to_string(advice.where.line) + ": " + describeAdvice(advice));
  return join(lines, "\n");
}

std::string followAdvice(const std::string& text, const KeywordAdvice& advice) {
  if (!advice.replacement) return advice.addition + "\n" + text;
  size_t start = 0;
  for (int line = 1; line < advice.where.line; ++line) start = text.find('\n', start) + 1;
  return text.substr(0, start) + *advice.replacement + text.substr(text.find('\n', start));
}

/// The variant that stands for one of the original shader.
std::string variantAfter(std::vector<std::string> keywords, const KeywordAdvice& advice) {
  if (advice.kind == KeywordAdvice::Kind::OneStage) return join(keywords, " ");
  for (const std::string& removed : advice.keywords) std::ranges::replace(keywords, removed, advice.sameAs);
  if (advice.replacement == "") std::erase(keywords, advice.sameAs);
  return join(keywords, " ");
}

std::string randomShader(std::mt19937& random) {
  const auto pick = [&](const std::vector<std::string>& choices) {
    return choices[random() % choices.size()];
  };
  const auto body = [&] {
    std::string code;
    for (auto left = random() % 3; left > 0; --left) {
      const std::string test =
          pick({"A", "B", "C", "B || C", "X", "X || Y", "Y || Z", "!Z", "A && B", "X || C"});
      const std::string statement = pick({"c = sin(c);", "c *= 3;", "{ float unused = c.x; }", "c += Tint;"});
      code += random() % 4 == 0 ? "if (" + test + ") " + statement + "\n" : under(test, statement);
    }
    return code;
  };
  const std::string top =
      "#pragma shader_feature A\n#pragma multi_compile _ B C\n#pragma shader_feature_local X Y Z\n"
      "cbuffer Values {\n" +
      under(pick({"0", "A", "X || Y"}), "float4 Before;") + "float4 Tint; };";
  const std::string vertex = body();
  return shaderWithBodies(top, vertex, body());
}

}  // namespace

TEST(KeywordAdvice, RemovesAKeywordThatChangesNoCode) {
  const std::string both = under("B", "c = -c;");
  EXPECT_EQ(
      adviceOn(shaderWithBodies("#pragma multi_compile _ A B", both, both + under("A", "float dead = 1;"))),
      "1: A changes no code in pass 'Main'; write `#pragma multi_compile _ B` to save 1 variant");
  EXPECT_EQ(adviceOn(shaderWithBodies("#pragma multi_compile_fog", "", "")),
            "1: FOG_LINEAR, FOG_EXP and FOG_EXP2 change no code in pass 'Main'; remove this line to save 3 "
            "variants");
}

TEST(KeywordAdvice, GivesASetToTheStageThatReadsIt) {
  EXPECT_EQ(adviceOn(shaderWithBodies("#pragma shader_feature_local A B", "", under("A", "c = -c;"))),
            "1: only the fragment stage reads A and B in pass 'Main'; write `#pragma "
            "shader_feature_local_fragment A B` to save 1 variant of the vertex stage");
}

TEST(KeywordAdvice, MergesEntriesThatGiveTheSameCode) {
  const std::string code = under("A || B", "c = -c;");
  EXPECT_EQ(
      adviceOn(shaderWithBodies("#pragma multi_compile _ A B", code, code)),
      "1: B gives the same code as A in pass 'Main'; use A instead, and write `#pragma multi_compile _ A` "
      "to save 1 variant");
}

TEST(KeywordAdvice, IsWithheldWhereItWouldBreakOrChangeAVariant) {
  const std::string two = "#pragma multi_compile_fragment _ A\n#pragma multi_compile_fragment _ B";
  // A matters in a variant that is not kept, in one that is broken, and to whether one is.
  EXPECT_EQ(adviceOn(shaderWithBodies(two, "", under("A && B", "c = -c;")), {.variants = {"", "A"}}), "");
  EXPECT_EQ(adviceOn(shaderWithBodies(two, "", under("B", "c = lost;\n" + under("A", "c = -c;")))), "");
  EXPECT_EQ(adviceOn(shaderWithBodies(two, "", under("B", "c = -c;") + under("A", "#error no"))), "");
  // The vertex stage would see neither keyword.
  EXPECT_EQ(
      adviceOn(shaderWithBodies("#pragma multi_compile A B\n#if A\n#define N 2\n#elif B\n#define N 3\n#endif",
                                "", "c *= N;")),
      "");
  EXPECT_EQ(adviceOn(shaderWithBodies("#pragma multi_compile_instancing", "", "")), "");
}

TEST(KeywordAdvice, IsWithheldWhereAFunctionBreaksInVariantsThatNeverCallIt) {
  // With `_fragment`, the vertex stage would have the function without its constant.
  const std::string top = "#pragma multi_compile _ A\n" + under("A", "static const float gain = 2;") +
                          "float4 scaled(float4 c) { return c * gain; }";
  const std::string text = shaderWithBodies(top, "", under("A", "c = scaled(c);"));
  EXPECT_EQ(adviceOn(text), "");
  const ShaderCheck check = checkText(text);
  EXPECT_TRUE(check.errors.empty());
  EXPECT_THAT(Failure{check.diagnostics}.message(),
              testing::AllOf(HasSubstr("never called"), HasSubstr("when !A")));
}

TEST(KeywordAdvice, IsWithheldForAKeywordThatAMissingIncludeMayRead) {
  const std::string top =
      "#pragma multi_compile_fragment _ MASK\n#pragma multi_compile_fragment _ MASK_EDITOR\n";
  EXPECT_EQ(adviceOn(shaderWithBodies(top + under("MASK", "#include \"missing.hlsl\""), "", "")), "");
}

TEST(KeywordAdvice, LeavesAPragmaThatAnotherPassNeeds) {
  const std::string code = under("A", "c = -c;");
  const auto pass = [](const std::string& name, const std::string& body) {
    return "Pass { Name \"" + name + "\"\nHLSLPROGRAM\n" + shaderWithBodies("", body, body) + "ENDHLSL\n}\n";
  };
  const std::string text = "Shader \"Two\" { SubShader {\nHLSLINCLUDE\n#pragma multi_compile _ A\nENDHLSL\n" +
                           pass("Color", code) + pass("Depth", "") + "} }\n";
  const std::string expected =
      "3: A changes no code in pass 'Depth'; add `#pragma skip_variants A` there to save 1 variant";
  EXPECT_EQ(adviceOn(text, {}, "two.shader"), expected);
  EXPECT_EQ(adviceOn(text, {.passes = {"Depth"}}, "two.shader"), expected);
}

TEST(KeywordAdvice, ChangesNoProgramAndSavesWhatItSays) {
  std::mt19937 random(14);
  std::map<KeywordAdvice::Kind, int> followed;
  for (int round = 0; round < 4; ++round) {
    const std::string text = randomShader(random);
    const Compiled before = must(compileText(text));
    // Compiled alone, a program does not depend on which other variants there are.
    std::vector<Variant> programs;
    for (const Key& key : before.keys())
      programs.push_back(must(compileText(text, {.variants = {join(before.names(key), " ")}})).load(key));
    for (const KeywordAdvice& advice : checkText(text).advice) {
      SCOPED_TRACE(describeAdvice(advice) + "\n" + text);
      ++followed[advice.kind];
      const std::string changed = followAdvice(text, advice);
      const size_t saved = programs.size() - must(compileText(changed)).keys().size();
      EXPECT_EQ(std::to_string(saved),
                advice.kind == KeywordAdvice::Kind::OneStage ? "0" : advice.saved.digits);
      size_t index = 0;
      for (const Key& key : before.keys()) {
        const std::string variant = variantAfter(before.names(key), advice);
        const Variant after = must(compileText(changed, {.variants = {variant}})).load(variant);
        EXPECT_TRUE(after.vertex == programs[index].vertex) << variant;
        EXPECT_TRUE(after.fragment == programs[index].fragment) << variant;
        ++index;
      }
    }
  }
  EXPECT_EQ(followed.size(), 3U);
}

}  // namespace shadetrim::test
