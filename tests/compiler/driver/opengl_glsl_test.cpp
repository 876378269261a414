// GLSL that was written for OpenGL or WebGL 2, which glslang would refuse for Vulkan as it stands.
#include "compiler/backend/text_target.h"
#include "tests/support/compiled.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"
#include "tests/support/results.h"

namespace shadetrim::test {
namespace {

Result<Compiled> openGlFragment(const std::string& text) {
  return compileText(text + "\n#pragma fragment main\n", {}, "test.glsl");
}

std::vector<std::string> uniformNamesOf(const std::string& text) {
  const Compiled compiled = must(openGlFragment(text));
  std::vector<std::string> names;
  for (const Resource& resource : compiled.pack->reflection().resources) {
    if (resource.members.empty()) names.push_back(resource.name);
    for (const BufferMember& member : resource.members) names.push_back(member.name);
  }
  return names;
}

}  // namespace

TEST(OpenGlGlsl, TheVersionDecidesThePredefinedMacros) {
  const std::string code = R"(
#if defined(GL_ES) && GL_FRAGMENT_PRECISION_HIGH && __VERSION__ == 300
uniform vec4 onTheWeb;
#define COLOR onTheWeb
#elif GL_core_profile && __VERSION__ == 330
uniform vec4 onTheDesktop;
#define COLOR onTheDesktop
#endif
out vec4 o;
void main() { o = COLOR; })";
  EXPECT_THAT(uniformNamesOf("#version 300 es" + code), testing::ElementsAre("onTheWeb"));
  EXPECT_THAT(uniformNamesOf("#version 330 core" + code), testing::ElementsAre("onTheDesktop"));
}

TEST(OpenGlGlsl, TrimDoesNotDefineThePredefinedMacrosAgain) {
  const TemporaryFolder folder;
  const Finished run = runShadetrim(
      {"trim",
       folder.write("a.frag", "#version 300 es\nout highp vec4 o;\nvoid main() { o = vec4(__VERSION__); }")});
  EXPECT_THAT(run.out, testing::AllOf(HasSubstr("vec4(__VERSION__)"), testing::Not(HasSubstr("#define"))));
}

TEST(OpenGlGlsl, UniformsKeepNamesThatVulkanReservesOrThatStartAsItsTypesDo) {
  EXPECT_THAT(uniformNamesOf(R"(#version 300 es
struct textureInfo { vec2 scale; };
uniform textureInfo info;
uniform float buffer;
uniform sampler2D sampler;
layout(shared) uniform Block { vec4 tint; };
out vec4 o;
void main() { float shared = buffer; o = tint * texture(sampler, info.scale * shared); })"),
              testing::UnorderedElementsAre("info.scale", "buffer", "sampler", "tint"));
}

TEST(OpenGlGlsl, AUniformMayDefineItsStructAndLinesKeepTheirNumbers) {
  const std::string start = "#version 150\nuniform struct Light {\n  vec4 color;\n} sun;\nout vec4 o;\n";
  EXPECT_THAT(uniformNamesOf(start + "void main() { o = sun.color; }"), testing::ElementsAre("sun.color"));
  EXPECT_THAT(errorOf(openGlFragment(start + "void main() { o = oops; }")), HasSubstr("test.glsl:6"));
}

TEST(OpenGlGlsl, AnInitializerOfALooseUniformIsRefusedByItsCause) {
  EXPECT_THAT(
      errorOf(openGlFragment("#version 330\nuniform float k = 1.0;\nout float o;\nvoid main() { o = k; }")),
      testing::AllOf(HasSubstr("test.glsl:2"), HasSubstr("can have no initializer")));
}

TEST(OpenGlGlsl, WebGlRefusesAVariableIndexIntoTextures) {
  const auto asWebGl = [](const std::string& index) {
    const Compiled compiled =
        must(openGlFragment("#version 400\nuniform sampler2D maps[2];\nuniform int i;\nout vec4 o;\nvoid "
                            "main() { o = texture(maps[" +
                            index + "], vec2(0)); }"));
    const ShaderReflection& shader = compiled.pack->reflection();
    return translate(compiled.load("").fragment, TextTarget::Webgl2, shader, shader.passes[0], false);
  };
  EXPECT_THAT(must(asWebGl("1")).text, HasSubstr("maps[1]"));
  EXPECT_THAT(errorOf(asWebGl("i")), HasSubstr("a variable index into an array of textures"));
}

}  // namespace shadetrim::test
