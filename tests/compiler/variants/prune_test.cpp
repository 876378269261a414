#include "base/error.h"
#include "base/files.h"
#include "base/formats/json.h"
#include "compiler/unity/collection.h"
#include "tests/compiler/unity/scene_project.h"
#include "tests/compiler/variants/random_space.h"
#include "tests/support/process.h"
#include "tests/support/unity_project.h"

namespace shadetrim::test {
namespace {

using Words = std::vector<std::string>;

void runPrune(Words arguments) {
  arguments.insert(arguments.begin(), "prune");
  const Finished pruned = runShadetrim(arguments);
  ASSERT_EQ(pruned.status, 0) << pruned.err;
}

std::string keptList(Words arguments) {
  arguments.insert(arguments.begin(), "prune");
  const Finished pruned = runShadetrim(arguments);
  EXPECT_EQ(pruned.status, 0) << pruned.err;
  return pruned.out;
}

std::string batchOf(const Variants& variants) {
  std::string text;
  for (const std::string& variant : variants) text += "|" + variant;
  return text;
}

/// Compiles the script with Mono and makes the calls in the folder; see unity_stand_ins.cs.
Finished runScript(const TemporaryFolder& folder, const std::string& calls, bool switchedOn,
                   const std::string& script = "Strip.cs") {
  const Finished built = runProgram(
      {"mcs", "-warnaserror", "-langversion:7.2", switchedOn ? "-define:SHADETRIM_STRIP" : "-define:OTHER",
       "-define:UNITY_2022_3_OR_NEWER", "-out:" + folder.path("build.exe"), folder.path(script),
       sourcePath("tests/compiler/variants/unity_stand_ins.cs")});
  EXPECT_EQ(built.status, 0) << built.out << built.err;
  return runProgram({"env", "-C", folder.path(), "mono", "build.exe", folder.write("calls.txt", calls)});
}

TEST(KeptProfile, NamesValuedKeywordsInListsAndInRules) {
  for (const int switches : {1, 10}) {
    const TemporaryFolder folder;
    std::string source = "#pragma fragment f\n#pragma multi_compile TAPS=1 TAPS=4 TAPS=8\n";
    for (int i = 0; i < switches; ++i) source += fmt::format("#pragma multi_compile _ K{}\n", i);
    const std::string shader = folder.write("a.hlsl", source);
    const std::string rules = folder.write(
        "rules.xml", "<profile><forbid keyword='TAPS=8'/><rule expression='(TAPS=4)==K0'/></profile>");
    const std::string kept = keptList({shader, "--profile", rules});
    EXPECT_THAT(kept, HasSubstr("\"TAPS=4 K0\""));
    EXPECT_THAT(kept, HasSubstr(": " + counted(uint64_t{1} << switches, "variant")));
    runPrune({shader, "--profile", rules, "-o", folder.path("kept.xml")});
    EXPECT_EQ(keptList({shader, "--profile", folder.path("kept.xml")}), kept);
  }
}

/// Many random shaders in one folder, with one profile for them all.
struct RandomShaders {
  TemporaryFolder folder;
  std::map<std::string, RandomSpace> spaces;
  std::string profile;

  RandomShaders() {
    std::string rules;
    for (uint32_t seed = 0; spaces.size() < 40; ++seed) {
      RandomSpace space = randomSpace(seed);
      if (space.kept.empty() || space.profile.find("<tier") != std::string::npos) continue;
      const std::string name = fmt::format("s{}", seed);
      folder.write("shaders/" + name + ".hlsl", pragmasOf(space.shader));
      rules += replaceAll(space.profile, "/>", " shader='" + name + "'/>");
      spaces.emplace(name, std::move(space));
    }
    profile = folder.write("rules.xml", "<profile>" + rules + "</profile>");
  }
};

TEST(Prune, JsonListsTheKeptSet) {
  const RandomShaders random;
  const Json::Value json =
      must(parseJson(keptList({random.folder.path("shaders"), "--profile", random.profile, "--json"}), {}));
  ASSERT_EQ(json["shaders"].size(), random.spaces.size());
  for (const Json::Value& shader : json["shaders"]) {
    std::set<Keywords> listed;
    for (const Json::Value& variant : shader["passes"][0]["variants"]) {
      Keywords keywords;
      for (const Json::Value& keyword : variant["keywords"]) keywords.insert(keyword.asString());
      listed.insert(keywords);
    }
    EXPECT_EQ(listed, random.spaces.at(shader["name"].asString()).kept);
  }
}

TEST(Prune, WrittenProfileKeepsTheSameSet) {
  const RandomShaders random;
  const TemporaryFolder& folder = random.folder;
  std::string pragmas = "#pragma fragment frag\n#pragma multi_compile X Y\n";
  for (int i = 0; i < 13; ++i) pragmas += fmt::format("#pragma multi_compile _ K{}\n", i);
  const std::string large = folder.write("large, too.hlsl", pragmas);
  const std::string rules = folder.write("large.xml", R"(<profile><rule keyword="K1" requires="K3 or K4"/>
      <limit keywords="K7 K8 K9" max="2"/><keyword name="X Y" form="uniform_branch"/></profile>)");
  for (const auto& [input, profile] : {std::pair{folder.path("shaders"), random.profile}, {large, rules}}) {
    runPrune({input, "--profile", profile, "-o", folder.path("kept.xml")});
    EXPECT_EQ(keptList({input, "--profile", folder.path("kept.xml")}),
              keptList({input, "--profile", profile}));
  }
  EXPECT_LT(must(readText(folder.path("kept.xml"))).size(), 2000);
  EXPECT_EQ(runShadetrim({"count", large, "--profile", folder.path("kept.xml")}).err, "");
}

TEST(Prune, ScriptKeepsExactlyTheKeptSetInEachStage) {
  const RandomShaders random;
  runPrune(
      {random.folder.path("shaders"), "--profile", random.profile, "-o", random.folder.path("Strip.cs")});
  std::string calls;
  std::string expected;
  for (const auto& [name, space] : random.spaces) {
    for (const Stage stage : {Stage::Vertex, Stage::Fragment}) {
      Variants declared;
      Variants kept;
      for (const Keywords& variant : space.declared) declared.insert(spelled(space.inStage(variant, stage)));
      for (const Keywords& variant : space.kept) kept.insert(spelled(space.inStage(variant, stage)));
      calls += fmt::format("{}|Main|{}{}\n", name, stage == Stage::Vertex ? "Vertex" : "Fragment",
                           batchOf(declared));
      expected += batchOf(kept) + ".\n";
    }
    // Vulkan and OpenGL make one call for both stages.
    calls += name + "|Main|Vertex" + batchOf(spelled(space.declared)) + "\n";
    expected += batchOf(spelled(space.kept)) + ".\n";
  }
  EXPECT_EQ(runScript(random.folder, calls, true).out, expected);
}

TEST(Prune, ScriptOnlyReportsUntilSwitchedOnAndSparesUnknownPasses) {
  const UnityProjectFolder project;
  project.writeMaterial("Plain", litGuid, "");
  const std::string profile = project.write("rules.xml", "<profile><forbid keyword='FOG_EXP'/></profile>");
  runPrune({"--project", project.path(), "--profile", profile, "-o", project.path("Strip.cs")});
  const std::string calls =
      "Universal Render Pipeline/Lit|ForwardLit|Fragment|FOG_EXP|FOG_LINEAR _NORMALMAP|FOG_EXP NEW|FOG_EXP "
      "STEREO_MULTIVIEW_ON\n"
      "Universal Render Pipeline/Lit|NewPass|Fragment|FOG_EXP\nOther/Lit|ForwardLit|Fragment|FOG_EXP\n";
  EXPECT_EQ(runScript(project, calls, true).out, "|FOG_LINEAR _NORMALMAP.\n|FOG_EXP.\n|FOG_EXP.\n");
  const Finished reporting = runScript(project, calls, false);
  EXPECT_THAT(reporting.out,
              HasSubstr("|FOG_EXP|FOG_LINEAR _NORMALMAP|FOG_EXP NEW|FOG_EXP STEREO_MULTIVIEW_ON."));
  EXPECT_THAT(reporting.err, HasSubstr("would strip 3 of 4 variants"));
}

TEST(Prune, ScriptKeepsWhatAnyPassOfOneNameWants) {
  const TemporaryFolder folder;
  const auto subShader = [](const char* pragma) {
    return fmt::format(
        "SubShader {{ Pass {{ Name \"Lit\" HLSLPROGRAM\n#pragma fragment f\n#pragma multi_compile "
        "{}\nENDHLSL }} }}\n",
        pragma);
  };
  const std::string shader =
      folder.write("two.shader", "Shader \"Two\" {\n" + subShader("_ A B") + subShader("_ C") + "}");
  runPrune({shader, "--profile",
            folder.write("p.xml", "<profile><fix keyword='A' value='on'/><forbid keyword='C'/></profile>"),
            "-o", folder.path("Strip.cs")});
  EXPECT_EQ(runScript(folder, "Two|Lit|Fragment||A\n", true).out, "||A.\n");
}

TEST(Prune, ScriptAsksWhichKeywordsAPassHasAndNeverEmptiesIt) {
  const SceneProject project(
      "#pragma multi_compile_fog\n#pragma multi_compile LOW HIGH\n#pragma multi_compile _ A\n#pragma "
      "multi_compile _ B");
  const std::string profile = project.write(
      "p.xml", "<profile><forbid keywords='FOG_EXP LOW'/><rule keyword='A' requires='B'/></profile>");
  runPrune({"--project", project.path(), "--profile", profile, "-o", project.path("Strip.cs")});
  EXPECT_EQ(runScript(project,
                      "Wall||Vertex|LOW|HIGH|FOG_EXP HIGH\n"           // an unnamed pass
                      "Wall||Vertex||FOG_LINEAR|FOG_EXP\n"             // a platform without the second set
                      "Wall||Vertex|LOW|LOW FOG_LINEAR|LOW FOG_EXP\n"  // or with a part of it
                      "Wall||Vertex||A\nWall||Vertex:B||A\n"
                      "Wall||Vertex|FOG_EXP HIGH NEW|FOG_EXP HIGH\n",
                      true)
                .out,
            "|HIGH.\n||FOG_LINEAR.\n|LOW|LOW FOG_LINEAR.\n||A.\n|.\n|FOG_EXP HIGH.\n");
}

std::string tintGraph(const std::string& subTarget) {
  return R"({"m_SGVersion":3,"m_Type":"UnityEditor.ShaderGraph.GraphData","m_ObjectId":"g","m_Path":"Own","m_Nodes":[],"m_Edges":[],"m_Keywords":[{"m_Id":"k"}],"m_ActiveTargets":[{"m_Id":"t"}]}

{"m_Type":"UnityEditor.ShaderGraph.ShaderKeyword","m_ObjectId":"k","m_DefaultReferenceName":"_TINT","m_KeywordType":1,"m_KeywordDefinition":1,"m_KeywordStages":63,"m_Entries":[{"referenceName":""},{"referenceName":"RED"},{"referenceName":"BLUE"}]}

{"m_Type":"UnityEditor.Rendering.Universal.ShaderGraph.UniversalTarget","m_ObjectId":"t","m_ActiveSubTarget":{"m_Id":"s"}}

{"m_ObjectId":"s","m_Type":"UnityEditor.Rendering.Universal.ShaderGraph.Universal)" +
         subTarget + "SubTarget\"}\n";
}

TEST(Prune, PackageStripsGraphsButKeepsTheirNoneEntryAndOnlyItsRulesChange) {
  const SceneProject project;
  project.writeAsset("Mesh.shadergraph", tintGraph("Unlit"));
  project.writeAsset("Sprite.shadergraph", tintGraph("SpriteLit"));
  const std::string package = "Packages/com.shadetrim.stripper/";
  const auto prune = [&](const std::string& keywords, const std::string& folder) {
    return runShadetrim({"prune", "--project", project.path(), "--format", "package", "-o",
                         project.path(folder), "--profile",
                         project.write("p.xml", "<profile><forbid keywords='" + keywords + "'/></profile>")});
  };
  ASSERT_EQ(prune("FOG_LINEAR", package).err, "");
  const std::string code = must(peekBytes(project.path(package + "Editor/ShadetrimStripper.cs")));
  ASSERT_EQ(prune("FOG_EXP _TINT_BLUE", package).status, 0);
  EXPECT_EQ(must(peekBytes(project.path(package + "Editor/ShadetrimStripper.cs"))), code);
  for (const std::string& file : must(listFiles(project.path(package))))
    EXPECT_TRUE(file.ends_with(".meta") || isFile(file + ".meta")) << file;
  EXPECT_EQ(runScript(project,
                      "Own/Mesh|Universal Forward|Fragment||_TINT_RED|_TINT_BLUE|FOG_EXP|FOG_EXP _TINT_RED "
                      "NEW|_TINT_RED NEW\n"
                      "Own/Sprite|Sprite Lit|Fragment||_TINT_RED|_TINT_BLUE\n",
                      true, package + "Editor/ShadetrimStripper.cs")
                .out,
            "||_TINT_RED|_TINT_RED NEW.\n||_TINT_RED.\n");
  EXPECT_THAT(prune("FOG_EXP", "Assets").err, HasSubstr("holds other files"));
}

TEST(Prune, AGraphsWrittenProfileServesWithoutItsProject) {
  const SceneProject project;
  const std::string graph = project.writeAsset("Mesh.shadergraph", tintGraph("Unlit"));
  runPrune({graph, "--project", project.path(), "-o", project.path("kept.xml")});
  EXPECT_EQ(jsonOf({"count", graph, "--profile", project.path("kept.xml")})["total"]["emitted"],
            project.count({graph})["total"]["emitted"]);
}

TEST(Prune, AListOfVariantsLeavesPostProcessingAloneAndAVisibleEffectIsNeeded) {
  const SceneProject project("#pragma multi_compile _ A", {.renderer = withPostProcessing});
  const auto prune = [&](const std::string& rule) {
    return runShadetrim({"prune", "--project", project.path(), "--format", "csharp", "--profile",
                         project.write("p.xml", "<profile>" + rule + "</profile>")});
  };
  EXPECT_THAT(prune("<variant keywords=''/>").out,
              testing::AllOf(HasSubstr("\"Wall;"), testing::Not(HasSubstr("Hidden/"))));
  project.writeVolumeProfile({filmGrainScript});
  EXPECT_THAT(prune("<forbid keyword='_FILM_GRAIN'/>").out, HasSubstr("UberPost"));
  project.replaceIn("Assets/Profile.asset", filmGrainScript + std::string("}"),
                    filmGrainScript + std::string("}\n  intensity: {m_Value: 0.5}"));
  EXPECT_THAT(prune("<forbid keyword='_FILM_GRAIN'/>").err,
              HasSubstr("Film Grain in Profile needs _FILM_GRAIN"));
}

TEST(Prune, AProfileThatStripsWhatTheBuildNeedsWritesNoScript) {
  const SceneProject project(
      "#pragma multi_compile_fog\n#pragma shader_feature WET\n#pragma multi_compile _ SNOW");
  project.writeAsset("Level.unity", sceneText({"Wall.mat"}, "m_Fog: 1\nm_FogMode: 2"));
  project.writeMaterial("Wall", guidFor("Wall.shader"), "WET SNOW");
  for (const auto& [keyword, message] : {std::pair{"FOG_EXP", "the scene Level.unity needs FOG_EXP"},
                                         {"WET", "the material 'Wall' needs WET"},
                                         {"SNOW", "the material 'Wall' needs WET SNOW"}}) {
    const Finished pruned = runShadetrim(
        {"prune", "--project", project.path(), "-o", project.path("Strip.cs"), "--profile",
         project.write("p.xml", fmt::format("<profile><forbid keyword='{}'/></profile>", keyword))});
    EXPECT_EQ(pruned.status, 1);
    EXPECT_THAT(pruned.err, HasSubstr(message));
    EXPECT_FALSE(isFile(project.path("Strip.cs")));
  }
}

TEST(Prune, ScriptWithoutAProjectWarnsThatMaterialsAreNotAsked) {
  EXPECT_THAT(runShadetrim({"prune", "urp:Lit", "--format", "csharp"}).err,
              HasSubstr("even where a material needs them"));
}

TEST(Prune, UsersNamesStayTextInTheScript) {
  const TemporaryFolder folder;
  const std::string name = "물 \"} \\ {0}";
  const std::string shader =
      folder.write(name + ".hlsl", "#pragma fragment frag\n#pragma multi_compile _ A\n");
  runPrune({shader, "--variant", "", "-o", folder.path("Strip.cs")});
  EXPECT_EQ(runScript(folder, name + "|Main|Fragment||A\n", true).out, "|.\n");
}

TEST(Prune, CollectionHoldsTheKeptVariantsAndNoneIsStale) {
  const UnityProjectFolder project({.asset = "m_MixedLightingSupported: 0\nm_SupportsLightCookies: 0"});
  project.writeMaterial("Bumpy", litGuid, "_NORMALMAP");
  const std::string path = project.path("Assets/Warm.shadervariants");
  runPrune({"--project", project.path(), "--pass", "ForwardLit", "--pass", "ShadowCaster", "-o", path});
  const std::vector<RecordedShader> shaders = must(parseCollection(must(readText(path)), path));
  ASSERT_EQ(shaders.size(), 1);
  EXPECT_EQ(shaders[0].guid, litGuid);
  EXPECT_EQ(std::ranges::count(shaders[0].variants, 13, &RecordedVariant::passType), 448);
  EXPECT_EQ(std::ranges::count(shaders[0].variants, 8, &RecordedVariant::passType), 8);
  const Json::Value counted = project.count();
  EXPECT_EQ(counted["project"]["stale"].size(), 0);
  EXPECT_EQ(passNamed(counted, "Lit", "ForwardLit")["kept"], "448");
}

TEST(Prune, FailedInputLeavesTheOldFile) {
  const TemporaryFolder folder;
  const std::string output = folder.write("kept.json", "old");
  EXPECT_EQ(runShadetrim({"prune", "urp:Unlit", folder.path("absent.hlsl"), "-o", output}).status, 1);
  EXPECT_EQ(must(readText(output)), "old");
}

}  // namespace
}  // namespace shadetrim::test
