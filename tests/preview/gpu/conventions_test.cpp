#include "tests/support/gpu.h"
#include "tests/support/results.h"

namespace shadetrim::test {
namespace {

// One clockwise triangle in the top left quarter of clip space.
constexpr const char* cornerShader = R"(
#pragma vertex vert
#pragma fragment frag
float depth;
float4 color;
float4 vert(uint i : SV_VertexID) : SV_Position { return float4(i == 2 ? 0.1 : -1, i == 0 ? -0.1 : 1, depth, 1); }
float4 frag() : SV_Target { return color; }
)";

gpu::Program programOf(const std::string& source, bool reversedZ = true) {
  const Pack pack = compileHlsl(source);
  ShaderReflection shader = pack.reflection();
  shader.reversedZ = reversedZ;
  return must(gpu::makeProgram(device(), shader, must(pack.load("Main", {}))));
}

gpu::Target smallTarget(bool topRowFirst, float clearDepth = 0) {
  gpu::TextureInfo info{.width = 2, .height = 2, .topRowFirst = topRowFirst};
  gpu::Target target{
      .colors = {must(gpu::makeTexture(device(), info))}, .clearColor = Float4{}, .clearDepth = clearDepth};
  info.format = gpu::Format::DepthStencil;
  target.depth = must(gpu::makeTexture(device(), info));
  return target;
}

gpu::Inputs redAt(double depth, double red) {
  return {.values = {{"depth", {depth}}, {"color", {red, 0, 0, 0.5}}}};
}

/// The red of the four pixels, in reading order.
std::vector<float> redsAfter(const gpu::Target& target, const std::vector<gpu::Draw>& draws) {
  gpu::Commands commands(device());
  commands.beginPass(target);
  for (const gpu::Draw& draw : draws) commands.draw(draw);
  EXPECT_EQ(must(commands.submit()).draws, draws.size());
  std::vector<float> reds;
  const Image image = must(gpu::readTexture(target.colors[0]));
  reds.reserve(image.pixels.size());
  for (const Float4& pixel : image.pixels) reds.push_back(pixel[0]);
  return reds;
}

using testing::ElementsAre;

TEST(Conventions, ClipYIsUpAndClockwiseIsFrontInEitherRowOrder) {
  const gpu::Program program = programOf(cornerShader);
  const gpu::Inputs inputs = redAt(0.5, 1);
  for (const bool topRowFirst : {true, false}) {
    const gpu::Target target = smallTarget(topRowFirst);
    EXPECT_THAT(redsAfter(target, {{.program = program, .inputs = {&inputs}}}), ElementsAre(1, 0, 0, 0));
    EXPECT_THAT(redsAfter(target, {{.program = program, .inputs = {&inputs}, .mirrored = true}}),
                ElementsAre(0, 0, 0, 0));
  }
}

TEST(Conventions, NearerWinsWhicheverWayDepthIsStored) {
  const gpu::Inputs low = redAt(0.25, 1);
  const gpu::Inputs high = redAt(0.75, 2);
  for (const bool reversedZ : {true, false}) {
    const gpu::Program program = programOf(cornerShader, reversedZ);
    const gpu::Draw first{.program = program, .inputs = {&low}};
    const gpu::Draw second{.program = program, .inputs = {&high}};
    const gpu::Target target = smallTarget(true, reversedZ ? 0 : 1);
    EXPECT_EQ(redsAfter(target, {first, second})[0], reversedZ ? 2 : 1);
    EXPECT_EQ(redsAfter(target, {second, first})[0], reversedZ ? 2 : 1);
  }
}

TEST(Conventions, BlendingAddsUpUnlessAPixelMayBeDrawnOnlyOnce) {
  const gpu::Inputs inputs = redAt(0.5, 1);
  gpu::Draw draw{
      .program = programOf(cornerShader),
      .inputs = {&inputs},
      .state = RenderState{.sourceColor = BlendFactor::SrcAlpha, .destinationColor = BlendFactor::One}};
  EXPECT_EQ(redsAfter(smallTarget(true), {draw, draw, draw})[0], 1.5);
  draw.state->oncePerPixel = true;
  EXPECT_EQ(redsAfter(smallTarget(true), {draw, draw, draw})[0], 0.5);
}

TEST(Conventions, ATargetIsSampledUprightAndViewportsCountFromTheBottom) {
  const gpu::Inputs inputs = redAt(0.5, 1);
  const gpu::Program fill = programOf(R"(
#pragma vertex vert
#pragma fragment frag
float4 color;
float4 vert(uint i : SV_VertexID) : SV_Position { return float4(i == 2 ? 3 : -1, i == 1 ? 3 : -1, 0.5, 1); }
float4 frag() : SV_Target { return color; })");
  const gpu::Draw bottomRight{.program = fill, .inputs = {&inputs}, .viewport = gpu::Rect{1, 0, 1, 1}};
  EXPECT_THAT(redsAfter(smallTarget(true), {bottomRight}), ElementsAre(0, 0, 0, 1));
  const gpu::Target sampled = smallTarget(false);
  EXPECT_THAT(redsAfter(sampled, {bottomRight}), ElementsAre(0, 0, 0, 1));

  const Probe probe{.inputs = {.textures = {{"_Map", sampled.colors[0]}}}};
  EXPECT_EQ(
      drawHlsl("Texture2D _Map; SamplerState sampler_PointClamp;"
               "float4 frag() : SV_Target { return _Map.Sample(sampler_PointClamp, float2(0.9, 0.1)); }",
               "", probe)
          .at()[0],
      1);
}

}  // namespace
}  // namespace shadetrim::test
