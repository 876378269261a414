#include <fmt/core.h>

#include "base/text.h"
#include "tests/support/graph_probe.h"

namespace shadetrim::test {
namespace {

TEST(GraphNames, GeneratedCodeReadsLikeTheGraph) {
  const TemporaryFolder folder;
  const std::string source = generatedSource(folder.write("brick.xml", R"(<graph>
      <property name="_BaseMap" type="texture2d"/><property name="_Tint" type="color"/>
      <node id="map" type="sample_texture_2d" texture="_BaseMap"/>
      <node id="tinted" type="multiply" a="map.rgba" b="_Tint"/><output base_color="tinted"/></graph>)"));
  EXPECT_THAT(source, HasSubstr(R"(
    float4 map_rgba = _BaseMap.Sample(sampler_BaseMap, IN.uv0.xy);
    float4 tinted_out = map_rgba * _Tint;
    surface.BaseColor = tinted_out.xyz;
)"));
}

TEST(GraphNames, WhateverIsTypedStaysAName) {
  const std::vector<std::string> names = {
      "two words",   "색상",         "불투명도", "a&quot;b", "*/ discard; /*", "float",   "sampler",
      "IN",          "surface",      "lerp",     "PI",       "_Time",          "USE_FOG", "_CLEARCOAT",
      "gl_Position", "a&#10;#error", "a\\",      "$T",       "__LINE__",       "x__y"};
  std::string body;
  std::vector<WireValue> expected;
  for (size_t i = 0; i < names.size(); ++i) {
    body += fmt::format(R"(<property name="{0}" type="float" value="{1}"/>
        <function name="f{0}"><input name="p{1}" parameter="{0}" type="float"/><output name="{0}!" type="float"/><code/></function>
        <subgraph name="s{0}"><input name="x" type="float"/><node id="{0}" type="sine" in="0"/><node id="user" type="f{0}"/>
          <node id="zero" type="add" a="{0}" b="user"/><node id="sum" type="add" a="x" b="zero"/>
          <output name="{0}" type="float" from="sum"/></subgraph>
        <node id="{0}?" type="s{0}" x="{0}"/>)",
                        names[i], i);
    expected.push_back({names[i] + "?", {static_cast<float>(i)}});
  }
  expectWires(body, expected);
}

TEST(GraphNames, APropertyThatMustBeRenamedSaysSo) {
  EXPECT_THAT(messagesOfBody("<property name='Base Color' type='color'/><output/>"),
              HasSubstr("the property 'Base Color' is named Base_Color in the shader"));
}

}  // namespace
}  // namespace shadetrim::test
