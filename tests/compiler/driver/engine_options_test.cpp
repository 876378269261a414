#include <map>

#include "base/hash.h"
#include "compiler/driver/input/load.h"
#include "runtime/pack/spirv_words.h"
#include "shadetrim/compiler.h"
#include "tests/support/compiled.h"
#include "tests/support/process.h"
#include "tests/support/results.h"

namespace shadetrim::test {

TEST(EngineOptions, GiveEntryPointsMacrosKeywordsAndAFileForEachStage) {
  const TemporaryFolder folder;
  const std::string vertex =
      folder.write("MeshVS.hlsl", "float4 main(float4 p : POSITION) : SV_Position { return p * GAIN; }");
  const std::string fragment = folder.write(
      "pixel/MeshPS.hlsli", "float4 shade() : SV_Target {\n#ifdef FOG\nreturn GAIN;\n#endif\nreturn 0; }");
  std::vector<std::string> words = {"compile",    vertex,           "--stage-file", "fragment=" + fragment,
                                    "--entry",    "fragment=shade", "-D",           "GAIN=2",
                                    "--keywords", "_ FOG",          "-o",           folder.path("out")};
  const Finished run = runShadetrim(words);
  ASSERT_EQ(run.status, 0) << run.err;
  const Pack pack = must(Pack::open(folder.path("out/MeshVS/MeshVS.pack")));
  const Variant foggy = must(pack.load("Main", std::vector<std::string>{"FOG"}));
  EXPECT_FALSE(foggy.vertex.empty());
  EXPECT_NE(foggy.fragment, must(pack.load("Main", {})).fragment);

  words.insert(words.end(), {"-D", "FOG"});
  EXPECT_THAT(runShadetrim(words).err, HasSubstr("-D cannot define 'FOG', which is a keyword"));
  EXPECT_EQ(runShadetrim({"compile", vertex, "--entry", "pixel=main", "-o", folder.path("out")}).status, 2);
}

TEST(EngineOptions, AShaderMakeFileGivesShadersPassesAndKeywordSets) {
  const TemporaryFolder folder;
  folder.write("passes/blit.hlsl", "float4 plain() : SV_Target { return 1; }");
  const auto load = [&](const std::string& text, Diagnostics& warnings) {
    Sources sources;
    return loadShaders(folder.write("shaders.cfg", text), {.defines = {{"WANTED", "1"}}}, sources, warnings);
  };
  Diagnostics warnings;
  const std::vector<Shader> shaders =
      must(load("// a comment\n#ifdef WANTED\npasses/blit.hlsl -T ps -E {plain, twice} -D MODE={1,5}\n"
                "#else\ngone.hlsl -T vs\n#endif\npasses/blit.hlsl -T cs\n",
                warnings));
  ASSERT_EQ(shaders.size(), 1U);
  EXPECT_EQ(shaders[0].outputStem, "passes-blit");
  EXPECT_EQ(shaders[0].passes.at(1).entryPoints[1], "twice");
  EXPECT_THAT(shaders[0].passes[1].keywordSets.at(0).entries, testing::ElementsAre("MODE=1", "MODE=5"));
  EXPECT_THAT(toString(warnings.at(0)),
              HasSubstr("shaders.cfg:7: warning: passes/blit.hlsl is left out as `cs`"));
  EXPECT_THAT(errorOf(load("passes/blit.hlsl -T ps -D A={0,1", warnings)),
              HasSubstr("shaders.cfg:1: error: 'A={0,1' is not"));
}

TEST(EngineOptions, AttributesOfOtherSemanticsStayBelowSixteen) {
  const Compiled compiled = must(
      compileText("#pragma vertex v\n"
                  "float4 v(float3 p : POS, float3 n : NORMAL, float4 c : COLOR1, row_major float3x4 m : "
                  "TRANSFORM) : SV_Position {\n"
                  "  return float4(mul(m, float4(p + n, 1)), 1) + c; }"));
  std::vector<std::string> semantics;
  for (const VertexInput& input : compiled.load("").vertexInputs) {
    EXPECT_EQ(input.location, semantics.size());
    semantics.push_back(input.semantic);
  }
  EXPECT_THAT(semantics,
              testing::ElementsAre("COLOR1", "NORMAL0", "POS0", "TRANSFORM0", "TRANSFORM1", "TRANSFORM2"));
}

TEST(EngineOptions, StagesThatUseOneRegisterClashUntilTheFragmentStageIsShifted) {
  const TemporaryFolder folder;
  const std::string frame = "cbuffer Frame : register(b1) { float gain; }\n";
  const std::string vertex =
      folder.write("VS.hlsl", frame +
                                  "cbuffer Mesh : register(b0) { float4 place; }\nfloat4 main() : "
                                  "SV_Position { return place * gain; }");
  CompilerOptions options{
      .fragmentFile = folder.write("PS.hlsl", frame + "cbuffer Paint : register(b0) { float4 tint; }\nfloat4 "
                                                      "main() : SV_Target { return tint * gain; }")};
  Diagnostics warnings;
  EXPECT_THAT(errorOf(compileToPacks(vertex, options, warnings)), HasSubstr("--fragment-shift"));

  options.shifts.fragment = 64;
  const Pack pack = must(compileToPacks(vertex, options, warnings)).at(0);
  std::map<std::string, uint32_t> bindings;
  for (const Resource& resource : pack.reflection().resources) bindings[resource.name] = resource.binding;
  EXPECT_EQ(bindings, (decltype(bindings){{"Mesh", 0}, {"Frame", 1}, {"Paint", 64}}));
}

TEST(EngineOptions, DebugInformationHasTheNamesAndLinesOfHlslAndGlsl) {
  const TemporaryFolder folder;
  const std::string files[] = {
      folder.write("a.hlsl", "float4 tint;\n\nfloat4 main() : SV_Target { return sin(tint); }"),
      folder.write("b.frag", "#version 330\nuniform vec4 tint; out vec4 o;\nvoid main() { o = sin(tint); }")};
  for (const std::string& file : files) {
    const auto program = [&](bool debugInfo) {
      Diagnostics warnings;
      const Pack pack =
          must(compileToPacks(file, {.fragmentEntry = "main", .debugInfo = debugInfo}, warnings)).at(0);
      return must(pack.load("Main", {})).fragment;
    };
    const std::vector<uint32_t> words = program(true);
    std::vector<uint32_t> lines;
    forEachInstruction(std::span(words), [&](uint32_t op, std::span<const uint32_t> operands) {
      if (op == SpvOpLine) lines.push_back(operands[1]);
    });
    EXPECT_THAT(lines, testing::Contains(3)) << file;
    EXPECT_THAT(std::string(bytesOf(words)), HasSubstr("tint")) << file;
    EXPECT_EQ(countOpcode(program(false), SpvOpLine) + countOpcode(program(false), SpvOpName), 0U) << file;
  }
}

}  // namespace shadetrim::test
