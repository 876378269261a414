// However `#if` cuts through the code, all of its outcomes are one template.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "runtime/pack/spirv_words.h"
#include "tests/support/compiled.h"
#include "tests/support/gpu.h"
#include "tests/support/results.h"

namespace shadetrim::test {
namespace {

/// In `text`, each `@` ends a line, and `one` is a uniform, so that the GPU has something left to compute.
Result<Compiled> compileShape(const std::string& text, const VariantChoice& choice = {}) {
  auto sources = std::make_shared<Sources>();
  sources->provide("low.hlsl", "float level() { return one; }\n#define STEP 1\n");
  sources->provide("high.hlsl", "float level() { return 5 * one; }\n#define STEP 2\n");
  sources->provide(
      "shape.hlsl",
      "#pragma multi_compile _ A\n#pragma multi_compile _ B\n#pragma fragment frag\nfloat one = 1;\n" +
          replaceAll(text, "@", "\n") + "\n");
  return compileFile("shape.hlsl", choice, std::move(sources));
}

/// A fragment stage that returns `r` after the statements.
std::string fragmentOf(const std::string& statements) {
  return "@float4 frag() : SV_Target { float r = one;@" + statements + "@return r; }";
}

/// Of the variants "", "A", "B" and "A B".
using Reds = std::array<float, 4>;

Reds redsOf(const Compiled& compiled) {
  const auto red = [&](const char* keywords) { return drawVariant(*compiled.pack, keywords).at()[0]; };
  return {red(""), red("A"), red("B"), red("A B")};
}

void expectOneTemplate(const std::string& text, const Reds& reds) {
  SCOPED_TRACE(text);
  const Result<Compiled> compiled = compileShape(text);
  ASSERT_TRUE(compiled) << errorOf(compiled);
  const size_t stages = text.find("#pragma vertex") == std::string::npos ? 1 : 2;
  EXPECT_EQ(compiled->pack->contents().modules.size(), stages);
  EXPECT_EQ(Failure{compiled->notes}.message(), "");
  EXPECT_EQ(redsOf(*compiled), reds);
}

TEST(ConditionalShapes, AroundAndThroughStatements) {
  expectOneTemplate(fragmentOf("#if A@r += 1;@#elif B@r += 2;@#else@r += 3;@#endif"), {4, 2, 3, 2});
  expectOneTemplate(fragmentOf("#if A@if (one > 2)@#endif@r = 5;"), {5, 1, 5, 1});
  expectOneTemplate(fragmentOf("if (one > 0) r = 2;@#if B@else@#endif@r += 5;"), {7, 7, 2, 2});
  expectOneTemplate(fragmentOf("#if A@if (one > 2) {@#endif@r = 5;@#if A@} else r = 3;@#endif"),
                    {5, 3, 5, 3});
  expectOneTemplate(fragmentOf("switch (int(one)) {@#if A@case 1:@#endif@case 2: r = 2; break;@"
                               "#if B && !A@case 1: r = 3; break;@#endif@default: r = 4; }"),
                    {4, 2, 3, 2});
  expectOneTemplate(
      fragmentOf("#if A@for (int i = 0; i < 3 * one; ++i)@#elif B@while (r < 10)@#endif@{ r *= 2; }"),
      {2, 8, 16, 8});
  expectOneTemplate(fragmentOf("#if A@return 7;@#endif@r += 1;@#if B@if (r > 1) return 8;@#endif@r += 1;"),
                    {3, 7, 8, 7});
}

TEST(ConditionalShapes, ThroughExpressions) {
  expectOneTemplate(fragmentOf("r = r@#if A@+ 2@#endif@#if B@* 5@#endif@;"), {1, 3, 5, 11});
  expectOneTemplate("float f(float x) { return x; } float f(float x, float y) { return x + y; }" +
                        fragmentOf("r = f(@#if A@10@#else@r@#endif@#if B@, 2@#endif@);"),
                    {1, 10, 3, 12});
  expectOneTemplate(fragmentOf("float t[] = {@#if A@2,@#endif@#if B@3,@#endif@4, 5 }; r = t[int(one)];"),
                    {5, 4, 4, 3});
}

TEST(ConditionalShapes, InsideEachOther) {
  const std::string functions =
      "static float n = 1; float next(float x) { return x + ++n; } float mix(float x, float y) { return 10 * "
      "x + y; }";
  const auto calls = [](const std::string& outer, const std::string& core) {
    return "@#if A@" + outer + "@#endif@#if B@next(@#endif@" + core + "@#if B@)@#endif@#if A@)@#endif@";
  };
  expectOneTemplate(functions + fragmentOf("r = " + calls("mix(r, ", "r") + ";"), {1, 11, 3, 13});
  // The first argument is evaluated before the call in the second changes it.
  expectOneTemplate(functions + fragmentOf("r = " + calls("mix(n, ", "r") + ";"), {1, 11, 3, 13});
  expectOneTemplate(functions + fragmentOf("r = " + calls("mix(next(0), ", "n") + ";"), {1, 22, 3, 25});
  const std::string parentheses = "@#if A@(@#endif@#if B@(@#endif@r@#if B@)@#endif@#if A@)@#endif@";
  expectOneTemplate(fragmentOf("r += 1;" + parentheses + "*= 2;"), {4, 4, 4, 4});
  expectOneTemplate(fragmentOf("r = (@#if A@r > 0 ? 3.0 :@#endif@#if B@r > 0 ? 5 :@#endif@7) / 2;"),
                    {3, 1.5, 2, 1.5});
  expectOneTemplate(fragmentOf("r = (7@#if A@+ 2@#endif@#if B@+ (r - 1)@#endif@) / 2;"), {3, 4, 3.5, 4.5});
  expectOneTemplate(
      fragmentOf("float v = 2; {@#if A@if (one > 0) {@#endif@float v = 5;@#if B@if (one > 1) {@#endif@"
                 "r += v;@#if B@}@#endif@#if A@}@#endif@r *= v; }"),
      {30, 12, 5, 2});
}

TEST(ConditionalShapes, ReadAUniformBeforeAnInnerCallWritesIt) {
  const Compiled compiled = must(compileShape(
      "float next(float x) { return x + ++one; }" +
      fragmentOf("r = @#if A@mad(one, 10, @#endif@#if B@next(@#endif@r@#if B@)@#endif@#if A@)@#endif@;")));
  EXPECT_EQ(redsOf(compiled), (Reds{1, 11, 3, 13}));
}

TEST(ConditionalShapes, LackAReturnOnlyWhereTheIfIs) {
  EXPECT_THAT(errorOf(compileShape(
                  "float4 frag() : SV_Target {@#if A@if (one > 0) {@#endif@return 1;@#if A@}@#endif@}")),
              HasSubstr("when A: in 2 of the 4 variants"));
}

TEST(ConditionalShapes, InMacros) {
  expectOneTemplate("#if A@#define F(x) x * 3@#else@#define F(x) x + 1@#endif" + fragmentOf("r = F(r);"),
                    {2, 3, 2, 3});
  expectOneTemplate("static const float K = 2;@#if B@#define K 6@#endif" + fragmentOf("r *= K;"),
                    {2, 2, 6, 6});
  expectOneTemplate(
      "#if A@#define BEGIN for (int i = 0; i < 2; ++i) { if (i < one) continue;@#define END r += i; }@"
      "#else@#define BEGIN {@#define END }@#endif" +
          fragmentOf("BEGIN r *= 3; END"),
      {3, 4, 3, 4});
  expectOneTemplate("#if A@#define ARGS 2, 3@#else@#define ARGS float2(4, 5)@#endif" +
                        fragmentOf("r = dot(float3(ARGS, r), 1);"),
                    {10, 6, 10, 6});
  expectOneTemplate(
      "#if B@#define LEVEL high@#else@#define LEVEL low@#endif@#define JOIN(a, b) a##b@#define GAIN(a) "
      "JOIN(a, Gain)" +
          fragmentOf("float lowGain = 2, highGain = 9; r *= GAIN(LEVEL);"),
      {2, 2, 9, 9});
  expectOneTemplate(
      "#if A@#define N 3@#else@#define N 1@#endif" +
          fragmentOf("#if N * 2 + defined(B) > 6@r = 9;@#elif N - defined(B) == 0@r = 5;@#endif"),
      {1, 1, 5, 9});
}

TEST(ConditionalShapes, InIncludesAndUndefs) {
  expectOneTemplate(
      "#if A@#include \"high.hlsl\"@#else@#include \"low.hlsl\"@#endif@#if B@#undef STEP@#endif" +
          fragmentOf("r = level();@#ifdef STEP@r += STEP;@#endif"),
      {2, 7, 1, 5});
}

TEST(ConditionalShapes, InDeclarations) {
  expectOneTemplate(
      fragmentOf("#if A@int@#else@float@#endif@x = 2.5 * one;@{@#if B@float x = 7;@#endif@r = x; }"),
      {2.5, 2, 7, 7});
  expectOneTemplate("#if A@static float2 g = float2(2, 3);@#else@static float g = 4;@#endif" +
                        fragmentOf("g *= r; r = dot(g, g);"),
                    {16, 13, 16, 13});
  expectOneTemplate("#if B@typedef int Number;@#else@typedef float Number;@#endif" +
                        fragmentOf("Number n = 7 * one; r = n / 2;"),
                    {3.5, 3.5, 3, 3});
  expectOneTemplate("struct S {@#if A@float extra;@#endif@#if B@int@#else@float@#endif@value; };" +
                        fragmentOf("S s = (S)(2.5 * one); r = s.value;@#if A@r += s.extra;@#endif"),
                    {2.5, 5, 2, 4.5});
  expectOneTemplate("#if A@#define TAPS 4@#elif B@#define TAPS 3@#else@#define TAPS 2@#endif" +
                        fragmentOf("float w[TAPS]; [unroll] for (int i = 0; i < TAPS; ++i) w[i] = i * one;"
                                   "for (int j = 0; j < TAPS * one; ++j) r += w[j];"),
                    {2, 7, 4, 7});
}

TEST(ConditionalShapes, InFunctions) {
  expectOneTemplate(
      "#if A@float f(float x) { return x + 1; }@#else@float f(float x) { return x + 2; }@#endif" +
          fragmentOf("r = f(r);"),
      {3, 2, 3, 2});
  expectOneTemplate(
      "#if A@void f(inout float x@#else@void f(float x@#endif@#if B@, float y = 5@#endif@) { x += 1;@"
      "#if B@x += y;@#endif@}" +
          fragmentOf("f(r);"),
      {1, 2, 1, 7});
  expectOneTemplate(
      "#if A@void frag(out float4 c : SV_Target) { c = 2 * one; }@#else@"
      "float4 frag(@#if B@float4 p : SV_Position@#endif@) : SV_Target {@#if B@return p.x;@#endif@return one; "
      "}@#endif",
      {1, 2, 0.5, 2});
}

constexpr const char* conditionalInterface = R"(
#pragma vertex vert
#if A
Texture2D _Map;
#endif
struct Attributes { float4 position : POSITION;
#if B
  float2 uv : TEXCOORD0;
#endif
};
struct Varyings { float4 position : SV_Position;
#if B
  float2 uv : TEXCOORD0;
#endif
#if A
  float2 gain : TEXCOORD1;
#else
  float gain : TEXCOORD1;
#endif
};
Varyings vert(Attributes a) { Varyings v; v.position = float4(a.position.xy, 0.5, 1); v.gain = 2;
#if B
  v.uv = a.uv;
#endif
  return v;
}
void frag(Varyings v, out float4 color : SV_Target0
#if A && B
  , out float4 glow : SV_Target1
#endif
) {
  color = dot(v.gain, v.gain);
#if A
  color += _Map.Load(0);
#endif
#if B
  color += v.uv.x;
#endif
#if A && B
  glow = 3;
#endif
})";

TEST(ConditionalShapes, InResourcesAttributesVaryingsAndOutputs) {
  expectOneTemplate(conditionalInterface, {4, 9, 4.5, 9.5});
  const Compiled compiled = must(compileShape(conditionalInterface));
  for (const Key& key : compiled.keys()) {
    SCOPED_TRACE(join(compiled.names(key), " "));
    const Variant variant = compiled.load(key);
    EXPECT_EQ(variant.resources.size(), key.has(0) ? 1U : 0U);
    EXPECT_EQ(variant.vertexInputs.size(), key.has(1) ? 2U : 1U);
    EXPECT_EQ(variant.vertexInputs, compiled.plain(key).vertexInputs);
  }
  EXPECT_EQ(drawVariant(*compiled.pack, "A").colors.size(), 1U);
  EXPECT_EQ(drawVariant(*compiled.pack, "A B").colors.at(1).at(0, 0)[0], 3);
}

TEST(ConditionalShapes, TwelveInOneStatementCostNoCopyForEachCombination) {
  std::string pragmas;
  std::string terms;
  for (int i = 0; i < 12; ++i) {
    pragmas += fmt::format("#pragma multi_compile _ K{}@", i);
    terms += fmt::format("#if K{}@+ abs(one * {})@#endif@", i, 1 << i);
  }
  const Compiled compiled = must(compileShape(pragmas + fragmentOf("r = 0@" + terms + ";")));
  ASSERT_EQ(compiled.pack->contents().modules.size(), 1U);
  EXPECT_LE(countOpcode(compiled.pack->contents().modules[0].words, SpvOpExtInst), 12U * 12);
  EXPECT_EQ(drawVariant(*compiled.pack, "K0 K3 K11").at()[0], 1 + 8 + 2048);
  EXPECT_EQ(drawVariant(*compiled.pack, "K1 K2 K10").at()[0], 2 + 4 + 1024);
}

TEST(ConditionalShapes, ABuffersLayoutSplitsTheTemplateWithANote) {
  const Compiled compiled =
      must(compileShape("cbuffer Material {@#if A@float4 _Extra;@#endif@float4 _Tint; };" +
                        fragmentOf("r = _Tint.x;@#if B@r *= 2;@#endif")));
  EXPECT_EQ(compiled.pack->contents().modules.size(), 2U);
  ASSERT_EQ(compiled.notes.size(), 1U);
  EXPECT_EQ(compiled.notes[0].where.line, 7);
  EXPECT_THAT(compiled.notes[0].message, HasSubstr("a template for each value of A, since"));
  EXPECT_THAT(compiled.notes[0].message, HasSubstr("Material"));
  EXPECT_EQ(compiled.load("B").resources.at(0).resource.members.back().offset, 0U);
  EXPECT_EQ(compiled.load("A B").resources.at(0).resource.members.back().offset, 16U);
}

TEST(ConditionalShapes, CanBeLeftForTheEngineToSet) {
  const TemporaryFolder folder;
  const std::string text = "#if A@#define GAIN 3@#else@#define GAIN 2@#endif" +
                           fragmentOf("#ifdef B@for (int i = 0; i < 2; ++i)@#endif@r *= GAIN;");
  for (const std::string form : {"specialization_constant", "uniform_branch"}) {
    SCOPED_TRACE(form);
    const std::string profile = folder.write(
        form + ".xml",
        fmt::format(
            R"(<profile format="1"><keyword name="A" form="{0}"/><keyword name="B" form="{0}"/></profile>)",
            form));
    const Compiled compiled = must(compileShape(text, {.profile = profile}));
    EXPECT_EQ(compiled.keys().size(), 1U);
    EXPECT_EQ(compiled.load("").fragment, compiled.load("A B").fragment);
    EXPECT_EQ(countOpcode(compiled.load("").fragment, SpvOpSpecConstantFalse),
              form == "uniform_branch" ? 0U : 2U);
    EXPECT_EQ(redsOf(compiled), (Reds{2, 3, 4, 9}));
    EXPECT_THAT(errorOf(compileShape(
                    "cbuffer M {@#if A@float4 _Extra;@#endif@float4 _Tint; };" + fragmentOf("r = _Tint.x;"),
                    {.profile = profile})),
                HasSubstr("cannot leave A for the engine to set"));
  }
}

TEST(CompileErrors, ComeTogetherWithTheirPlaceAndHowItWasReached) {
  auto sources = std::make_shared<Sources>();
  sources->provide("macros.hlsl", "#define INNER(x) x * missingGain\n#define OUTER(x) INNER(x)\n");
  sources->provide("shade.hlsl", "#include \"macros.hlsl\"\nfloat shade(float x) {\n  return OUTER(x);\n}\n");
  sources->provide("parts.hlsl", "\n#include \"shade.hlsl\"\n");
  sources->provide(
      "main.hlsl",
      "#pragma fragment frag\n#pragma multi_compile _ A\n#include \"parts.hlsl\"\n"
      "float4 frag() : SV_Target {\n#if A\n  float y = absent;\n#endif\n  return shade(1);\n}\n");
  const Result<Compiled> compiled = compileFile("main.hlsl", {}, sources);
  ASSERT_FALSE(compiled);
  EXPECT_EQ(std::ranges::count(compiled.failure().diagnostics, Severity::Error, &Diagnostic::severity), 2);
  EXPECT_THAT(
      errorOf(compiled),
      testing::ContainsRegex("main.hlsl:6:13: error: [^\n]*absent[^\n]*\n *float y = absent;\n *\\^"));
  EXPECT_THAT(errorOf(compiled), testing::ContainsRegex("shade.hlsl:3:10: error: [^\n]*missingGain[^\n]*\n"
                                                        " *return OUTER\\(x\\);\n *\\^\n"
                                                        "macros.hlsl:1: note: in the macro INNER\n"
                                                        "macros.hlsl:2: note: in the macro OUTER\n"
                                                        "parts.hlsl:2: note: included from here\n"
                                                        "main.hlsl:3: note: included from here"));
}

}  // namespace
}  // namespace shadetrim::test
