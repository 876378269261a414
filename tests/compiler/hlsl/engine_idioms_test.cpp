// Ways of writing that engines' and other tools' HLSL has.
#include "tests/support/gpu.h"
#include "tests/support/process.h"
#include "tests/support/results.h"

namespace shadetrim::test {
namespace {

TEST(EngineIdioms, LiteralsTakeSeveralSwizzlesAndMayBeCharacters) {
  EXPECT_EQ(drawHlsl("float4 frag() : SV_Target { return float4(1.5f.xxxx.w, 2.xx.yx.x, 'A', '\\n'); }").at(),
            (Float4{1.5, 2, 65, 10}));
}

TEST(EngineIdioms, AnOutArgumentMayBeAnotherVariableInEachVariant) {
  const Pack pack = compileHlsl(
      "#pragma multi_compile _ A\nvoid set(float a, out float b) { b = a; }\n"
      "float4 frag() : SV_Target { float x = 1, y = 2; set(5,\n#if A\nx\n#else\ny\n#endif\n); return "
      "float4(x, y, 0, 0); }");
  EXPECT_EQ(drawVariant(pack).at(), (Float4{1, 5, 0, 0}));
  EXPECT_EQ(drawVariant(pack, "A").at(), (Float4{5, 2, 0, 0}));
}

TEST(EngineIdioms, AStaticMayDependOnOneThatOnlyItsVariantDeclares) {
  const Pack pack = compileHlsl(R"(
    #pragma multi_compile _ A
    #if A
    static float total = 1;
    #else
    static float part = 2;
    static float total = part + 3;
    #endif
    float4 frag() : SV_Target { return total; })");
  EXPECT_EQ(drawVariant(pack).at()[0], 5);
  EXPECT_EQ(drawVariant(pack, "A").at()[0], 1);
}

TEST(EngineIdioms, AWholePowerTakesANegativeBaseWhenACallOrAKeywordGivesTheExponent) {
  const Pack pack = compileHlsl(R"(
    #pragma multi_compile _ A
    float raised(float base, float exponent) { return pow(base, exponent); }
    float4 frag(float4 position : SV_Position) : SV_Target {
      const float base = floor(position.x) * 0.0625 - 2;
      return float4(raised(base, 5), pow(float2(base, -base), A ? 5 : 6), pow(-base, A ? 5 : 1.5) > 3);
    })");
  EXPECT_EQ(drawVariant(pack).at(), (Float4{-32, 64, 64, 0}));
  EXPECT_EQ(drawVariant(pack, "A").at(), (Float4{-32, -32, 32, 1}));
}

TEST(EngineIdioms, AnOutputMayHaveAnotherTypeInEachVariant) {
  const Pack pack = compileHlsl(
      "#pragma multi_compile _ A\n#if A\nuint2\n#else\nfloat4\n#endif\nfrag() : SV_Target { return 2.5; }");
  EXPECT_EQ(drawVariant(pack).at(), (Float4{2.5, 2.5, 2.5, 2.5}));
  EXPECT_EQ(drawVariant(pack, "A").integers.at(0).at(1), 2);
}

TEST(EngineIdioms, Hlsl2021OverloadsOnThePrecisionOfATexture) {
  const TemporaryFolder folder;
  const std::string path = folder.write("a.hlsl", R"(#pragma fragment frag
Texture2D full;
Texture2D<half4> small;
float4 read(Texture2D t) { return t.Load(0); }
float2 read(Texture2D<half4> t) { return t.Load(0).xy; }
float4 either(Texture2D t) { return t.Load(1); }
float4 frag() : SV_Target { return float4(read(small), read(full).zw) + either(small); })");
  const Finished compiled = runShadetrim({"compile", path, "--hlsl", "2021", "-o", folder.path("out")});
  EXPECT_EQ(compiled.status, 0) << compiled.err;
}

}  // namespace
}  // namespace shadetrim::test
