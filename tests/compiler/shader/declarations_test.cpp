#include "base/text.h"
#include "compiler/shader/expand_pass.h"
#include "compiler/shader/pragmas.h"
#include "compiler/shader/read_shader.h"
#include "tests/support/results.h"

namespace shadetrim::test {
namespace {

using testing::ElementsAre;
using testing::FloatNear;

struct Reading {
  Sources sources;
  Diagnostics warnings;

  Result<Shader> read(const std::string& name, const std::string& text) {
    sources.provide(name, text);
    return readShaderFile(name, {}, sources, warnings);
  }
  std::string warningText() const { return Failure{warnings}.message(); }
};

/// As in `|A|B C`: the entries of each set.
std::string setsOf(const Pass& pass) {
  std::vector<std::string> sets;
  sets.reserve(pass.keywordSets.size());
  for (const KeywordSet& set : pass.keywordSets) sets.push_back(join(set.entries, "|"));
  return join(sets, " ");
}

Pass passOf(const std::string& text) {
  return must(Reading().read("a.hlsl", text)).passes.at(0);
}

TEST(Pragmas, HaveAnEntryWithoutKeywordOnlyWhereUnityHasOne) {
  EXPECT_EQ(
      setsOf(passOf("#pragma multi_compile A B\n#pragma multi_compile __ C // D\n#pragma multi_compile E")),
      "A|B |C E");
  EXPECT_EQ(setsOf(passOf("#pragma shader_feature A\n#pragma shader_feature B C\n#pragma dynamic_branch D")),
            "|A B|C |D");
}

TEST(Pragmas, TakeScopeAndStageFromTheirSuffixes) {
  const Pass pass = passOf(
      "#pragma shader_feature_local_fragment A\n#pragma multi_compile_vertex _ B\n#pragma "
      "dynamic_branch_local _ C");
  EXPECT_EQ(pass.keywordSets[0].kind, KeywordKind::ShaderFeature);
  EXPECT_TRUE(pass.keywordSets[0].local);
  EXPECT_EQ(pass.keywordSets[0].onlyStage, Stage::Fragment);
  EXPECT_FALSE(pass.keywordSets[1].local);
  EXPECT_EQ(pass.keywordSets[1].onlyStage, Stage::Vertex);
  EXPECT_EQ(pass.keywordSets[2].kind, KeywordKind::DynamicBranch);
}

TEST(Pragmas, ExpandShortcutsAndListSkips) {
  const Pass pass = passOf(
      "#pragma instancing_options procedural:setup\n#pragma multi_compile_fog\n"
      "#pragma multi_compile_instancing\n#pragma skip_variants FOG_EXP FOG_EXP2");
  EXPECT_EQ(setsOf(pass), "|FOG_LINEAR|FOG_EXP|FOG_EXP2 |INSTANCING_ON|PROCEDURAL_INSTANCING_ON");
  EXPECT_THAT(pass.skippedKeywords, ElementsAre("FOG_EXP", "FOG_EXP2"));
}

TEST(Pragmas, WithTheSameKeywordsMergeToWhatEitherAllows) {
  const Pass pass = passOf("#pragma shader_feature_fragment A B\n#pragma multi_compile _ B A");
  EXPECT_EQ(setsOf(pass), "A|B|");
  EXPECT_EQ(pass.keywordSets[0].kind, KeywordKind::MultiCompile);
  EXPECT_FALSE(pass.keywordSets[0].onlyStage);
}

TEST(Pragmas, CountOnlyInLiveCodeThatIncludeWithPragmasReaches) {
  Reading reading;
  reading.sources.provide("with.hlsl", "#pragma multi_compile _ A");
  reading.sources.provide("plain.hlsl", "#define PASS 2\n#pragma multi_compile _ B");
  const Shader shader = must(reading.read("a.hlsl", R"(#include_with_pragmas "with.hlsl"
#include "plain.hlsl"
#include "absent.hlsl"
#include_with_pragmas "gone.hlsl"
/*
#pragma multi_compile _ C */
#if PASS == 2
#pragma multi_compile _ D
#else
#pragma multi_compile _ E
#endif
#pragma multi_complie _ F)"));
  EXPECT_EQ(setsOf(shader.passes[0]), "|A |D");
  EXPECT_EQ(reading.warnings.size(), 3);
  EXPECT_THAT(reading.warningText(), HasSubstr("a.hlsl:4: warning: cannot find 'gone.hlsl'"));
  EXPECT_THAT(reading.warningText(), HasSubstr("plain.hlsl:2: warning"));
  EXPECT_THAT(reading.warningText(), HasSubstr("did you mean 'multi_compile'"));
}

constexpr const char* labText = R"lab(// A comment with Pass { in it.
Shader "Tests/물 Two" {
  Properties {
    [Header(Main things)] [MainTexture] _Map ("Map (RGB)", 2D) = "bump" {}
    _Tint ("Tint", Color) = (0.5, 1, 0, .5)
    [HDR] _Glow ("Glow", color) = (2, 0.5, 0)
    _Cut ("Cut", Range(-1, 1.5)) = -0.25
    [Enum(UnityEngine.Rendering.BlendMode)] _Dst ("Dst", Float) = 10
  }
  HLSLINCLUDE
  #pragma multi_compile _ SHARED
  ENDHLSL
  SubShader { Tags { "RenderPipeline" = "HDRenderPipeline" } Pass { HLSLPROGRAM ENDHLSL } }
  SubShader {
    Tags { "RenderPipeline"="UniversalPipeline" "Queue"="Transparent+1" }
    LOD 100 Cull Off
    Pass {
      Name "Forward"
      Tags { "LightMode" = "UniversalForward" }
      Blend SrcAlpha [_Dst], One Zero
      zwrite off ZTest Always ColorMask RB
      HLSLPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma shader_feature OWN
      #include "missing.hlsl"
      ENDHLSL
    }
    Pass {
      Cull Front
      CGPROGRAM
      #pragma multi_compile_shadowcaster
      ENDCG
    }
  }
  FallBack "Hidden/Error"
})lab";

TEST(ShaderLab, GivesPropertiesWithTheValuesThatShadersRead) {
  const Shader shader = must(Reading().read("a.shader", labText));
  EXPECT_EQ(shader.name, "Tests/물 Two");
  ASSERT_EQ(shader.properties.size(), 5);
  EXPECT_EQ(shader.properties[0].defaultTexture, "normal");
  EXPECT_THAT(shader.properties[1].value,
              ElementsAre(FloatNear(0.21404F, 1e-5F), FloatNear(1, 1e-6F), 0, 0.5F));
  EXPECT_THAT(shader.properties[2].value, ElementsAre(2, 0.5F, 0, 1));
  EXPECT_THAT(shader.properties[3].range, ElementsAre(-1, 1.5F));
  EXPECT_THAT(shader.properties[3].value, ElementsAre(-0.25F));
}

TEST(ShaderLab, PassesInheritStateAndTheIncludesOfTheirLanguage) {
  const Shader shader = must(Reading().read("a.SHADER", labText));
  ASSERT_EQ(shader.passes.size(), 2);
  const Pass& forward = shader.passes[0];
  EXPECT_EQ(forward.name, "Forward");
  EXPECT_EQ(forward.lightMode, "UniversalForward");
  EXPECT_THAT(forward.entryPoints, ElementsAre("vert", "frag"));
  EXPECT_EQ(setsOf(forward), "|SHARED |OWN");
  RenderState state = forward.state;
  state.properties.clear();
  EXPECT_EQ(state, (RenderState{CullMode::Off, Comparison::Always, false, BlendFactor::SrcAlpha,
                                BlendFactor::OneMinusSrcAlpha, BlendFactor::One, BlendFactor::Zero, 0b0101,
                                false, 3001}));
  EXPECT_EQ(shader.passes[1].name, "Pass1");
  EXPECT_EQ(setsOf(shader.passes[1]), "SHADOWS_DEPTH|SHADOWS_CUBE");
  EXPECT_EQ(shader.passes[1].state, (RenderState{.cull = CullMode::Front, .queue = 3001}));
}

TEST(ShaderLab, ErrorsPointAtTheLineOfTheFile) {
  Reading reading;
  const Shader shader = must(reading.read("a.shader", labText));
  EXPECT_THAT(errorOf(expandVariant(shader, shader.passes[0], {}, ExpansionGoal::Code, reading.sources)),
              HasSubstr("a.shader:26:1: error: cannot find"));
  EXPECT_THAT(errorOf(Reading().read("a.shader", replaceAll(labText, "Cull Front", "Cull Frnt"))),
              HasSubstr("a.shader:30: error: Cull has no value 'Frnt'; did you mean 'Front'?"));
  EXPECT_THAT(errorOf(Reading().read("a.shader", replaceAll(labText, "zwrite", "zwrit"))),
              HasSubstr("did you mean 'zwrite'"));
}

TEST(ShaderLab, EveryTruncationIsRefused) {
  const std::string text = labText;
  for (size_t length = 0; length < text.size(); ++length)
    EXPECT_THAT(errorOf(Reading().read("a.shader", text.substr(0, length))), HasSubstr("a.shader:"))
        << length;
}

}  // namespace
}  // namespace shadetrim::test
