#include "compiler/variants/profile.h"
#include "base/error.h"
#include "tests/compiler/variants/small_shaders.h"

namespace shadetrim::test {
namespace {

std::string warningsWith(const Shader& shader, const std::string& body) {
  Diagnostics warnings;
  must(selectWith(shader, body, {}, &warnings));
  return Failure{warnings}.message();
}

TEST(Expression, OperatorsBindAsInC) {
  const auto holds = [](const char* text, const std::set<std::string>& on) {
    return must(parseKeywordExpression(text, {})).holds(on);
  };
  EXPECT_TRUE(holds("A or B and C", {"A"}));
  EXPECT_FALSE(holds("(A||B)&&C", {"A"}));
  EXPECT_FALSE(holds("!A && B", {}));
  EXPECT_FALSE(holds("A and B == C", {}));
  EXPECT_TRUE(holds("A -> B -> C", {}));
  EXPECT_TRUE(holds("A != B and true", {"B"}));
}

TEST(Expression, MistakesAreNamed) {
  EXPECT_THAT(errorOf(parseKeywordExpression("A and", {})), HasSubstr("ends where a keyword"));
  EXPECT_THAT(errorOf(parseKeywordExpression("(A", {})), HasSubstr("')'"));
  EXPECT_THAT(errorOf(parseKeywordExpression("A & B", {})), HasSubstr("has '&'"));
  EXPECT_THAT(errorOf(parseKeywordExpression(std::string(100000, '('), {})), HasSubstr("nests deeper"));
}

TEST(Profile, LimitsASetToSomeEntriesOrANumber) {
  const Shader shader = shaderOf({"_ A B", "_ C"});
  EXPECT_EQ(keptWith(shader, "<limit to='_ B'/>"), (Variants{"", "B", "C", "B C"}));
  EXPECT_EQ(keptWith(shader, "<limit to='A B'/><forbid keyword='C'/>"), (Variants{"A", "B"}));
  EXPECT_EQ(keptWith(shader, "<limit keywords='A C' min='1' max='1'/>"), (Variants{"A", "C", "B C"}));
}

TEST(Profile, TiersGiveAUnionOfProducts) {
  EXPECT_EQ(keptWith(shaderOf({"_ A", "_ B"}),
                     "<tier name='low'><forbid keywords='A B'/></tier>"
                     "<tier name='high'><fix keywords='A B' value='on'/></tier>"),
            (Variants{"", "A B"}));
}

TEST(Profile, ListedVariantsAreAllThatIsKept) {
  EXPECT_EQ(keptWith(shaderOf({"_ A", "_ B"}),
                     "<variant keywords=''/><variant keywords='B, A'/><variant pass='Other' keywords='A'/>"),
            (Variants{"", "A B"}));
}

TEST(Profile, RunTimeFormsAddNoVariants) {
  Shader shader = shaderOf({"_ A", "B C", "_ D"});
  shader.passes[0].keywordSets.push_back(setOf("_ E", KeywordKind::DynamicBranch));
  const PassSelection pass = must(selectWith(shader,
                                             "<keyword name='A' form='specialization_constant'/>"
                                             "<keyword name='B C' form='uniform_branch'/>"))
                                 .passes[0];
  EXPECT_EQ(variantsOf(pass), (Variants{"", "D"}));
  using enum KeywordForm;
  EXPECT_EQ(pass.keywords, (std::vector<Keyword>{{"A", SpecializationConstant},
                                                 {"B", UniformBranch},
                                                 {"C", UniformBranch},
                                                 {"D", Variant},
                                                 {"E", UniformBranch}}));
}

TEST(Profile, KeywordThatTheGameSetsIsNotPinnedByMaterials) {
  Shader shader = shaderOf({});
  shader.passes[0].keywordSets = {setOf("_ WET", KeywordKind::ShaderFeature),
                                  setOf("_ MAP", KeywordKind::ShaderFeature)};
  shader.materialKeywords = {{"MAP"}};
  EXPECT_EQ(keptWith(shader, ""), Variants{"MAP"});
  EXPECT_EQ(keptWith(shader, "<runtime keyword='WET'/>"), (Variants{"MAP", "MAP WET"}));
}

TEST(Profile, ExtendingDefaultFreesWhatItFixes) {
  Shader shader = shaderOf({"_ FOG_LINEAR FOG_EXP", "_ _LIGHT_LAYERS", "_ DEBUG_DISPLAY"});
  shader.fromGraph = true;
  for (KeywordSet& set : shader.passes[0].keywordSets) set.fromPipeline = true;
  EXPECT_EQ(keptWith(shader, "<profile extends='default'><fix keyword='FOG_EXP' value='on'/></profile>"),
            (Variants{"FOG_EXP", "FOG_EXP _LIGHT_LAYERS"}));
}

TEST(Profile, SetsTheCodeOptions) {
  const CodeOptions mobile = must(selectWith(shaderOf({}), "", {.profile = "mobile"})).options;
  EXPECT_FALSE(mobile.reversedZ);
  EXPECT_TRUE(mobile.glClipRange);
  const CodeOptions edited =
      must(selectWith(
               shaderOf({}),
               "<profile extends='mobile'><code max_visible_lights='8' half_arithmetic='true'/></profile>"))
          .options;
  ASSERT_EQ(edited.defines.size(), 2);
  EXPECT_EQ(edited.defines[0].name + edited.defines[0].value, "UNITY_REVERSED_Z0");
  EXPECT_EQ(edited.defines[1].name + edited.defines[1].value, "MAX_VISIBLE_LIGHTS8");
  EXPECT_TRUE(edited.halfArithmetic);
}

TEST(Safety, ConflictNamesOnlyTheRulesToBlame) {
  const std::string error = errorOf(selectWith(shaderOf({"_ A", "_ B", "_ C"}),
                                               "<forbid keyword='C'/>\n<fix keyword='A' value='on'/>\n"
                                               "<rule keyword='A' requires='B'/>\n<forbid keyword='B'/>\n"));
  EXPECT_EQ(error,
            "small.hlsl: error: pass Main is pruned to nothing: these 3 rules conflict\n"
            "p.xml:3: note: A is fixed on\np.xml:4: note: A requires B\np.xml:5: note: B is fixed off");
}

TEST(Safety, RuleAboutAnUndeclaredKeywordStripsNothingAndWarns) {
  const Shader shader = shaderOf({"_ ALPHA", "_ BETA"});
  for (const char* rule : {"<rule keyword='ALPHA' requires='BETTA'/>", "<fix keyword='BETTA' value='on'/>",
                           "<rule expression='ALPHA and BETTA'/>", "<limit to='BETTA'/>"}) {
    EXPECT_EQ(keptWith(shader, rule).size(), 4) << rule;
    EXPECT_THAT(warningsWith(shader, rule), HasSubstr("no pass declares BETTA; did you mean 'BETA'?"));
  }
}

TEST(Safety, OnlyRulesThatMatchNothingWarn) {
  const Shader shader = shaderOf({"_ A B", "_ C"});
  EXPECT_THAT(warningsWith(shader, "<rule keyword='A' excludes='B'/>"),
              HasSubstr("drops no declared variant"));
  EXPECT_THAT(warningsWith(shader, "<forbid keyword='A' pass='Mian'/>"), HasSubstr("no shader and pass"));
  EXPECT_EQ(
      warningsWith(shader,
                   "<profile extends='mobile'><rule keyword='A' excludes='C' shader='small'/></profile>"),
      "");
}

TEST(Safety, RulesAcrossDistantKeywordsAreCounted) {
  constexpr int pairs = 40;
  std::vector<std::string> sets;
  std::string rules;
  for (int i = 0; i < 2 * pairs; ++i) sets.push_back(fmt::format("_ K{}", i));
  for (int i = 0; i < pairs; ++i) rules += fmt::format("<rule keyword='K{}' requires='K{}'/>", i, i + pairs);
  const Selection selection = must(selectWith(shaderOf(sets), rules, {.maxVariants = UINT64_MAX}));
  EXPECT_EQ(selection.passes[0].kept.size(), 12157665459056928801U);  // 3^40
}

TEST(Safety, TangledRulesAreRefused) {
  constexpr int keywords = 200;
  std::vector<std::string> sets;
  std::string rules;
  for (int i = 0; i < keywords; ++i) sets.push_back(fmt::format("_ K{}", i));
  for (int i = 0; i < 2 * keywords; ++i) {
    rules += fmt::format("<rule expression='K{} or not K{} or K{}'/>", i % keywords, (i * 37 + 11) % 199,
                         (i * i * 13 + 5) % 197);
  }
  EXPECT_THAT(errorOf(selectWith(shaderOf(sets), rules)), HasSubstr("too tangled"));
}

TEST(ProfileFile, MistakesNameTheLineAndTheNearestWord) {
  const Shader shader = shaderOf({"_ A"});
  EXPECT_THAT(errorOf(selectWith(shader, "<forbit keyword='A'/>")),
              HasSubstr("p.xml:2: error: <profile> cannot hold <forbit>; did you mean 'forbid'?"));
  EXPECT_THAT(errorOf(selectWith(shader, "<rule keyword='A' require='A'/>")),
              HasSubstr("did you mean 'requires'?"));
  EXPECT_THAT(errorOf(selectWith(shader, "<fix keyword='A'/>")), HasSubstr("needs the attribute 'value'"));
  EXPECT_THAT(errorOf(selectWith(shader, "<profile extends='p.xml'/>")), HasSubstr("in a circle"));
  EXPECT_THAT(errorOf(selectWith(shader, "", {.profile = "mobil"})), HasSubstr("did you mean 'mobile'?"));
}

TEST(ProfileFile, OfFormatOneOpensWhole) {
  Shader shader = shaderOf(
      {"_ FIXED", "_ FORBIDDEN", "_ LOW HIGH", "_ A", "_ B", "_ C", "_ D", "_ CONSTANT", "_ BRANCH"});
  for (const char* entries : {"_ WET", "_ HELD"})
    shader.passes[0].keywordSets.push_back(setOf(entries, KeywordKind::ShaderFeature));
  shader.passes.push_back(passOf("Listed", {"_ X", "_ Y"}));
  Diagnostics warnings;
  const Selection selection =
      must(selectWith(shader, "", {.profile = sourcePath("tests/data/format1/profile.xml")}, &warnings));
  EXPECT_EQ(Failure{warnings}.message(), "");
  EXPECT_EQ(variantsOf(selection.passes.at(0)),
            (Variants{"A FIXED", "A C FIXED", "A FIXED LOW", "B FIXED", "B FIXED LOW", "A FIXED WET",
                      "A C FIXED WET", "B FIXED WET", "B D FIXED WET"}));
  EXPECT_EQ(variantsOf(selection.passes.at(1)), (Variants{"", "X Y"}));
  EXPECT_THAT(selection.passes[0].keywords,
              testing::IsSupersetOf({Keyword{"CONSTANT", KeywordForm::SpecializationConstant},
                                     Keyword{"BRANCH", KeywordForm::UniformBranch}}));
  const CodeOptions& code = selection.options;
  EXPECT_TRUE(!code.reversedZ && code.glClipRange && code.halfArithmetic);
  EXPECT_EQ(code.defines.back().name + '=' + code.defines.back().value, "MAX_VISIBLE_LIGHTS=16");
}

TEST(ProfileFile, EveryTruncationIsRefused) {
  const std::string text = "<profile><tier name='a'><rule keyword='A' requires='B or C'/></tier></profile>";
  for (size_t length = 0; length < text.size(); ++length) {
    Sources sources;
    sources.provide("p.xml", text.substr(0, length));
    EXPECT_FALSE(readProfile("p.xml", sources)) << length;
  }
}

}  // namespace
}  // namespace shadetrim::test
