// Each shader in tests/data/values says in comments what it must give:
//   // expect: a b c d      the colour of the first pixel, where SV_Position.xy is 0.5; or `error: TEXT`
//   // uniform NAME: v...   a uniform's value; the others keep their defaults
// Every flat texture has the texels (1 2 3 4), (5 6 7 8), (9 10 11 12) and (13 14 15 16), in two rows, and
// every sampler takes the nearest.
#include <array>
#include <map>
#include <numeric>

#include "base/files.h"
#include "base/text.h"
#include "compiler/driver/input/load.h"
#include "preview/verify/recompile.h"
#include "preview/verify/subject.h"
#include "tests/support/compiled.h"
#include "tests/support/gpu.h"
#include "tests/support/results.h"

namespace shadetrim::test {
namespace {

struct ValueCase {
  std::string path;
  std::vector<double> color;
  std::string error;
  std::map<std::string, std::vector<double>> uniforms;
};

std::vector<double> numbersIn(const std::string& text) {
  std::vector<double> numbers;
  for (const std::string& word : splitWords(text)) numbers.push_back(parseNumber(word).value());
  return numbers;
}

std::vector<ValueCase> readValueCases() {
  std::vector<ValueCase> cases;
  for (const std::string& path : must(listFiles(sourcePath("tests/data/values")))) {
    ValueCase& read = cases.emplace_back();
    read.path = path;
    for (const std::string& line : splitWords(must(readText(path)), "\n")) {
      const std::string value = line.substr(line.find(':') + 1);
      if (line.starts_with("// expect: error:"))
        read.error = trimSpace(value.substr(value.find(':') + 1));
      else if (line.starts_with("// expect:"))
        read.color = numbersIn(value);
      else if (line.starts_with("// uniform "))
        read.uniforms[splitWords(line, " :").at(2)] = numbersIn(value);
    }
  }
  return cases;
}

Probe probeFor(const ValueCase& value, const ShaderReflection& shader) {
  std::array<float, 16> texels{};
  std::iota(texels.begin(), texels.end(), 1.F);
  const gpu::Sampling nearest{gpu::Filter::Point, gpu::Wrap::Clamp};
  const gpu::Texture picture = must(gpu::makeTexture(device(), {.width = 2, .height = 2, .sampling = nearest},
                                                     std::as_bytes(std::span(texels))));
  Probe probe;
  probe.inputs.values = value.uniforms;
  for (const Resource& resource : shader.resources) {
    if (resource.kind == ResourceKind::Sampler) probe.inputs.samplers[resource.name] = nearest;
    if (resource.shape == TextureShape::Flat && !resource.comparison)
      probe.inputs.textures[resource.name] = picture;
  }
  return probe;
}

void expectColor(const Result<Variant>& variant, const ValueCase& value, const ShaderReflection& shader) {
  ASSERT_TRUE(variant) << errorOf(variant);
  const Result<ProbeResult> drawn = drawProbe(device(), shader, *variant, probeFor(value, shader));
  ASSERT_TRUE(drawn) << errorOf(drawn);
  EXPECT_THAT(drawn->at(), testing::Pointwise(testing::FloatNear(1e-5F),
                                              std::vector<float>(value.color.begin(), value.color.end())));
}

TEST(ValueCases, GiveTheirColourOnEveryTargetAndInThePlainBuild) {
  const std::vector<ValueCase> cases = readValueCases();
  ASSERT_FALSE(cases.empty());
  for (const ValueCase& value : cases) {
    if (!value.error.empty()) continue;
    SCOPED_TRACE(value.path);
    Sources sources;
    Diagnostics warnings;
    const Shader shader = must(loadShaders(value.path, {}, sources, warnings)).at(0);
    const Result<VerifySubject> subject = compileSubject(shader, {}, {}, sources, warnings);
    ASSERT_TRUE(subject) << errorOf(subject);
    const ShaderReflection& reflection = subject->pack.reflection();
    const Variant variant = must(subject->load(0, {}));
    expectColor(variant, value, reflection);
    expectColor(subject->plain(0, {}), value, reflection);
    for (const Form form : {Form::Hlsl, Form::Glsl, Form::Essl}) {
      SCOPED_TRACE(formNames()[static_cast<size_t>(form)]);
      const TextTarget target = *textTargetOf(form);
      expectColor(recompile(must(subject->text(0, {}, target)), target, variant), value, reflection);
    }
  }
}

TEST(ValueCases, ThatAreInvalidGiveTheirError) {
  std::vector<ValueCase> cases = readValueCases();
  std::erase_if(cases, [](const ValueCase& value) { return value.error.empty(); });
  ASSERT_FALSE(cases.empty());
  for (const ValueCase& value : cases) EXPECT_THAT(errorOf(compileFile(value.path)), HasSubstr(value.error));
}

}  // namespace
}  // namespace shadetrim::test
