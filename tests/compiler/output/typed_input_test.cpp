#include <fmt/core.h>

#include "base/text.h"
#include "tests/compiler/output/build_folder.h"

// Files as people really save and type them.
namespace shadetrim::test {
namespace {

/// Compiles one file, named `name`, to GLSL.
struct TypedFile : TemporaryFolder {
  TypedFile(const std::string& name, const std::string& text)
      : run(runShadetrim({"compile", write(name, text), "-o", path("out"), "--target", "glsl,pack",
                          "--sample", "1", "--pass", extensionOf(name) == ".xml" ? "ForwardLit" : "Main"})),
        stem(stemOf(name)) {}

  Json::Value manifest() const {
    return must(parseJson(must(readText(path("out/" + stem + "/manifest.json"))), {}));
  }

  Finished run;
  std::string stem;
};

std::string labelledShader(std::string_view label, std::string_view code = "") {
  return fmt::format(R"(Shader "S" {{ Properties {{ _A ("{}", Float) = 1 }} SubShader {{ Pass {{ Name "Main"
HLSLPROGRAM
#pragma fragment f
{}
float4 f() : SV_Target {{ return 1; }}
ENDHLSL }} }} }})",
                     label, code);
}

std::string labelledGraph(std::string_view declaration, std::string_view label) {
  return fmt::format(
      R"({}<graph surface="unlit"><property name="_S" label="{}" type="float"/><output/></graph>)",
      declaration, label);
}

}  // namespace

TEST(Encoding, AGraphIsReadInTheEncodingThatItDeclares) {
  for (const auto& [encoding, bytes, label] : {std::tuple("ISO-8859-1", "Gr\xF6\xDF\x65", "Größe"),
                                               {"Shift_JIS", "\x94\x5C\\", "能\\"},
                                               {"ks_c_5601-1987", "\xBB\xF6", "색"},
                                               {"ISO-8859-1", "Größe", "Größe"}}) {
    const TypedFile file("a.xml",
                         labelledGraph(fmt::format("<?xml version='1.0' encoding='{}'?>", encoding), bytes));
    ASSERT_EQ(file.run.err, "");
    EXPECT_EQ(file.manifest()["properties"][0]["label"].asString(), label);
  }
}

TEST(Encoding, AnUndeclaredOneIsNamedInALabelAndHarmlessInAComment) {
  EXPECT_THAT(TypedFile("a.xml", labelledGraph("", "Gr\xF6\xDF")).run.err,
              HasSubstr("a.xml:1: error: 'label' of <property> is not UTF-8"));
  EXPECT_EQ(TypedFile("a.xml", labelledGraph("<!-- Gr\xF6\xDF -->", "A")).run.err, "");
  EXPECT_EQ(TypedFile("a.shader", labelledShader("A", "// \xBB\xF6")).run.err, "");
  for (const char* label : {"\xBB\xF6\xBB\xF3", "\x94\x5C"}) {
    const TypedFile file("a.shader", labelledShader(label));
    EXPECT_THAT(file.run.err, HasSubstr("warning: the label of _A is not UTF-8"));
    EXPECT_EQ(file.manifest()["properties"][0]["label"].asString(), "_A");
  }
}

TEST(Encoding, ALetterThatEndsLikeABackslashSwallowsNoLine) {
  for (const char* letter : {"\x94\x5C", "\xB3\x5C"}) {  // Shift-JIS and Big5
    const std::string code = fmt::format("// {}\r\n#error kept", letter);
    EXPECT_THAT(TypedFile("a.shader", labelledShader("A", code)).run.err, HasSubstr("kept"));
  }
  EXPECT_EQ(TypedFile("a.shader", labelledShader("A", "// 能\\\n#error joined")).run.err, "");
}

TEST(Encoding, AnInvisibleSpaceIsNamed) {
  EXPECT_THAT(TypedFile("a.xml", "<graph><output alpha='1\u30000'/></graph>").run.err,
              HasSubstr("full-width space"));
  EXPECT_THAT(TypedFile("a.xml", "<graph surface='unlit\u200B'/>").run.err, HasSubstr("zero-width space"));
}

TEST(DecimalComma, IsRefusedUnlessTheNumbersFillTheirPort) {
  for (const char* body :
       {"<output smoothness='0,9'/>", "<output smoothness='0, 9'/>", "<output base_color='0,5'/>",
        "<node id='n' type='add' a='0,9' b='1'/><output smoothness='n'/>"}) {
    EXPECT_THAT(TypedFile("a.xml", fmt::format("<graph surface='lit'>{}</graph>", body)).run.err,
                testing::ContainsRegex("has 2 numbers, which is not a .*decimal commas"))
        << body;
  }
  EXPECT_EQ(TypedFile("a.xml",
                      "<graph surface='lit'><node id='n' type='tiling_and_offset' tiling='2,3'/>"
                      "<output base_color='1,0,0' smoothness='n.x'/></graph>")
                .run.err,
            "");
}

TEST(DecimalComma, IsRefusedInAShaderLabColour) {
  const std::string shader = replaceAll(labelledShader("A"), "Float) = 1", "Color) = (0,5, 0,5, 0,5, 1)");
  EXPECT_THAT(TypedFile("a.shader", shader).run.err,
              HasSubstr("has 7 numbers; it seems to have decimal commas"));
}

TEST(Depfile, ListsAnImagesSettingsAndReplacesNeitherTheImageNorTheOutput) {
  const TemporaryFolder folder;
  const std::string graph = folder.write(
      "a.xml",
      "<graph surface='fullscreen'><property name='_M' type='texture2d' image='oak.png'/><output/></graph>");
  folder.write("oak.png", "picture");
  folder.write("oak.png.meta", "wrapU: 1\n");
  const auto compileWith = [&](const char* depfile) {
    return runShadetrim({"compile", graph, "-o", folder.path("out"), "--depfile", folder.path(depfile)})
        .status;
  };
  ASSERT_EQ(compileWith("a.d"), 0);
  EXPECT_THAT(must(readText(folder.path("a.d"))), HasSubstr("oak.png.meta"));
  for (const char* precious : {"oak.png", "out/a/manifest.json"}) {
    const std::string before = must(readBytes(folder.path(precious)));
    EXPECT_NE(compileWith(precious), 0);
    EXPECT_TRUE(holdsBytes(folder.path(precious), before)) << precious;
  }
}

TEST(LibraryIncludes, MatchInAnyLetterCase) {
  for (const char* name :
       {"UnityCg.cginc", "Packages/com.unity.render-pipelines.universal/ShaderLibrary/core.HLSL"})
    EXPECT_EQ(TypedFile("a.shader", labelledShader("A", fmt::format("#include \"{}\"", name))).run.err, "");
}

TEST(Reproducible, AnAbsoluteImagePathDoesNotReachTheOutput) {
  const TemporaryFolder images;
  for (const auto& [written, shown] :
       {std::pair<std::string, std::string>("C:\\Users\\kim\\oak.png", "oak.png"),
        {images.write("oak.png", ""), "../" + fileNameOf(images.path()) + "/oak.png"}}) {
    const TypedFile file("a.xml", "<graph surface='unlit'><property name='_M' type='texture2d' image='" +
                                      written + "'/><output/></graph>");
    EXPECT_EQ(file.manifest()["properties"][0]["image"].asString(), shown);
  }
}

TEST(FolderInput, TakesEveryShaderThatCompilesWhenNamed) {
  const BuildFolder folder;
  const std::string code = "\nfloat4 f() : SV_Target { return 1; }\n";
  folder.write("in/spaces.hlsl", "#pragma\u00A0fragment\u00A0f" + code);
  folder.write("in/comment.hlsl", "/* the stage */ #pragma /**/ fragment f" + code);
  folder.write("in/joined.hlsl", "#pragma \\\n fragment f" + code);
  folder.write("in/entry.inc", "#pragma fragment f\n");
  folder.write("in/included.hlsl", "#include_with_pragmas \"entry.inc\"" + code);
  folder.write("in/helper.hlsl", "/*\n#pragma fragment f\n*/ float g() { return 1; }");
  EXPECT_EQ(folder.build("in/out")["shaders"].size(), 6U);
  const Json::Value again = folder.build("in/out");
  EXPECT_EQ(again["shaders"].size(), 6U);
  EXPECT_EQ(again["diagnostics"].size(), 0U);
}

TEST(FolderInput, NamesWhatLooksLikeAShaderAndIsLeftOut) {
  const BuildFolder folder;
  const Arguments others = {"Stone.mat", "module.spv", "Blur.compute", "Samples~/Old.shader", "shaders.cfg"};
  for (const std::string& name : others) folder.write("in/" + name, "a.hlsl -T ps");
  const Finished finished = runProgram(folder.command("out"));
  EXPECT_EQ(finished.status, 0);
  for (const std::string& name : others) EXPECT_THAT(finished.err, HasSubstr(name + ": note: not compiled"));
}

}  // namespace shadetrim::test
