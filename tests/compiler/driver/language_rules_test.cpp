// Rules of HLSL that public shaders and conformance tests lean on.
#include <algorithm>
#include <set>

#include "runtime/pack/spirv_words.h"
#include "tests/support/compiled.h"
#include "tests/support/gpu.h"
#include "tests/support/results.h"

namespace shadetrim::test {
namespace {

Float4 valueOfBody(const std::string& declarations, const std::string& body) {
  const Compiled compiled =
      must(compileText(declarations + "\nfloat4 frag(float4 p : SV_Position) : SV_Target {" + body + "}"));
  return drawVariant(*compiled.pack, "").at();
}

std::string errorOfBody(const std::string& declarations, const std::string& body) {
  return errorOf(compileText(declarations + "\nfloat4 frag() : SV_Target {" + body + "}"));
}

TEST(LanguageRules, BitFieldsShareAWordAndKeepTheirSign) {
  const std::string packed = "struct Packed { uint low : 4; uint high : 28; int small : 3; };";
  EXPECT_EQ(valueOfBody(packed,
                        "Packed s = (Packed)0; s.low = 19; s.high = 5; s.small = 7; s.high += 2;"
                        "return float4(s.low, s.high, s.small, 0);"),
            (Float4{3, 7, -1, 0}));
  const Compiled compiled = must(compileText(
      packed +
      "cbuffer B { Packed s; float after; };\nfloat4 frag() : SV_Target { return s.high + after; }"));
  EXPECT_EQ(compiled.pack->reflection().resources.at(0).members.back().offset, 8U);
  EXPECT_THAT(errorOfBody(packed, "Packed s = {1, 2}; return s.low;"), HasSubstr("has bit fields"));
}

TEST(LanguageRules, AnotherSignIsNearerThanFewerBits) {
  EXPECT_EQ(
      valueOfBody("float f(uint x) { return 2; } float f(min16int x) { return 1; }", "return f(int(0));")[0],
      2);
}

TEST(LanguageRules, TwoTruncationsAreAmbiguous) {
  EXPECT_THAT(errorOfBody("float f(float2 x) { return 2; } float f(float3 x) { return 3; }",
                          "return f(float4(1, 2, 3, 4));"),
              HasSubstr("more than one overload"));
}

TEST(LanguageRules, AnIntrinsicTakesWhatTwoMatricesShare) {
  EXPECT_EQ(
      valueOfBody(
          "", "float2x3 a = {1, 9, 0, 9, 4, 0}; float3x2 b = {5, 2, 3, 5, 0, 0}; return float4(min(a, b));"),
      (Float4{1, 2, 3, 4}));
}

TEST(LanguageRules, AnIndexIsEvaluatedBeforeTheCallThatItIndexes) {
  EXPECT_EQ(valueOfBody("static int calls; int4 next() { ++calls; return int4(0, 10, 20, 30) + calls; }",
                        "return next()[next().x];")[0],
            12);
}

TEST(LanguageRules, AStructOfResourcesStartsARegister) {
  const Compiled compiled =
      must(compileText("struct Maps { Texture2D map; }; struct Look { float2 a; Maps maps; float b; };\n"
                       "cbuffer B { Look look; };\nfloat4 frag() : SV_Target { return look.a.x + look.b; }"));
  const std::vector<Resource>& resources = compiled.pack->reflection().resources;
  EXPECT_EQ(std::ranges::find(resources, "B", &Resource::name)->members.back().offset, 16U);
}

TEST(LanguageRules, AReturnOfSomethingBrokenIsStillAReturn) {
  EXPECT_THAT(errorOfBody("static const float3 tint = oops;", "return tint.xyzz;"),
              testing::Not(HasSubstr("not every path")));
}

TEST(LanguageRules, AnIndexOutsideInOneVariantIsAnError) {
  EXPECT_THAT(errorOfBody("#pragma multi_compile _ A\nfloat4 values[3];",
                          "return values[\n#if A\n3\n#else\n0\n#endif\n];"),
              HasSubstr("the index 3 is outside"));
}

TEST(LanguageRules, AVaryingUnderAFragmentKeywordIsWrittenAllTheSame) {
  const Compiled compiled = must(compileText(R"(
    #pragma vertex v
    #pragma fragment f
    #pragma multi_compile_fragment _ A
    struct V { float4 position : SV_Position;
    #if A
      float extra : TEXCOORD0;
    #endif
    };
    V v(float3 p : POSITION) { V o = (V)7; o.position = float4(p, 1); return o; }
    float4 f(V i) : SV_Target {
    #if A
      return i.extra;
    #endif
      return 1;
    })"));
  EXPECT_FLOAT_EQ(drawVariant(*compiled.pack, "A").at()[0], 7);
  EXPECT_FALSE(compiled.plain(compiled.keys().back()).fragment.empty());
}

TEST(LanguageRules, InvalidCodeGetsItsReason) {
  struct Invalid {
    const char* declarations;
    const char* body;
    const char* reason;
  };
  for (const auto& [declarations, body, reason] : std::initializer_list<Invalid>{
           {"float a[3];", "return a[-1];", "the index -1 is outside"},
           {"float a[3]; float at(int i) { return a[i - 1]; }", "return at(0);", "outside its array"},
           {"Texture2D t;", "return t[uint3(0, 0, 0)];", "is indexed with int2"},
           {"Texture2D t;", "return t.Load(0, int2(8, 0));", "from -8 to 7"},
           {"Texture2D t;", "uint status; return t.Load(0, 0, status);", "tiled resource"},
           {"Texture2D t : register(ps, t1) : register(ps, t2);", "return 0;", "contradicts"},
           {"AppendStructuredBuffer<float> b;", "return b[0];", "has no elements"},
           {"AppendStructuredBuffer<float> b;", "return b.Consume();", "has no method"},
           {"StructuredBuffer<float> b;", "return b.IncrementCounter();", "has no method"},
           {"void set(out float x) { x = 1; }", "float4 v; set(v); return v;", "cannot be given float4"},
           {"float f(float x) { float x = 1; return x; }", "return f(0);", "already declared"},
           {"typedef float Real; struct Real x;", "return 0;", "not the name of a struct"},
           {"cbuffer B { float1x1 m : packoffset(c0.y); }", "return 0;", "cannot start at this offset"},
           {"_Static_assert(sizeof(float) == 2, \"too wide\");", "return 0;", "too wide"},
           {"", "return step(float2x2(1, 2, 3, 4), float1(1))[0][0];", "cannot take both"},
           {"", "return noise(1);", "'noise' cannot be compiled"},
           {"", "abort(); return 0;", "'abort' cannot be compiled"}})
    EXPECT_THAT(errorOfBody(declarations, body), HasSubstr(reason)) << declarations << body;
}

TEST(LanguageRules, AnIndexOutsideIsNoErrorWhereAConstantRulesItOut) {
  EXPECT_EQ(valueOfBody("float a[3]; static const int count = 0;",
                        "if (count > 0) return a[count - 1]; return 2;")[0],
            2);
}

TEST(LanguageRules, ADoubleComesApartAndTogether) {
  EXPECT_EQ(valueOfBody("",
                        "uint2 low, high; asuint(double2(1.5, -2) * p.w, low, high);"
                        "return float4(high >> 16, asdouble(low, high + 0x100000));"),
            (Float4{0x3FF8, 0xC000, 3, -4}));
}

TEST(LanguageRules, UsingBringsInNamesAndPreciseMayBeOne) {
  EXPECT_EQ(valueOfBody("namespace Kit { static const float k = 3; float f(float x) { return 2 * x; } }"
                        "using namespace Kit; using namespace Kit; using Pair = float2;",
                        "Pair precise = f(k); return float4(precise, k, 0);"),
            (Float4{6, 6, 3, 0}));
}

TEST(LanguageRules, PrintfRunsItsArgumentsAndWarns) {
  const Compiled compiled =
      must(compileText(R"(float4 frag() : SV_Target { int i = 1; printf("%d", i++); return i; })"));
  EXPECT_EQ(drawVariant(*compiled.pack, "").at()[0], 2);
  EXPECT_THAT(compiled.notes.at(0).message, HasSubstr("prints nothing"));
}

TEST(LanguageRules, AWarningDirectiveSaysWhichVariantsMeetIt) {
  const Compiled compiled = must(compileText(
      "#pragma multi_compile _ A B\n#if A\n#warning slow path\n#endif\n#if A && B\n#warning never\n#endif\n"
      "float4 frag() : SV_Target { return 1; }"));
  ASSERT_EQ(compiled.notes.size(), 1U);
  EXPECT_EQ(compiled.notes[0].severity, Severity::Warning);
  EXPECT_EQ(compiled.notes[0].message, "#warning slow path (when A)");
}

TEST(LanguageRules, AVariableOfLowPrecisionKeepsItAroundALoop) {
  const Compiled compiled = must(compileText(
      "int count; float4 frag(float4 p : SV_Position) : SV_Target { min16float low = p.x; float high = p.y;"
      "for (int i = 0; i < count; ++i) { low *= low; high *= high; } return low + high; }"));
  const std::vector<uint32_t> program = compiled.load("").fragment;
  std::set<uint32_t> relaxed;
  int relaxedPhis = 0;
  forEachInstruction(std::span(program), [&](uint32_t op, std::span<const uint32_t> x) {
    if (op == SpvOpDecorate && x[1] == SpvDecorationRelaxedPrecision) relaxed.insert(x[0]);
    if (op == SpvOpPhi && relaxed.contains(x[1])) ++relaxedPhis;
  });
  EXPECT_EQ(relaxedPhis, 1);
}

TEST(LanguageRules, ASwitchOnAnInputTakesEachCase) {
  EXPECT_EQ(
      valueOfBody("float pick(int i) { switch (i) { case 1: return 4; case 2: case 3: return 5; default: "
                  "return 6; } }",
                  "int one = p.w; return float4(pick(one), pick(one + 1), pick(one + 2), pick(one + 3));"),
      (Float4{4, 5, 5, 6}));
}

}  // namespace
}  // namespace shadetrim::test
