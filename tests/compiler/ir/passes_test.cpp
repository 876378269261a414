// Each pass by itself, before and after. What the programs compute is tested on the GPU elsewhere.
#include <spirv/unified1/GLSL.std.450.h>

#include "tests/compiler/ir/stage_under_test.h"
#include "tests/support/results.h"

namespace shadetrim::test {
namespace {

using ir::Reach;

/// `x` and `y` are inputs, of which the compiler knows nothing.
StageUnderTest stageOf(const std::string& body, const std::string& declarations = {}) {
  return StageUnderTest(declarations + "\nfloat frag(float x : X, float y : Y) : SV_Target {\n" + body +
                        "\n}");
}

std::string extended(GLSLstd450 function) {
  return "ExtInst " + std::to_string(function);
}

TEST(PrintModule, ShowsConstructsWithTheirBlocksAndResults) {
  StageUnderTest stage = stageOf("if (x > 2) x = y * 3; return x;");
  stage.turnIntoValues();
  EXPECT_EQ(stage.text(), R"(function main()
  %1 = Load x
  %2 = Load y
  %3 = FOrdGreaterThan %1, 2.0
  %4 = If @1 %3
  block
    %5 = FMul %2, 3.0
    Exit @1 %5
  block
    Exit @1 %1
  Store frag, %4
  Return
)");
}

TEST(MergeReturns, LeavesOneAtTheEndEvenOfThoseInLoops) {
  StageUnderTest stage = stageOf("return find(x);", R"(
    float find(float x) {
      if (x < 0) return 0;
      for (int i = 0; i < 9; ++i) { if (i > x) return i; }
      return x;
    })");
  ir::Function& find = stage.function("find");
  const size_t before = stage.count("ReturnValue");
  ir::mergeReturns(stage.module(), find);
  EXPECT_EQ(stage.count("ReturnValue"), before - 2) << stage.text();
  EXPECT_EQ(stage.module()[find.body.code.back()].op, SpvOpReturnValue);
  EXPECT_EQ(stage.count("Loop"), 1U);
}

TEST(InlineCalls, CopiesTheCalleeForEachCallAndMakesLocalsOfStatics) {
  StageUnderTest stage = stageOf("return wave(x) + wave(y);",
                                 "static float total; float wave(float a) { return total += sin(a); }");
  EXPECT_EQ(stage.count("FunctionCall wave"), 2U);
  EXPECT_EQ(stage.count(extended(GLSLstd450Sin)), 1U);
  EXPECT_GT(stage.count("Store total"), 0U);
  ir::inlineCalls(stage.module(), Reach::Everything);
  EXPECT_EQ(stage.module().functions.size(), 1U);
  EXPECT_EQ(stage.count("FunctionCall"), 0U);
  EXPECT_EQ(stage.count(extended(GLSLstd450Sin)), 2U);
  EXPECT_EQ(stage.count("total"), 0U);
}

TEST(InlineCalls, ForResourcesKeepsTheOtherCalls) {
  StageUnderTest stage = stageOf("return fetch(map) + twice(x);",
                                 "Texture2D map; float fetch(Texture2D t) { return t.Load(0).r; } float "
                                 "twice(float a) { return a + a; }");
  EXPECT_EQ(stage.count("FunctionCall fetch"), 1U);
  ir::inlineCalls(stage.module(), Reach::Resources);
  EXPECT_EQ(stage.count("FunctionCall fetch"), 0U);
  EXPECT_EQ(stage.count("FunctionCall twice"), 1U);
}

TEST(SplitAggregates, GivesMembersAndConstantElementsTheirOwnVariables) {
  StageUnderTest stage =
      stageOf("S s; s.a = x; s.b[1] = y; return s.a + s.b[1];", "struct S { float a; float b[2]; };");
  ir::inlineCalls(stage.module(), Reach::Everything);
  EXPECT_GT(stage.count("AccessChain"), 0U);
  ir::splitAggregates(stage.module(), stage.entry(), Reach::Everything);
  EXPECT_EQ(stage.count("AccessChain"), 0U) << stage.text();
}

TEST(SplitAggregates, KeepsAnArrayWithADynamicIndexWhole) {
  StageUnderTest stage = stageOf("float t[3]; t[0] = 1; t[int(x)] = y; return t[2];");
  stage.turnIntoValues();
  EXPECT_EQ(stage.count("Variable"), 1U) << stage.text();
  EXPECT_EQ(stage.count("AccessChain"), 3U);
}

TEST(PromoteVariables, CarriesValuesThroughBranchesAndLoops) {
  StageUnderTest stage =
      stageOf("float sum = 0; while (sum < x) { if (sum > y) sum *= 2; sum += 1; } return sum;");
  ir::inlineCalls(stage.module(), Reach::Everything);
  EXPECT_GT(stage.count("Variable"), 0U);
  EXPECT_TRUE(ir::promoteVariables(stage.module(), stage.entry(), Reach::Everything));
  EXPECT_EQ(stage.count("Variable"), 0U) << stage.text();
  EXPECT_EQ(stage.count("Load"), 2U);   // the inputs
  EXPECT_EQ(stage.count("Store"), 1U);  // the output
  EXPECT_EQ(stage.count("= If"), 1U);
  EXPECT_FALSE(ir::promoteVariables(stage.module(), stage.entry(), Reach::Everything));
}

TEST(FoldControlFlow, ResolvesABranchOnAConstantButNotOnAKeyword) {
  StageUnderTest stage =
      stageOf("int n = 3; if (n > 2) x = sin(x); else x = cos(x); if (A) x = tan(x); return x;");
  stage.turnIntoValues();
  EXPECT_EQ(stage.count("If"), 2U) << stage.text();
  ir::foldControlFlow(stage.module(), stage.entry(), stage.conditions(), ir::Unrolling::Asked);
  EXPECT_EQ(stage.count("If"), 1U) << stage.text();
  EXPECT_EQ(stage.count(extended(GLSLstd450Sin)), 1U);
  EXPECT_EQ(stage.count(extended(GLSLstd450Cos)), 0U);
  EXPECT_EQ(stage.count(extended(GLSLstd450Tan)), 1U);
}

TEST(FoldControlFlow, UnrollsTheLoopsThatAskOrAllThatCan) {
  StageUnderTest stage = stageOf(
      "[unroll] for (int i = 0; i < 3; ++i) x = sin(x); for (int j = 0; j < 4; ++j) x = cos(x);"
      "for (int k = 0; k < y; ++k) x = tan(x); return x;");
  stage.turnIntoValues();
  EXPECT_EQ(stage.count("Loop"), 3U);
  ir::foldControlFlow(stage.module(), stage.entry(), stage.conditions(), ir::Unrolling::Asked);
  EXPECT_EQ(stage.count("Loop"), 2U);
  EXPECT_EQ(stage.count(extended(GLSLstd450Sin)), 3U);
  ir::foldControlFlow(stage.module(), stage.entry(), stage.conditions(), ir::Unrolling::All);
  EXPECT_EQ(stage.count("Loop"), 1U);
  EXPECT_EQ(stage.count(extended(GLSLstd450Cos)), 4U);
  EXPECT_EQ(stage.count(extended(GLSLstd450Tan)), 1U);
}

TEST(RemoveDeadCode, DropsUnusedValuesAndBranchesButKeepsEffects) {
  StageUnderTest stage =
      stageOf("float unused = 0; if (x > 1) unused = sin(x); if (cos(y) < 0) discard; return x;");
  ir::inlineCalls(stage.module(), Reach::Everything);
  ir::promoteVariables(stage.module(), stage.entry(), Reach::Everything);
  EXPECT_EQ(stage.count(extended(GLSLstd450Sin)), 1U);
  EXPECT_EQ(stage.count("If"), 2U);
  ir::removeDeadCode(stage.module(), stage.entry());
  EXPECT_EQ(stage.count(extended(GLSLstd450Sin)), 0U);
  EXPECT_EQ(stage.count("If"), 1U);
  EXPECT_EQ(stage.count(extended(GLSLstd450Cos)), 1U);
}

TEST(MarkPrecise, MarksWhatAPreciseValueOrATestForNanDependsOn) {
  StageUnderTest stage =
      stageOf("float product = x * y; precise float sum = product + 3; return isnan(x / y) ? 0 : sum - y;");
  stage.turnIntoValues();
  EXPECT_EQ(stage.count("FMul precise"), 0U);
  ir::markPrecise(stage.module(), stage.entry());
  for (const std::string op : {"FMul", "FAdd", "FDiv"})
    EXPECT_EQ(stage.count(op + " precise"), 1U) << stage.text();
  EXPECT_EQ(stage.count("FSub"), 1U);
  EXPECT_EQ(stage.count("FSub precise"), 0U);
}

TEST(CombineInstructions, FusesAProductAndASumUnlessPreciseOrShared) {
  const auto fusedIn = [](const char* body) {
    StageUnderTest stage = stageOf(body);
    stage.turnIntoValues();
    ir::markPrecise(stage.module(), stage.entry());
    EXPECT_EQ(stage.count(extended(GLSLstd450Fma)), 0U);
    ir::combineInstructions(stage.module(), stage.entry());
    return stage.count(extended(GLSLstd450Fma));
  };
  EXPECT_EQ(fusedIn("return x * y + 2;"), 1U);
  EXPECT_EQ(fusedIn("precise float sum = x * y + 2; return sum;"), 0U);
  EXPECT_EQ(fusedIn("float product = x * y; return (product + 2) / product;"), 0U);
}

TEST(CombineInstructions, JoinsConstantFactors) {
  StageUnderTest stage = stageOf("return x * 3 * 5;");
  stage.turnIntoValues();
  EXPECT_EQ(stage.count("FMul"), 2U);
  ir::combineInstructions(stage.module(), stage.entry());
  ir::removeDeadCode(stage.module(), stage.entry());
  EXPECT_EQ(stage.count("FMul"), 1U);
  EXPECT_EQ(stage.count("FMul 15.0"), 1U) << stage.text();
}

TEST(DispatchChoices, RepeatsAUseForEachTextureThatItMayRead) {
  StageUnderTest stage =
      stageOf("Texture2D t = near; if (x > 0) t = far; return t.Load(0).r;", "Texture2D near, far;");
  stage.turnIntoValues();
  EXPECT_EQ(stage.count("ImageFetch"), 1U);
  EXPECT_EQ(stage.count("Load near") + stage.count("Load far"), 0U) << stage.text();
  ir::dispatchChoices(stage.module(), stage.entry(), stage.conditions());
  ir::removeDeadCode(stage.module(), stage.entry());
  EXPECT_EQ(stage.count("ImageFetch"), 2U) << stage.text();
  EXPECT_EQ(stage.count("Load near"), 1U);
  EXPECT_EQ(stage.count("Load far"), 1U);
}

TEST(DispatchExponents, SelectsAProductWhereAKeywordGivesAWholeExponent) {
  StageUnderTest stage = stageOf("return pow(x, A ? 2 : 2.5);");
  stage.turnIntoValues();
  EXPECT_EQ(stage.count("FMul"), 0U) << stage.text();
  ir::dispatchExponents(stage.module(), stage.entry(), stage.conditions());
  EXPECT_EQ(stage.count("= FMul"), 1U) << stage.text();
  EXPECT_EQ(stage.count(extended(GLSLstd450Pow)), 1U);
}

TEST(ExpandAggregates, IndexesAValueThroughAVariable) {
  StageUnderTest stage = stageOf("return float2x2(x, y, y, 1)[int(x)].y;");
  stage.turnIntoValues();
  EXPECT_EQ(stage.count("ExtractDynamic"), 1U) << stage.text();
  ir::expandAggregates(stage.module(), stage.entry());
  EXPECT_EQ(stage.count("ExtractDynamic"), 0U);
  EXPECT_EQ(stage.count("Variable"), 1U);
  EXPECT_EQ(stage.count("AccessChain"), 1U);
}

TEST(ResolveInterpolants, EvaluatesTheInputThatAValueCameFrom) {
  StageUnderTest stage = stageOf("float copy = y; return EvaluateAttributeCentroid(copy);");
  stage.turnIntoValues();
  const auto interpolatedValues = [&] {
    size_t found = 0;
    ir::forEachInstruction(stage.module(), stage.entry().body,
                           [&](ir::Id id) { found += ir::interpolatesValue(stage.module(), id) ? 1 : 0; });
    return found;
  };
  EXPECT_EQ(interpolatedValues(), 1U);
  ir::resolveInterpolants(stage.module(), stage.entry());
  EXPECT_EQ(interpolatedValues(), 0U);
  EXPECT_EQ(stage.count(extended(GLSLstd450InterpolateAtCentroid)), 1U);
}

TEST(MarkNonUniform, ReachesOnlyTheResourceThatTheIndexSelects) {
  StageUnderTest stage =
      stageOf("return maps[NonUniformResourceIndex(uint(x)) + 1].Load(0).r + maps[uint(y)].Load(0).r;",
              "Texture2D maps[4];");
  stage.turnIntoValues();
  EXPECT_EQ(stage.count("Load nonuniform"), 0U);
  ir::markNonUniform(stage.module(), stage.entry());
  EXPECT_EQ(stage.count("AccessChain maps"), 2U);
  EXPECT_EQ(stage.count("AccessChain nonuniform"), 1U) << stage.text();
  EXPECT_EQ(stage.count("Load nonuniform"), 1U);
}

TEST(NarrowToHalf, ConvertsOnlyAtTheEndsOfRelaxedArithmetic) {
  StageUnderTest stage = stageOf("min16float a = x, b = y; min16float c = (a * b) / (a + b); return c - x;");
  stage.turnIntoValues();
  ir::narrowToHalf(stage.module(), stage.entry());
  ir::Module& module = stage.module();
  std::vector<uint32_t> narrow;
  const ir::Id half = module.floatType(16);
  ir::forEachInstruction(module, stage.entry().body, [&](ir::Id id) {
    if (module[id].type == half && module[id].op != SpvOpFConvert) narrow.push_back(module[id].op);
  });
  EXPECT_THAT(narrow, testing::ElementsAre(SpvOpFMul, SpvOpFAdd, SpvOpFDiv));
  EXPECT_EQ(stage.count("FConvert"), 5U) << stage.text();  // four operands, and the result
}

TEST(SelectMembers, RenumbersThoseThatStayAndReadsZeroForTheOthers) {
  StageUnderTest stage = stageOf("return first - second;", "cbuffer M { float first; float second; };");
  stage.turnIntoValues();
  ir::Module& module = stage.module();
  ir::Id block = 0;
  ir::forEachInstruction(module, stage.entry().body, [&](ir::Id id) {
    if (module[id].op == SpvOpAccessChain) block = module.pointeeOf(module.operand(id, 0));
  });
  ASSERT_EQ(module.elementCount(block), 2U);
  EXPECT_EQ(stage.count("AccessChain 1"), 1U);
  ir::selectMembers(module, {{block, {1}}});
  EXPECT_EQ(module.elementCount(block), 1U);
  EXPECT_EQ(stage.count("AccessChain"), 1U);
  EXPECT_EQ(stage.count("AccessChain 0"), 1U);
  EXPECT_EQ(stage.count("CopyObject 0.0"), 1U) << stage.text();
}

constexpr const char* callsAndLoops = R"(
  struct Light { float gain; };
  float shade(Light light, float x) { [unroll] for (int i = 0; i < 2; ++i) x = x * light.gain + 1; return x; })";

TEST(Optimize, LeavesOneFunctionWithoutVariables) {
  StageUnderTest stage = stageOf("Light light = { y }; return shade(light, x);", callsAndLoops);
  ir::optimize(stage.module(), stage.conditions());
  EXPECT_EQ(stage.count("function"), 1U);
  EXPECT_EQ(stage.count("Variable") + stage.count("Loop") + stage.count("FMul"), 0U) << stage.text();
  EXPECT_EQ(stage.count(extended(GLSLstd450Fma)), 2U);
}

TEST(Legalize, ChangesNothingThatVulkanTakes) {
  StageUnderTest stage = stageOf("Light light = { y }; return shade(light, x);", callsAndLoops);
  const std::string before = stage.text();
  ir::legalize(stage.module(), stage.conditions());
  EXPECT_EQ(stage.text(), before);
}

}  // namespace
}  // namespace shadetrim::test
