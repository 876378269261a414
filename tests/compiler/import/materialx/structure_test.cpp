#include <fmt/core.h>

#include "base/files.h"
#include "base/text.h"
#include "compiler/graph/catalogue.h"
#include "compiler/graph/graph_xml.h"
#include "tests/compiler/import/materialx/documents.h"
#include "tests/support/process.h"
#include "tests/support/results.h"

namespace shadetrim::test {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;

auto isColor(float red, float green, float blue) {
  return testing::Pointwise(testing::FloatNear(1e-4), Float4{red, green, blue, 1});
}

const std::string graphWithInterface = R"(
  <nodegraph name="tones">
    <input name="tint" type="color3" value="0.5, 0.25, 2" uiname="Tint"/>
    <input name="gain" type="float" value="2" uimin="0" uimax="9" uisoftmax="4"/>
    <input name="unread" type="float" value="1"/>
    <multiply name="bright" type="color3">
      <input name="in1" type="color3" interfacename="tint"/><input name="in2" type="float" interfacename="gain"/>
    </multiply>
    <add name="lifted" type="color3">
      <input name="in1" type="color3" nodename="bright"/><input name="in2" type="float" value="1"/>
    </add>
    <output name="plain" type="color3" nodename="bright"/>
    <output name="raised" type="color3" nodename="lifted"/>
  </nodegraph>)";

TEST(MaterialXStructure, InterfaceInputsArePropertiesThatAMaterialSets) {
  const std::string document = mtlxDocument(graphWithInterface + R"(
    <surface_unlit name="shader" type="surfaceshader"><input name="emission_color" type="color3" nodegraph="tones" output="raised"/></surface_unlit>
    <surfacematerial name="Paint" type="material"><input name="surfaceshader" type="surfaceshader" nodename="shader"/></surfacematerial>)");
  const ImportedMtlx imported = must(importMtlx(document));
  EXPECT_THAT(namesOf(imported.graphs), ElementsAre("Paint"));
  EXPECT_THAT(imported.propertyNames(), UnorderedElementsAre("tint", "gain"));
  EXPECT_EQ(imported.property("tint").label, "Tint");
  EXPECT_THAT(imported.property("gain").range, ElementsAre(0, 4));
  EXPECT_THAT(drawMtlx(document), isColor(2, 1.5, 5));
  EXPECT_THAT(drawMtlx(document, {.inputs = {.values = {{"gain", {4}}}}}), isColor(3, 2, 9));
}

TEST(MaterialXStructure, WithoutAMaterialEachOutputIsAnUnlitShader) {
  const ImportedMtlx imported = must(importMtlx(mtlxDocument(graphWithInterface)));
  EXPECT_THAT(namesOf(imported.graphs), ElementsAre("tones_plain", "tones_raised"));
  EXPECT_EQ(imported.graphs[0].options.surface, Surface::Unlit);
  EXPECT_THAT(drawUnlitGraph(imported.graphs[0]).at(), isColor(1, 0.5, 4));
}

TEST(MaterialXStructure, DefinitionsAreChosenByTypeAndVersionAndMayUseOthers) {
  const auto scaling = [](const std::string& name, const std::string& type, const std::string& more,
                          int factor) {
    return fmt::format(R"(
      <nodedef name="ND_{0}" node="grow" {2}><input name="in" type="{1}" value="1"/><output name="out" type="{1}"/></nodedef>
      <nodegraph name="NG_{0}" nodedef="ND_{0}">
        <multiply name="m" type="{1}"><input name="in1" type="{1}" interfacename="in"/><input name="in2" type="float" value="{3}"/></multiply>
        <output name="out" type="{1}" nodename="m"/>
      </nodegraph>)",
                       name, type, more, factor);
  };
  const std::string body =
      scaling("old", "float", R"(version="1")", 2) +
      scaling("new", "float", R"(version="2" isdefaultversion="true")", 3) +
      scaling("pair", "vector2", "", 5) + R"(
    <nodedef name="ND_base" node="base"><input name="uv" type="vector2" defaultgeomprop="UV0"/>
      <output name="first" type="float"/><output name="second" type="vector2"/></nodedef>
    <nodedef name="ND_both" node="both" inherit="ND_base"><input name="x" type="float" value="7"/></nodedef>
    <implementation name="IM_both" nodedef="ND_both" nodegraph="NG_both"/>
    <nodegraph name="NG_both">
      <grow name="a" type="float" version="1"><input name="in" type="float" interfacename="x"/></grow>
      <grow name="b" type="vector2"><input name="in" type="vector2" interfacename="uv"/></grow>
      <output name="first" type="float" nodename="a"/><output name="second" type="vector2" nodename="b"/>
    </nodegraph>)" +
      mtlxNodes(
          "both:multioutput; extract in=@.second; grow in=4; combine3:color3 in1=@0.first in2=@1 in3=@2") +
      R"(<output name="out" type="color3" nodename="last"/>)";
  EXPECT_THAT(drawMtlx(mtlxDocument(body)), isColor(14, 2.5, 12));
  EXPECT_THAT(must(importMtlx(mtlxDocument(body))).propertyNames(), ElementsAre("last2_in"));
}

TEST(MaterialXStructure, ChannelsOf138ArePickedAtEveryLink) {
  EXPECT_THAT(drawMtlx(mtlxDocument(R"(
    <nodegraph name="g">
      <constant name="c" type="color3"><input name="value" type="color3" value="1, 2, 3"/></constant>
      <output name="out" type="vector2" nodename="c" channels="bg"/>
    </nodegraph>
    <surface_unlit name="s" type="surfaceshader"><input name="emission_color" type="color3" nodegraph="g" channels="y0x"/></surface_unlit>)",
                                    R"(version="1.38")")),
              isColor(2, 0, 3));
}

TEST(MaterialXStructure, ValuesComeInLinearColourMetresAndDegrees) {
  const auto valueOf =
      [](const std::string& attributes) {
        return must(importMtlx(mtlxDocument(
                        R"(<unitdef name="d" unittype="distance"><unit name="hand" scale="0.1"/></unitdef>
      <input name="x" )" + attributes +
                            R"(/><output name="out" type="vector4" interfacename="x" channels="xxx1"/>)",
                        R"(version="1.39" colorspace="srgb_texture")")))
            .property("x")
            .value;
      };
  const auto near = [](const std::vector<float>& numbers) {
    return testing::Pointwise(testing::FloatNear(1e-4), numbers);
  };
  EXPECT_THAT(valueOf(R"(type="color4" value="0.5, 0, 1, 0.5")"), near({0.2140411, 0, 1, 0.5}));
  EXPECT_THAT(valueOf(R"(type="vector3" value="0.5, 0, 1")"), near({0.5, 0, 1}));
  EXPECT_THAT(valueOf(R"(type="color3" value="0.5, 0, 1" colorspace="gamma24")"), near({0.1894646, 0, 1, 1}));
  for (const auto& [space, red] : {std::pair("Utility - sRGB - Texture", 0.2140411F),
                                   {"scene-linear Rec.709-sRGB", 0.5F},
                                   {"ACES - ACEScg", 0.8525255F}}) {
    EXPECT_NEAR(valueOf(fmt::format(R"(type="color3" value="0.5, 0, 0" colorspace="{}")", space))[0], red,
                1e-4)
        << space;
  }
  for (const std::string space : {"acescg", "lin_ap0_scene", "srgb_displayp3", "adobergb", "lin_rec2020"}) {
    EXPECT_THAT(valueOf(R"(type="color3" value="1, 1, 1" colorspace=")" + space + "\""), near({1, 1, 1, 1}))
        << "white in " << space;
  }
  EXPECT_THAT(valueOf(R"(type="vector2" value="10, 100" unit="inch" unittype="distance")"),
              near({0.254, 2.54}));
  EXPECT_THAT(valueOf(R"(type="float" value="5" unit="hand" unittype="distance")"), near({0.5}));
  EXPECT_THAT(valueOf(R"(type="float" value="1.5707963" unit="radian" unittype="angle")"), near({90}));
}

TEST(MaterialXStructure, IncludedFilesAreReadOnceAndKeepTheirOwnFolder) {
  const TemporaryFolder folder;
  folder.write("재질 모음/wood.mtlx",
               mtlxDocument(mtlxNodes("image:color3 file=oak.png", "wood"),
                            R"(version="1.38" fileprefix="maps/" colorspace="srgb_texture")"));
  folder.write("other.mtlx", mtlxDocument(R"(<xi:include href="재질 모음\wood.mtlx"/>)"));
  const ImportedMtlx imported = must(importMtlxFile(folder.write("main.mtlx", mtlxDocument(R"(
    <xi:include href="other.mtlx"/><xi:include href="재질 모음/wood.mtlx"/><output name="out" type="color3" nodename="wood"/>)"))));
  EXPECT_EQ(imported.property("wood_file").imagePath, "재질 모음/maps/oak.png");
  EXPECT_EQ(imported.property("wood_file").colorSpace, "srgb");
  EXPECT_EQ(imported.warnings, "");
}

TEST(MaterialXStructure, TheStandardLibraryNeedNotBeFound) {
  const std::string body = R"(<xi:include href="libraries/stdlib/stdlib_defs.mtlx"/>)" +
                           mtlxNodes("surface_unlit:surfaceshader emission=0.5");
  EXPECT_THAT(drawMtlx(mtlxDocument(body)), isColor(0.5, 0.5, 0.5));
}

TEST(MaterialXStructure, AGraphWithoutOutputsMayHoldTheMaterial) {
  const std::string nodes =
      mtlxNodes("surface_unlit:surfaceshader emission=0.5; surfacematerial:material surfaceshader=@");
  EXPECT_THAT(drawMtlx(mtlxDocument("<nodegraph name='all'>" + nodes + "</nodegraph>")),
              isColor(0.5, 0.5, 0.5));
}

TEST(MaterialXStructure, NamesStayTextWhateverTheyHold) {
  EXPECT_THAT(drawMtlx(mtlxDocument(R"(
    <input name="float" type="float" value="1"/><input name="*/ 금.x;" type="float" value="2"/><input name="true" type="float" value="3"/>
    <combine3 name="0 }" type="color3"><input name="in1" type="float" interfacename="float"/>
      <input name="in2" type="float" interfacename="*/ 금.x;"/><input name="in3" type="float" interfacename="true"/></combine3>
    <output name="../out" type="color3" nodename="0 }"/>)")),
              isColor(1, 2, 3));
}

const std::string twoMaterials = mtlxDocument(
    mtlxNodes("surface_unlit:surfaceshader emission=0.5; surfacematerial:material surfaceshader=@", "Dim") +
    mtlxNodes("noise3d:color3; surface_unlit:surfaceshader emission_color=@; surfacematerial:material "
              "surfaceshader=@",
              "Noisy"));

TEST(MaterialXCommands, CompileGivesEachMaterialAFolder) {
  const TemporaryFolder folder;
  const std::string file = folder.write("Set.MTLX", "\xEF\xBB\xBF" + replaceAll(twoMaterials, "\n", "\r\n"));
  const Finished run = runShadetrim(
      {"compile", file, "-o", folder.path("out"), "--pass", "ForwardLit", "--sample", "1", "-j", "1"});
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_TRUE(isFile(folder.path("out/Set/manifest.json")));
  EXPECT_TRUE(isFile(folder.path("out/Set-Noisy/manifest.json")));
}

TEST(MaterialXCommands, ImportWritesGraphsThatDrawTheSame) {
  const TemporaryFolder folder;
  const std::string file = folder.write("set.mtlx", twoMaterials);
  ASSERT_EQ(runShadetrim({"import", file, "-o", folder.path("set.xml")}).status, 0);
  Sources sources;
  const std::vector<Graph> graphs = must(importMtlxFile(file)).graphs;
  EXPECT_THAT(drawUnlitGraph(must(readGraphXml(folder.path("set.xml"), {}, sources))).at(),
              isColor(0.5, 0.5, 0.5));
  EXPECT_EQ(
      drawUnlitGraph(must(readGraphXml(folder.path("set-Noisy.xml"), {}, sources)), {.width = 5}).colors[0],
      drawUnlitGraph(graphs[1], {.width = 5}).colors[0]);
  EXPECT_THAT(runShadetrim({"import", file}).err, HasSubstr("choose one with --material: Dim, Noisy"));
  EXPECT_THAT(runShadetrim({"import", file, "--material", "Noisy"}).out, HasSubstr("mx_noise3d"));
}

}  // namespace
}  // namespace shadetrim::test
