#include "tests/support/graph_probe.h"

namespace shadetrim::test {
namespace {

TEST(GraphTypes, WiresAreCutFilledOrPaddedToTheirPorts) {
  expectWires(R"(
      <property name="_F" type="float" value="3"/><property name="_V2" type="vector2" value="1 2"/>
      <property name="_V4" type="vector4" value="0 20 30 40"/><property name="_On" type="bool" value="true"/>
      <property name="_M" type="matrix3" value="1 2 3  4 5 6  7 8 10"/>
      <node id="narrowest" type="add" a="_V2" b="_V4"/>
      <node id="filled" type="add" a="_F" b="_V4"/>
      <node id="by_default" type="dot_product" a="_V2"/>
      <node id="by_x" type="branch" predicate="_V4" true="1" false="2"/>
      <node id="counted" type="add" a="_On" b="true"/>
      <node id="parts" type="split" in="_F"/>
      <node id="column" type="multiply" a="_M" b="_V2"/>
      <node id="row" type="multiply" a="_V2" b="_M"/>)",
              {{"narrowest", {1, 22, 0, 1}},
               {"filled", {3, 23, 33, 43}},
               {"by_default", {2, 2, 2, 2}},
               {"by_x", {2}},
               {"counted", {2}},
               {"parts.g", {0}},
               {"_V4.wzy", {40, 30, 20, 1}},
               {"column", {5, 14, 23}},
               {"row", {9, 12, 15}}});
}

TEST(GraphTypes, ColoursAreConvertedToTheSpaceOfTheGraph) {
  const std::string body = R"(<property name="_Paint" type="color" value="0.5 0.5 0.5 0.5"/>
                              <property name="_Glow" type="color" hdr="true" value="0.5"/>)";
  expectWires(body, {{"_Paint", {0.21404, 0.21404, 0.21404, 0.5}},
                     {"_Glow", {0.5}},
                     {"srgb 0.5", {0.21404}},
                     {"linear 0.5", {0.5}}});
  expectWires(body, {{"_Paint", {0.5}}, {"_Glow", {0.73536}}, {"srgb 0.5", {0.5}}, {"linear 0.5", {0.73536}}},
              squareProbe(), "", "color_space='gamma'");
}

TEST(GraphTypes, AMatrixCannotGrow) {
  EXPECT_THAT(
      messagesOfBody(
          R"(<subgraph name="s"><input name="m" type="matrix4"/><output name="o" type="float"/></subgraph>
                                <node id="small" type="matrix2"/><node id="a" type="s" m="small"/><output base_color="a"/>)"),
      HasSubstr("input 'm' of node 'a' takes a matrix4, but is given a matrix2"));
}

TEST(GraphTypes, SubgraphsNestAndCarryEveryKindOfValue) {
  Probe probe = squareProbe();
  probe.inputs.textures["_Map"] = quadrantTexture();
  probe.inputs.values["_Map_ST"] = {1, 1, 0.5, 0};
  expectWires(R"(
      <property name="_Map" type="texture2d" tiling="true"/>
      <subgraph name="inner">
        <input name="map" type="texture2d"/><input name="ramp" type="gradient"/>
        <input name="uv" type="vector2" value="0.25 0.75"/>
        <node id="texel" type="sample_texture_2d" texture="map" uv="uv"/>
        <node id="color" type="sample_gradient" gradient="ramp" time="0.25"/>
        <node id="wired" type="branch_on_input_connection" input="uv" connected="7" not_connected="8"/>
        <output name="texel" type="vector3" from="texel"/><output name="color" type="float" from="color"/>
        <output name="wired" type="float" from="wired"/><output name="same" type="texture2d" from="map"/>
      </subgraph>
      <subgraph name="outer">
        <input name="map" type="texture2d"/>
        <node id="first" type="inner" map="map"/>
        <node id="second" type="inner" map="first.same" uv="first.texel"/>
        <output name="texel" type="vector4" from="first.texel"/><output name="wired" type="float" from="second.wired"/>
      </subgraph>
      <node id="ramp" type="gradient"/>
      <node id="nested" type="outer" map="_Map"/>
      <node id="direct" type="inner" ramp="ramp" uv="0.25 0.25"/>)",
              {{"nested.texel", {0, 1, 0, 1}},
               {"nested.wired", {7}},
               {"direct.wired", {8}},
               {"direct.color", {0.25}},
               {"direct.texel", {1, 1, 1}}},
              probe);
}

TEST(GraphTypes, ASubgraphThatCallsItselfIsRefused) {
  EXPECT_THAT(messagesOfBody(R"(
      <subgraph name="ping"><node id="to_pong" type="pong"/><output name="o" type="float" from="to_pong"/></subgraph>
      <subgraph name="pong"><node id="to_ping" type="ping"/><output name="o" type="float" from="to_ping"/></subgraph>
      <node id="a" type="ping"/><output base_color="a"/>)"),
              HasSubstr("graph.xml:3: error: node 'to_ping' makes a cycle"));
}

}  // namespace
}  // namespace shadetrim::test
