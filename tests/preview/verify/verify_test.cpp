#include "base/files.h"
#include "base/formats/json.h"
#include "base/text.h"
#include "tests/support/process.h"
#include "tests/support/results.h"

namespace shadetrim::test {
namespace {

constexpr const char* checkedShader = R"(
#pragma vertex vert
#pragma fragment frag
#pragma multi_compile _ MAPPED TILTED
#pragma multi_compile _ BRIGHT
#pragma multi_compile _ IDLE
float4x4 toClip; float4 tint; int count;
Texture2D _Map; SamplerState sampler_Map, sampler_PointClamp;
struct V { float4 p : SV_Position; float2 uv : TEXCOORD0; float3 n : NORMAL; };
V vert(float3 p : POSITION, float2 uv : TEXCOORD0, float3 n : NORMAL) { V o = {mul(toClip, float4(p, 1)), uv, n}; return o; }
float4 frag(V v) : SV_Target {
  float4 c = tint;
  if (MAPPED) c *= _Map.Sample(sampler_Map, v.uv) + _Map.Sample(sampler_PointClamp, v.uv * 1.5);
  if (TILTED) c.rgb += v.n;
  if (BRIGHT) for (int i = 0; i < count; ++i) c.g += 0.4375;
  return c;
}
)";

class Verify : public testing::Test {
 protected:
  /// Sets `status` and `errors`.
  Json::Value verify(const std::string& input, std::vector<std::string> options = {}) {
    options.insert(options.begin(), {"verify", input, "--json", "-o", folder.path("failures"), "--cache-dir",
                                     folder.path("cache")});
    const Finished finished = runShadetrim(options);
    status = finished.status;
    errors = finished.err;
    return must(parseJson(finished.out, {}));
  }

  Json::Value verifyText(const std::string& source, const std::vector<std::string>& options = {}) {
    return verify(folder.write("shader.hlsl", source), options);
  }

  void compile(const std::string& targets) {
    const Finished finished =
        runShadetrim({"compile", folder.write("shader.hlsl", checkedShader), "-o", output, "--target",
                      targets, "--cache-dir", folder.path("cache")});
    ASSERT_EQ(finished.status, 0) << finished.err;
    manifest = must(parseJson(must(readText(output + "/shader/manifest.json")), {}));
  }

  std::string fragmentFile(const std::string& keywords, const char* target) {
    for (const Json::Value& variant : manifest["passes"][0]["variants"]) {
      if (variant["keywords"] != jsonArray(splitWords(keywords))) continue;
      return output + "/shader/" +
             manifest["programs"][variant["fragment"].asString()]["files"][target].asString();
    }
    throw std::runtime_error("no variant " + keywords);
  }

  static void replaceIn(const std::string& path, std::string_view from, std::string_view to) {
    const std::string bytes = must(readBytes(path));
    ASSERT_NE(bytes.find(from), std::string::npos) << path;
    must(writeFile(path, replaceAll(bytes, from, to)));
  }

  static std::string bytesOfFloat(float value) {
    return {reinterpret_cast<const char*>(&value), sizeof value};
  }
  static const Json::Value& firstPass(const Json::Value& result) { return result["shaders"][0]["passes"][0]; }

  TemporaryFolder folder;
  std::string output = folder.path("built it");
  Json::Value manifest;
  int status = 0;
  std::string errors;
};

TEST_F(Verify, ASoundShaderPassesInEveryFormAndItsIdleKeywordIsListed) {
  const Json::Value result = verifyText(checkedShader, {"--report", folder.path("report.html")});
  EXPECT_EQ(status, 0) << errors;
  EXPECT_EQ(result["failed"], 0);
  EXPECT_GE(result["checked"].asInt(), 6);  // three entries by two values
  EXPECT_LT(result["checked"].asInt(), 12);
  EXPECT_EQ(result["kept"], "12");
  EXPECT_EQ(result["shaders"][0]["targets"], jsonArray(splitWords("pack hlsl glsl essl")));
  EXPECT_EQ(firstPass(result)["unseen_keywords"], jsonArray(splitWords("IDLE")));
  EXPECT_THAT(must(readText(folder.path("report.html"))), HasSubstr("data:image/png"));
}

TEST_F(Verify, AKeywordIsSeenThoughMostVariantsHideIt) {
  std::string source = "#pragma fragment f\n";
  for (const char name : std::string("ABCDEFGHIJKL"))
    source += std::string("#pragma multi_compile _ ") + name + "\n";
  const Json::Value result =
      verifyText(source + "float4 f() : SV_Target { return A && B ? 1 : 0; }", {"--target", "pack"});
  EXPECT_EQ(firstPass(result)["unseen_keywords"], jsonArray(splitWords("C D E F G H I J K L")));
}

TEST_F(Verify, AllTakesEachDistinctProgramOnce) {
  EXPECT_EQ(verifyText(checkedShader, {"--all", "--target", "spirv"})["checked"], 6);
}

TEST_F(Verify, CompiledOutputPassesWithoutItsSource) {
  compile("spirv,pack,hlsl,glsl,essl");
  std::remove(folder.path("shader.hlsl").c_str());
  EXPECT_EQ(verify(output, {"--sample", "3"})["checked"], 3);
  EXPECT_EQ(status, 0) << errors;
  verify(output, {"--profile", "mobile"});
  EXPECT_THAT(errors, HasSubstr("do not apply"));
}

TEST_F(Verify, SwappedVariantsAreCaught) {
  compile("spirv");
  const std::string one = must(readBytes(fragmentFile("TILTED", "spirv")));
  must(writeFile(fragmentFile("TILTED", "spirv"), must(readBytes(fragmentFile("TILTED BRIGHT", "spirv")))));
  must(writeFile(fragmentFile("TILTED BRIGHT", "spirv"), one));
  EXPECT_GE(verify(output)["failed"].asInt(), 2);
  EXPECT_EQ(status, 1);
}

TEST_F(Verify, AChangedConstantLeavesPicturesTheSmallestSetAndACommandThatRepeatsIt) {
  compile("spirv,pack");
  for (const char* keywords : {"BRIGHT", "MAPPED BRIGHT", "TILTED BRIGHT"}) {
    replaceIn(fragmentFile(keywords, "spirv"), bytesOfFloat(0.4375F), bytesOfFloat(0.438F));
  }
  const Json::Value failures = firstPass(verify(output))["failures"];
  EXPECT_EQ(status, 1);
  ASSERT_GE(failures.size(), 3);
  for (const Json::Value& failure : failures) {
    EXPECT_EQ(failure["smallest"], jsonArray(splitWords("BRIGHT")));
    for (const char* name : {"reference", "result", "difference"}) {
      EXPECT_TRUE(must(readBytes(failure["pictures"][name].asString())).starts_with("\x89PNG"));
    }
  }
  const Finished repeated =
      runProgram({"sh", "-c", "cd \"$1\" && PATH=\"$2:$PATH\" && " + failures[0]["command"].asString(), "sh",
                  folder.path(), programPath("")});
  EXPECT_EQ(repeated.status, 1);
  EXPECT_THAT(repeated.out, HasSubstr("checked 1 of 1, 1 failed"));
}

TEST_F(Verify, TheCommandThatRepeatsAFailureReadsTheSourceInTheSameWay) {
  const Json::Value result =
      verifyText("float k; float4 shade() : SV_Target { return BAD ? sqrt(SIGN * k) : k; }",
                 {"--entry", "fragment=shade", "-D", "SIGN=-1", "--keywords", "_ BAD", "--target", "pack"});
  const Finished repeated = runProgram(
      {"sh", "-c",
       "cd \"$1\" && PATH=\"$2:$PATH\" && " + firstPass(result)["failures"][0]["command"].asString(), "sh",
       folder.path(), programPath("")});
  EXPECT_THAT(repeated.out, HasSubstr("checked 1 of 1, 1 failed")) << repeated.err;
}

TEST_F(Verify, APlantedNanIsCaught) {
  compile("spirv");
  replaceIn(fragmentFile("MAPPED BRIGHT", "spirv"), bytesOfFloat(0.4375F),
            bytesOfFloat(std::numeric_limits<float>::quiet_NaN()));
  EXPECT_GE(verify(output)["failed"].asInt(), 1);
  EXPECT_THAT(errors, HasSubstr("NaN"));
}

TEST_F(Verify, FaultsInTextFilesAreCaught) {
  compile("hlsl,glsl,essl");
  replaceIn(fragmentFile("BRIGHT", "hlsl"), "0.4375", "0.5");
  replaceIn(fragmentFile("MAPPED", "glsl"), "binding = 1", "binding = 5");
  replaceIn(fragmentFile("TILTED", "essl"), "void main()", "void main(");
  verify(output);
  EXPECT_THAT(errors, testing::ContainsRegex("as hlsl: [0-9]+ pixels differ"));
  EXPECT_THAT(errors, HasSubstr("at 5, but the reflection says 1"));
  EXPECT_THAT(errors, HasSubstr("as essl: OpenGL refuses the fragment stage"));
}

TEST_F(Verify, NanFailsEvenIfThePlainBuildHasItToo) {
  verifyText(
      "#pragma fragment f\n#pragma multi_compile _ BAD\nfloat k; float4 f() : SV_Target { return BAD ? "
      "sqrt(-k) : k; }");
  EXPECT_EQ(status, 1);
  EXPECT_THAT(
      errors,
      HasSubstr("variant \"BAD\" fails as pack: 16384 pixels hold NaN or infinity, in the plain build too"));
}

TEST_F(Verify, HalfMeasuresTheErrorAndFailsOnOverflow) {
  const std::string source =
      "#pragma fragment f\nfloat4 f(float2 uv : TEXCOORD0) : SV_Target { min16float x = (min16float)uv.x * "
      "(min16float)SCALE; return x * x; }";
  const Json::Value half = firstPass(verifyText("#define SCALE 3\n" + source, {"--half"}))["half"];
  EXPECT_EQ(status, 0) << errors;
  EXPECT_GT(half["largest_error"].asDouble(), 1e-4);
  EXPECT_LT(half["largest_error"].asDouble(), 5e-3);
  EXPECT_EQ(half["coarse_pixels"], 0);

  EXPECT_GT(
      firstPass(verifyText("#define SCALE 1000\n" + source, {"--half"}))["half"]["overflowed_pixels"].asInt(),
      0);
  EXPECT_THAT(errors, HasSubstr("16-bit arithmetic overflows"));
}

TEST_F(Verify, HalfCoordinatesSampleWhereFloatOnesDo) {
  const Json::Value result = verifyText(
      "#pragma fragment f\nTexture2D T; SamplerState samplerT; float4 f(float2 uv : TEXCOORD0) : SV_Target { "
      "min16float2 h = (min16float2)uv * (min16float)0.9; return T.SampleLevel(samplerT, h, h.x * h.y); }",
      {"--half", "--target", "pack"});
  EXPECT_EQ(firstPass(result)["half"]["checked"], 1) << errors;
  EXPECT_LT(firstPass(result)["half"]["largest_error"].asDouble(), 0.02);
}

TEST_F(Verify, ABuildIn16BitsPassesAndSaysThatItsGlslWasLeftOut) {
  const Json::Value result = verifyText(
      "#pragma fragment f\nfloat4 f(float2 uv : TEXCOORD0) : SV_Target { min16float x = (min16float)uv.x; "
      "return x * x; }",
      {"--profile",
       folder.write("half.xml", R"(<profile format="1"><code half_arithmetic="true"/></profile>)")});
  EXPECT_EQ(status, 0) << errors;
  EXPECT_EQ(firstPass(result)["unchecked_targets"], jsonArray(splitWords("glsl essl")));
}

TEST_F(Verify, AFragmentStageIsCheckedEvenIfTheVertexStageShowsNothing) {
  verifyText(
      "#pragma vertex v\n#pragma fragment f\nfloat k; float4 v(float4 p : POSITION) : SV_Position { return "
      "float4(p.xyz + 9, 1); }"
      "float4 f() : SV_Target { return sqrt(-k); }");
  EXPECT_THAT(errors, HasSubstr("NaN"));
}

TEST_F(Verify, KeywordsThatTheEngineSetsAreDrawnWithBothValues) {
  const std::string profile = folder.write("profile.xml", R"(<profile format="1">
    <keyword name="BRIGHT" form="specialization_constant"/><keyword name="MAPPED" form="uniform_branch"/></profile>)");
  const Json::Value result = verifyText(
      replaceAll(checkedShader, "MAPPED TILTED", "MAPPED\n#define TILTED 0"), {"--profile", profile});
  EXPECT_EQ(status, 0) << errors;
  EXPECT_EQ(firstPass(result)["unseen_keywords"], jsonArray(splitWords("IDLE")));
}

TEST_F(Verify, ShadersOfUnusualShapesPassAndShowTheirKeyword) {
  const Json::Value result = verify(sourcePath("tests/data/verify"));
  EXPECT_EQ(status, 0) << errors;
  EXPECT_EQ(result["checked"], 26);
  for (const Json::Value& shader : result["shaders"]) {
    // Pictures are compared, and what a shader writes to a buffer is not.
    EXPECT_EQ(shader["passes"][0]["unseen_keywords"].size(), shader["name"] == "written_buffer" ? 1 : 0)
        << shader["name"].asString();
  }
}

TEST_F(Verify, ATargetThatCannotBeMadeFailsIfItWasAskedFor) {
  const std::string source = "#pragma fragment f\nfloat4 v[1025]; float4 f() : SV_Target { return v[1024]; }";
  EXPECT_EQ(firstPass(verifyText(source))["unchecked_targets"], jsonArray(splitWords("essl")));
  EXPECT_EQ(status, 0) << errors;
  EXPECT_EQ(verifyText(source, {"--target", "essl"})["failed"], 1);
  EXPECT_THAT(errors, HasSubstr("16400 bytes"));
}

TEST_F(Verify, ItNamesTheMaterialsKeywordsThatNoKeptVariantSwitches) {
  const Json::Value result =
      verify(sourcePath("graphs/brick.xml"), {"--pass", "Universal2D", "--target", "pack"});
  EXPECT_EQ(result["shaders"][0]["fixed_keywords"], jsonArray(splitWords("_WET _MOSS")));
}

TEST_F(Verify, ABrokenInputShowsInTheLastLineAndOnThePage) {
  const Finished finished = runShadetrim(
      {"verify", folder.write("broken.hlsl", "#pragma fragment f\nfloat4 f() : SV_Target { return oops; }"),
       folder.write("sound.hlsl", "#pragma fragment f\nfloat4 f() : SV_Target { return 1; }"), "--report",
       folder.path("report.html")});
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.out, HasSubstr("0 failed; 1 input had errors"));
  EXPECT_THAT(must(readText(folder.path("report.html"))), HasSubstr("oops"));
}

TEST_F(Verify, WithoutADeviceItFails) {
  const Finished finished = runProgram(
      {"env", "VK_ICD_FILENAMES=" + folder.path("none.json"), "VK_DRIVER_FILES=" + folder.path("none.json"),
       programPath("shadetrim"), "verify", folder.write("shader.hlsl", checkedShader)});
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, HasSubstr("there is no Vulkan"));
}

}  // namespace
}  // namespace shadetrim::test
