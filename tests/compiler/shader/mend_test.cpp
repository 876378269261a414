#include <fmt/core.h>

#include "base/text.h"
#include "compiler/shader/preprocess.h"
#include "tests/support/gpu.h"
#include "tests/support/results.h"

namespace shadetrim::test {
namespace {

/// `one` is 1 at run time, so that the compiler cannot fold what depends on it.
void expectValue(const std::string& declarations, const std::string& body, const Float4& expected) {
  const std::string source = declarations + "\nfloat4 frag(float4 position : SV_Position) : SV_Target {\n" +
                             "float one = position.x * 2;\n" + body + "\n}";
  const Float4 found = drawHlsl(source).at();
  for (size_t i = 0; i < 4; ++i)
    EXPECT_NEAR(found[i], expected[i], 1e-5 * (1 + std::abs(expected[i]))) << body << " [" << i << "]";
}

Result<Preprocessed> mended(const std::string& text) {
  Sources sources;
  return preprocess({.path = "a.hlsl"}, {.source = text}, {}, sources);
}

TEST(Mends, RemaindersTakeTheSignOfTheDividend) {
  expectValue("", "return float4(fmod(-1.5, 1), fmod(-1.5 * one, 1), fmod(float2(1.5, -7) * one, -2));",
              {-0.5, -0.5, 1.5, -1});
  expectValue("",
              "float x = -5.5 * one; x %= 1 + 1; return float4(-1.5 % 1, x, 2 * -3.5 * one % 4 * 10, 1 + "
              "-9.5 % 5 % 2);",
              {-0.5, -1.5, -30, 0.5});
  expectValue(
      "static const int n = 7 % 4;",
      "int i = -7 * one; float a[n]; a[2] = 8u % uint(3 * one); return float4(i % 3, a[2], int2(i, 7) % -4);",
      {-1, 2, -3, 3});
}

TEST(Mends, RemaindersAreLeftToTheCompilerOnlyWhereItFoldsThem) {
  expectValue(
      "const int n = -7; int f(const int a = 1) { return a % 3; } [[vk::constant_id(900)]] const int c = "
      "-7;\n"
      "float early(float x) { return fmod(x, 2); } float fmod(float x) { return 9; }",
      "const int m = -8; return float4(n % 3 + m % 3, f(-7 * one), c % 3, early(-3.5 * one));",
      {-3, -1, -1, -1.5});
}

TEST(Mends, RemaindersOfUnknownTypeLeaveTheChoiceToTheCompiler) {
  expectValue("Texture2D t; SamplerState s;",
              "return float4((-3.5 * t.Sample(s, 0).x) % 2, -t.Sample(s, 0).xy % 3, firstbithigh(uint(128 * "
              "one)) % 4 / 2);",
              {-1.5, -1, -1, 1});
}

TEST(Mends, MatrixSwizzlesReadAndWriteTheirElements) {
  const std::string matrix = "float3x3 m = float3x3(1, 2, 3, 4, 5, 6, 7, 8, 9) * one;";
  expectValue("", matrix + "return float4(m._m00_m11, m._31_13);", {1, 5, 7, 3});
  expectValue(
      "", matrix + "m._m01_m22 = float2(20, 90); m._11_21 *= 3 + 1; return float4(m[0].xy, m[1].x, m[2].z);",
      {4, 20, 16, 90});
  expectValue(
      "struct S { float2x2 m[2]; }; float4x4 big() { return float4x4(0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3, 0, "
      "0, 0, 4); }",
      "S s = (S)0; s.m[1]._m10_m01 = big()._m03_m13_m23.zy; return float4(s.m[1][1][0], s.m[1][0][1], "
      "-transpose(big())._m30_m33);",
      {3, 2, -1, -4});
}

TEST(Mends, MatricesMultiplyElementByElement) {
  expectValue("", "float2x2 m = float2x2(1, 2, 3, 4) * one; m *= m * m; return float4(m[0], m[1]);",
              {1, 8, 27, 64});
}

TEST(Mends, LargeLiteralsKeepTheirValue) {
  expectValue("", "return float4(float(0xffffffff), 4294967296 * one, -3000000000, -2147483648) / 1e9;",
              {4.294967F, 4.294967F, -3, -2.147484F});
  expectValue("", "return float4(1f / 2, 3.xx, 2h);", {0.5, 3, 3, 2});
}

TEST(Mends, CompoundAssignmentsWorkInTheWiderType) {
  expectValue("",
              "int i = 10 * one; i *= 0.25 + 0.25; bool b = one < 0; b |= one > 0; unsigned int u = 3; "
              "return float4(i, b, u, 0);",
              {5, 1, 3, 0});
}

TEST(Mends, IntrinsicsComputeWhatHlslDefines) {
  expectValue("",
              "return float4(ldexp(3 * one, 1 + 1), lit(one, 0.5, 3).z, normalize(-3 * one), all(one > 0) + "
              "any(one - 1));",
              {12, 0.125, -1, 1});
}

TEST(Mends, OverloadsThatDifferInPrecisionUseTheMostPrecise) {
  expectValue(
      "half f(half x) { return 1; } float g() { return f(0); } float f(float x) { return 2; }\n"
      "float h(float2 x, uniform float y) { return y; } half h(half2 x, half y) { return 4; }",
      "fixed4 c = fixed4(g(), f(one), h(0, 3), (fixed)5); return c;", {2, 2, 3, 5});
}

TEST(Mends, LegacySamplersAndFacingWork) {
  expectValue("sampler2D _A, _B; samplerCUBE _C; float read(sampler2D map) { return tex2Dlod(map, 0).x; }",
              "return float4(tex2D(_A, 0).x, 2 * read(_B), 3 * texCUBE(_C, one).x, 0);", {1, 2, 3, 0});
  EXPECT_EQ(std::abs(drawHlsl("float4 frag(half facing : VFACE) : COLOR { return facing; }").at()[0]), 1);
}

TEST(Mends, WhatDirect3DLetsPassCompiles) {
  expectValue(
      "Texture2D t; SamplerState s; float h(float a, float4 b) { return a + b.w; } float h(float3 a, "
      "float4x4 m) { return 0; }\n"
      "float g(float a) { return 1; } float g(float2 a) { return 2; }",
      "float2 v = float2(3, 4) * one; float sum = 0; [unroll] for (int i = 0; i < 3; ++i) sum += i; sum += "
      "10 * i;\n"
      "for (i = 0; i < 2; ++i) sum += 100; for (int i = 0; i < 2; ++i) sum += 1000;\n"
      "return float4(h(v + 1, v.xxxy), h(t.Sample(s, v), v.xxxx) + 10 * g(v), 12 / mul(v.x + 1, 2) + mul(2, "
      "v).y, sum);",
      {8, 24, 9.5, 2233});
}

TEST(Mends, FrexpAndModfWriteToIntegers) {
  expectValue("",
              "int e; float m = frexp(12 * one, e); int whole; float f = modf(-2.25 * one, whole); return "
              "float4(m, e, f, whole);",
              {0.75, 4, -0.25, -2});
  expectValue("", "int2 e; float2 m = frexp(float2(0.125, 5) * one, e); return float4(m, e);",
              {0.5, 0.625, -2, 3});
  expectValue("", "float2 e; float2 m = frexp(float2(0.125, 5) * one, e); return float4(m, e);",
              {0.5, 0.625, -2, 3});
}

TEST(Mends, OutputsAreConvertedToTheirArguments) {
  const std::string helpers =
      "void fill(out float4 v) { v = float4(1.5, 2.5, 3.5, 4.5); } void seven(out half v) { v = 7; }\n"
      "float grow(inout float3 v, float by = 2.5) { v *= by; return v.z; } void next(in out float v) { v += "
      "1; }";
  expectValue(helpers, "float a; int2 b; fill(a); fill(b); bool c; seven(c); return float4(a, b, c);",
              {1.5, 1, 2, 1});
  expectValue(helpers, "int3 a = int3(1, 2, 3) * one; float z = grow(a); return float4(a, z);",
              {2, 5, 7, 7.5});
  expectValue(helpers, "float4 a = float4(1, 2, 3, 4) * one; grow(a.x, a.wz); next(a.zy); return a;",
              {4, 4, 4, 4});
  expectValue(helpers,
              "int i = 0; float2 a[2]; a[1] = 0; fill(a[i++]); float2 b; seven(b); return "
              "float4(a[0].y, a[1].y, i, b.y);",
              {2.5, 0, 1, 7});
}

TEST(Mends, ConvertedOutputsKeepTheOverloadAndTheOtherParameters) {
  expectValue(
      "void f(inout float2 v) { v += 1; } void f(inout float3 v) { v += 10; } void f(inout uint v) { v += "
      "100; }",
      "int3 a = one; f(a); uint b = one; f(b); int2 c = one; f(c); return float4(a.z, b, c);",
      {11, 101, 2, 2});
  expectValue(
      "struct S { float x; }; sampler2D _A; Texture2D<float4> t; SamplerState s;\n"
      "S f(sampler2D a, Texture2D<float4> b, const float w[2], out float3 v : TEXCOORD0);\n"
      "S f(sampler2D a, Texture2D<float4> b, const float w[2], out float3 v : TEXCOORD0) {\n"
      "v = tex2D(a, 0).x + b.Sample(s, 0).x; S r = {w[1]}; return r; }",
      "float w[2] = {3, 4}; float v; S r = f(_A, t, w, v); return float4(v, r.x, 0, 0);", {2, 4, 0, 0});
}

TEST(Mends, InitializersAreAFlatRunOfNumbers) {
  const std::string structs =
      "struct P { float a; float b; }; struct Q { P p; static int n() { return 1; } float2 v[1]; };\n"
      "Texture2D t; SamplerState s;";
  for (const char* body : {
           "static const float2 a[] = {1, 2, 3, 4}; return float4(a[0], a[1]);",
           "half2 a[1 + 1] = {one, {2, 3,}, 4,}; return float4(a[0], a[1]);",
           "float2 a[] = {t.Sample(s, 0).x, fmod(5, 3 * one), float2(3, 4)}; return float4(a[0], a[1]);",
           "float a[2][2] = {1, 2, 3, 4}; return float4(a[0][0], a[0][1], a[1][0], a[1][1]);",
           "float a[] = {{1, 2}, {3, 4}}; return float4(a[0], a[1], a[2], a[3]);",
           "float2x2 m = {float2(one, 2), 3, 4}; return float4(m[0], m[1]);",
           "float2x2 m[] = {0, 0, 0, 0, 1, 2, 3, 4}; return float4(m[1][0], m[1][1]);",
           "float4 v = {float2(one, 2), 3, 4}; return v;",
           "P p[] = {1, 2, 3, 4}; return float4(p[0].a, p[0].b, p[1].a, p[1].b);",
           "Q q = {1, 2, 3, 4}; return float4(q.p.a, q.p.b, q.v[0]);",
           "P p = {1, 2}; Q q[] = {p, 3, 4}; return float4(q[0].p.a, q[0].p.b, q[0].v[0]);",
       })
    expectValue(structs, body, {1, 2, 3, 4});
}

TEST(Mends, InitializersThatDoNotMatchAreAnError) {
  for (const char* declaration :
       {"float2 a[] = {1, 2, 3};", "float a[] = {v, v};", "float3 a[] = {v, v, v};",
        "float2 a[] = {1, unknown(), 3, 4};", "float4 a = {1, 2};", "float a[3] = {1, 2};",
        "float2x2 a = {v, v, 5};", "float2 a[2] = {v, v, v};"}) {
    EXPECT_THAT(errorOf(mended(fmt::format("void f(float2 v) {{\n{} }}", declaration))),
                HasSubstr("a.hlsl:2: error: the initializer of 'a' does not match"));
  }
}

TEST(Mends, LeaveSoundCodeAlone) {
  const std::string code =
      "struct S { float2 _11_22; }; uint f(uint i, S s, float4x4 m) { return i % 4 + s._11_22.x + m._m01; }"
      " static S a[] = {{{1, 2}}, {float2(3, 4)}}; static float2x2 m[2] = {{1, 2, 3, 4}, {{1, 2}, "
      "a[0]._11_22}};";
  EXPECT_EQ(must(mended(code)).text, "\n#line 1 \"a.hlsl\"\n" + code + "\n");
}

TEST(Mends, WhatCannotBeMendedIsAnError) {
  EXPECT_THAT(errorOf(mended("void v(\nuint view : SV_ViewID) {}")), HasSubstr("a.hlsl:2: error: SV_ViewID"));
  EXPECT_THAT(errorOf(mended("struct S { row_major float4x4 m; }; struct T { S s; }; ConstantBuffer<T> t;")),
              HasSubstr("cbuffer"));
  EXPECT_THAT(errorOf(mended("struct V { bool front : SV_IsFrontFace;\nbool2 wet : TEXCOORD0; };")),
              HasSubstr("a.hlsl:2: error: 'wet' cannot be a bool"));
  EXPECT_THAT(errorOf(mended("struct S {\nstatic const int n = 7; };")),
              HasSubstr("a.hlsl:2: error: glslang loses the value of a static member"));
  EXPECT_THAT(errorOf(mended("void f(float a[2], int i) { a[i++] %= 2; }")), HasSubstr("side effect"));
  EXPECT_THAT(errorOf(mended("void g(out float2 v); void f(float2x2 m) { g(m._11_22); }")),
              HasSubstr("cannot be an output"));
  EXPECT_THAT(errorOf(mended("void f(float2x2 m) { m._m00_m22; }")),
              HasSubstr("a float2x2 has no '_m00_m22'"));
  EXPECT_THAT(errorOf(mended("void f() { x = " + std::string(2000, '(') + "1; }")),
              HasSubstr("nested too deeply"));
  EXPECT_THAT(errorOf(mended("void f() { x = " + join(std::vector<std::string>(6000, "x"), "+") + "; }")),
              HasSubstr("an expression has more than 10000 tokens"));
}

TEST(Mends, SurviveEveryTruncationAndEveryMissingToken) {
  const std::vector<std::string> words = splitWords(
      "typedef vector < float , 3 > V ; struct S { float3x3 m [ 2 ] ; } g ; sampler2D t ; cbuffer B : "
      "register ( b0 ) { int n ; } "
      "struct P { float2 a [ 1 ] ; } ; static P p [ ] = { 1 , { 2 , 3 , } , 4 } ; "
      "half4 f ( in S s , sampler2D u , float v : VFACE ) : COLOR { [ loop ] for ( int i = 0 ; i < n ; ++ i "
      ") s . m [ i ] . _11_22 %= "
      "( V ) v ? ldexp ( 1 , 2 ) : fmod ( 1f , 2 ) ; do switch ( n ) { case 1 : break ; } while ( ! v ) ; "
      "return tex2D ( u , 0 ) ; }");
  must(mended(join(words, " ")));
  for (size_t i = 0; i < words.size(); ++i) {
    std::vector<std::string> without = words;
    without.erase(without.begin() + i);
    for (const std::string& text :
         {join(std::span(words).first(i), " "), join(without, " "), join(std::span(words).subspan(i), " ")}) {
      if (const auto result = mended(text); !result) {
        EXPECT_THAT(errorOf(result), HasSubstr("a.hlsl:1"));
      }
    }
  }
}

}  // namespace
}  // namespace shadetrim::test
