// What each of verify's references can catch.
#include <spirv/unified1/GLSL.std.450.h>

#include "base/formats/json.h"
#include "base/text.h"
#include "compiler/driver/input/load.h"
#include "compiler/spirv/validate.h"
#include "preview/verify/verify.h"
#include "runtime/pack/specializer/template.h"
#include "runtime/pack/spirv_words.h"
#include "tests/support/compiled.h"
#include "tests/support/graph_corpus.h"
#include "tests/support/results.h"

namespace shadetrim::test {
namespace {

constexpr const char* fogShader = R"(
#pragma fragment frag
#pragma multi_compile _ FOGGED
float gain, lift, density;
float4 frag(float2 uv : TEXCOORD0) : SV_Target {
  float shade = uv.x * gain + lift;
#if FOGGED
  shade = exp2(-density * uv.y) * shade;
#endif
  return shade;
}
)";

using PlantFault = void (*)(std::span<uint32_t> program);

/// As if combineInstructions had mixed up a factor and the addend. Only optimized code has an Fma.
void miscombine(std::span<uint32_t> program) {
  forEachInstruction(program, [](uint32_t op, std::span<uint32_t> operands) {
    if (op == SpvOpExtInst && operands[3] == GLSLstd450Fma) std::swap(operands[5], operands[6]);
  });
}

/// As if `exp2` were lowered to the wrong instruction.
void mislower(std::span<uint32_t> program) {
  forEachInstruction(program, [](uint32_t op, std::span<uint32_t> operands) {
    if (op == SpvOpExtInst && operands[3] == GLSLstd450Exp2) operands[3] = GLSLstd450Exp;
  });
}

/// The variants of fogShader that fail once the fault is in all that our compiler made of it.
std::vector<std::string> failuresWith(PlantFault plant, ReferenceCompiler reference) {
  static const std::shared_ptr<DevicePool> devices = must(DevicePool::open({}));
  Sources sources;
  sources.provide("fog.hlsl", fogShader);
  Diagnostics warnings;
  const Shader shader = must(loadShaders("fog.hlsl", {}, sources, warnings)).at(0);
  VerifySubject subject = must(compileSubject(shader, {}, {.reference = reference}, sources, warnings));
  PackContents contents = subject.pack.contents();
  for (Module& module : contents.modules) {
    plant(module.words);
    module.indexed = std::make_shared<const Template>(must(indexTemplate(module.words)));
  }
  subject.pack = Pack(std::move(contents));
  if (reference == ReferenceCompiler::Shadetrim) {
    subject.plain = [sound = subject.plain, plant](size_t pass, const Key& key) {
      Variant variant = must(sound(pass, key));
      plant(variant.fragment);
      return variant;
    };
  }
  const Verdict verdict =
      must(verify(subject, *devices, {.coverage = Coverage::Variants, .forms = {Form::Pack}}));
  std::vector<std::string> failures;
  for (const CheckedVariant& variant : verdict.passes.at(0).variants) {
    if (variant.outcome.faults.empty()) continue;
    EXPECT_THAT(variant.outcome.faults[0].message, HasSubstr("pixels differ"));
    failures.push_back(join(variant.keywords, " "));
  }
  return failures;
}

Finished verifyAgainstShaderc(const TemporaryFolder& folder, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"verify", "--reference", "shaderc", "-o", folder.path("failures")});
  arguments.insert(arguments.end(), {"--target", "pack"});
  return runShadetrim(arguments);
}

TEST(PlantedFault, InAPassIsCaughtByEitherReference) {
  for (const ReferenceCompiler reference : {ReferenceCompiler::Shadetrim, ReferenceCompiler::Shaderc}) {
    EXPECT_THAT(failuresWith([](std::span<uint32_t>) {}, reference), testing::IsEmpty());
    EXPECT_THAT(failuresWith(miscombine, reference), testing::UnorderedElementsAre("", "FOGGED"));
  }
}

TEST(PlantedFault, InLoweringIsCaughtOnlyByShaderc) {
  EXPECT_THAT(failuresWith(mislower, ReferenceCompiler::Shadetrim), testing::IsEmpty());
  EXPECT_THAT(failuresWith(mislower, ReferenceCompiler::Shaderc), testing::ElementsAre("FOGGED"));
}

TEST(PlainBuild, OfGlslLeavesNoVariableUndefined) {
  const Compiled compiled = must(compileText(R"(#version 450
    #pragma fragment main
    layout(binding = 0) uniform Material { float workflow; };
    layout(location = 0) out vec4 color;
    struct Surface { vec3 albedo; float weights[2]; };
    float shared_gain;
    void main() {
      Surface surface;
      if (workflow == 1.0) { surface.albedo = vec3(1); shared_gain = 2.0; }
      color = vec4(surface.albedo, shared_gain);
    })",
                                             {}, "test.glsl"));
  const Variant plain = compiled.plain(Key{});
  must(validateSpirv(plain.fragment, {}));
  size_t withInitializer = 0;
  forEachInstruction(std::span(plain.fragment), [&](uint32_t op, std::span<const uint32_t> operands) {
    if (op == SpvOpVariable && operands.size() == 4) ++withInitializer;
  });
  EXPECT_EQ(withInitializer, 2U);
}

TEST(SecondOpinion, AgreesOnTheLibrary) {
  const TemporaryFolder folder;
  const Finished finished = verifyAgainstShaderc(
      folder, {sourcePath("graphs/lit.xml"), "--profile", "all", "--pass", "ForwardLit", "--sample", "3"});
  EXPECT_EQ(finished.status, 0) << finished.err;
  EXPECT_THAT(finished.out, HasSubstr("against shaderc"));
  EXPECT_THAT(finished.out, HasSubstr("checked 3 of 3, 0 failed"));
}

TEST(SecondOpinion, AgreesOnSampledCorpusGraphs) {
  SKIP_WITHOUT_CORPUS();
  constexpr size_t samples = 5;
  const std::vector<std::string> graphs = acceptedCorpusGraphs();
  std::vector<std::string> arguments = {"--json", "--pass", "ForwardLit", "--variant", ""};
  for (size_t i = 0; i < samples; ++i)
    arguments.insert(arguments.begin(), graphs.at(i * graphs.size() / samples));
  const Finished finished = verifyAgainstShaderc(TemporaryFolder(), arguments);
  EXPECT_EQ(finished.status, 0) << finished.err;
  EXPECT_EQ(must(parseJson(finished.out, {}))["checked"].asUInt(), samples);
}

TEST(SecondOpinion, FollowsKeywordsThatTheEngineSetsOrOneStageSees) {
  const TemporaryFolder folder;
  const std::string shader = folder.write("stages.hlsl", R"(
    #pragma vertex vert
    #pragma fragment frag
    #pragma multi_compile_vertex _ SMALL
    #pragma multi_compile _ CONSTANT
    #pragma dynamic_branch _ BRANCH
    float4 vert(float4 p : POSITION) : SV_Position { return float4(p.xyz * (SMALL ? 0.5 : 1), 1); }
    float4 frag() : SV_Target { return float4(SMALL, CONSTANT, BRANCH, GAIN); })");
  const std::string profile = folder.write(
      "profile.xml",
      R"(<profile format="1"><keyword name="CONSTANT" form="specialization_constant"/></profile>)");
  const Finished finished = verifyAgainstShaderc(folder, {shader, "--profile", profile, "-D", "GAIN=3"});
  EXPECT_EQ(finished.status, 0) << finished.err;
  EXPECT_THAT(finished.out, testing::Not(HasSubstr("no effect seen")));
}

TEST(SecondOpinion, TextThatShadercRefusesIsNoPass) {
  const TemporaryFolder folder;
  const Finished finished =
      verifyAgainstShaderc(folder, {sourcePath("tests/data/values/struct_inherits.hlsl")});
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, HasSubstr("shaderc refuses the trimmed text, so there is no second opinion"));
  EXPECT_THAT(finished.err, HasSubstr("--reference shaderc"));
}

TEST(SecondOpinion, NeedsTheSource) {
  const TemporaryFolder folder;
  ASSERT_EQ(runShadetrim({"compile", folder.write("fog.hlsl", fogShader), "-o", folder.path("out")}).status,
            0);
  const Finished finished = verifyAgainstShaderc(folder, {folder.path("out")});
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, HasSubstr("give verify the graph or shader itself"));
}

}  // namespace
}  // namespace shadetrim::test
