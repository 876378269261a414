#include "compiler/graph/graph_xml.h"

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "compiler/graph/catalogue.h"
#include "tests/support/graph_probe.h"

namespace shadetrim::test {
namespace {

std::string formatOneGraph() {
  return sourcePath("tests/data/format1/graph.xml");
}

Graph readXmlFile(const std::string& path) {
  Sources sources;
  return must(readGraphXml(path, {}, sources));
}

TEST(GraphXml, FormatOneOpensWhole) {
  EXPECT_EQ(messagesOfFile(formatOneGraph()), "");
  const LibraryVariant wet = compileVariant(formatOneGraph(), "ForwardLit", "_WET _TRIM_SILVER");
  EXPECT_THAT(wet.draw(squareProbe()).at(), isNear({0.10702, 0, 1, 0.75}));
  EXPECT_THAT(drawGraphFile(formatOneGraph(), "_TRIM_GOLD"), isNear({0.21404, 1, 0, 0.75}));

  const ShaderReflection& shader = wet.pack.reflection();
  EXPECT_EQ(shader.name, "banner");
  EXPECT_THAT(namesOf(shader.properties), testing::ElementsAre("_Map", "_Map_ST", "_Tint", "_Lift"));
  EXPECT_EQ(shader.properties[0].label, "Cloth");
  EXPECT_THAT(shader.properties[3].range, testing::ElementsAre(0, 1));
  const RenderState& state = shader.passes[0].state;
  EXPECT_EQ(std::tuple(state.cull, state.depthTest, state.depthWrite, state.sourceColor),
            std::tuple(CullMode::Off, Comparison::Less, true, BlendFactor::SrcAlpha));
}

TEST(GraphXml, WritingAndReadingAgainChangesNothing) {
  std::vector<std::string> files = {formatOneGraph()};
  for (const std::string& file : must(listFiles(sourcePath("graphs")))) {
    if (folderOf(file) == sourcePath("graphs") && extensionOf(file) == ".xml") files.push_back(file);
  }
  for (const std::string& file : files) {
    const TemporaryFolder folder;
    const std::string xml = writeGraphXml(readXmlFile(file), folder.path());
    const std::string copy = folder.write("copy.xml", xml);
    EXPECT_EQ(writeGraphXml(readXmlFile(copy), folder.path()), xml) << file;
    EXPECT_EQ(generatedSource(copy), generatedSource(file)) << file;
  }
}

TEST(GraphXml, AFileSavedOnWindowsInAKoreanFolderGivesTheSameShader) {
  const TemporaryFolder folder;
  const auto copy = [&](const std::string& name, const std::string& as) {
    return folder.write(
        "새 폴더/" + as,
        "\xEF\xBB\xBF" + replaceAll(must(readText(sourcePath("tests/data/format1/" + name))), "\n", "\r\n"));
  };
  copy("graph_library.xml", "graph_library.xml");
  EXPECT_EQ(generatedSource(copy("graph.xml", "My Graph.XML")), generatedSource(formatOneGraph()));
}

TEST(GraphXml, EveryTruncationIsRefused) {
  const std::string text(trimSpace(must(readText(formatOneGraph()))));
  for (size_t length = 0; length < text.size(); ++length) {
    Sources sources;
    sources.provide(formatOneGraph(), text.substr(0, length));
    EXPECT_THAT(errorOf(readGraphXml(formatOneGraph(), {}, sources)), HasSubstr("graph.xml")) << length;
  }
}

TEST(GraphXml, MistakesAreNamedWithTheirLineAndTheNearestName) {
  const std::pair<std::string, std::string> mistakes[] = {
      {"\n<node id='a' type='mutliply'/>",
       "graph.xml:2: error: node 'a' has the unknown type 'mutliply'; did you mean 'multiply'?"},
      {"<node id='a' type='lerp' tt='1'/>", "node 'a' (lerp) has no input or option 'tt'"},
      {"<property name='_Tint' type='color'/><node id='a' type='sine' in='_Tnit'/>", "did you mean '_Tint'?"},
      {"<node id='b' type='time'/><node id='a' type='sine' in='b.sine_tim'/>", "did you mean 'sine_time'?"},
      {"<node id='a' type='blend' mode='overlai'/>", "did you mean 'overlay'?"},
      {"<node id='a' type='sine' in='@uv9'/>", "'@uv9', which is not a built-in value"},
      {"<node id='a' type='sine' in='0,5 0,2'/>", "input 'in' of node 'a'"},
      {"<node id='a' type='sine' in='1e60'/>", "too large for a float"},
      {"<node id='a' type='sine' in='@time.y'/>", "takes the components .y of a float"},
      {"<node id='a' type='sine'/><node id='a' type='sine'/>", "the name 'a' is given to two things"},
      {"<node id='a' type='sine' in='b'/><node id='b' type='sine' in='a'/>", "part of a cycle: a -> b -> a"},
      {"<node id='b' type='sampler_state'/><node id='a' type='sine' in='b'/>",
       "type mismatch: input 'in' of node 'a' takes a number or vector, but is given a sampler"},
      {"<node id='a' type='keyword' keyword='_WET'/>", "the keyword '_WET', which no <keyword> declares"},
      {"<property name='a' type='vector3' value='1 2'/>", "has 2 numbers, which is not a vector3"},
      {"<proprety/>", "did you mean 'property'?"},
      {"<include file='absent.xml'/>", "cannot read the included file 'absent.xml'"},
      {"\n<<<<<<< HEAD\n<node id='a' type='sine'/>\n=======\n>>>>>>> theirs\n",
       "graph.xml:2: error: the file holds merge conflict markers"}};
  for (const auto& [body, message] : mistakes)
    EXPECT_THAT(messagesOfBody(body + "<output base_color='a'/>"), HasSubstr(message));
}

TEST(GraphXml, ALaterFormatIsRefusedByName) {
  const TemporaryFolder folder;
  EXPECT_THAT(messagesOfFile(folder.write("new.xml", "<graph format='2'><wires/></graph>")),
              HasSubstr("the file has format 2; this shadetrim reads format 1"));
}

TEST(GraphXml, AMistakeThatReachesNoOutputIsAWarning) {
  const std::string messages =
      messagesOfBody("<node id='a' type='no_such'/><node id='b' type='sine' in='a'/><output/>");
  EXPECT_THAT(
      messages,
      HasSubstr("warning: node 'a' has the unknown type 'no_such' (ignored, since it reaches no output)"));
  EXPECT_THAT(messages, testing::Not(HasSubstr("error")));
}

TEST(GraphXml, AStageIsRefusedWhatOnlyTheOtherCanCompute) {
  EXPECT_THAT(messagesOfBody("\n<node id='map' type='sample_texture_2d'/>\n<node id='a' type='sine' "
                             "in='map'/><output position='a'/>"),
              HasSubstr("graph.xml:2: error: node 'map' (sample_texture_2d) works only in the fragment "
                        "stage, but it feeds 'position'"));
  EXPECT_THAT(messagesOfBody("<node id='a' type='vertex_id'/><output base_color='a'/>"),
              HasSubstr("pass it on through an interpolator"));
  EXPECT_EQ(
      messagesOfBody("<node id='map' type='sample_texture_2d' mip_mode='lod'/><output position='map'/>"), "");
}

}  // namespace
}  // namespace shadetrim::test
