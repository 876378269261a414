
#include "base/text.h"
#include "compiler/spirv/validate.h"
#include "preview/verify/recompile.h"
#include "runtime/pack/specializer/specializer.h"
#include "tests/runtime/pack/shader_generator.h"
#include "tests/support/compiled.h"
#include "tests/support/gpu.h"
#include "tests/support/results.h"
#include "tests/support/seeds.h"

namespace shadetrim::test {
namespace {

Compiled compileSeed(uint32_t seed, Increments increments = Increments::MayDiscard) {
  return must(compileText(generateShader(seed, increments), {}, "seed-" + std::to_string(seed) + ".hlsl"));
}

// One pixel at a time: Mesa 22.3 can run a loop wrongly when its lanes leave at different times.
std::vector<Float4> resultsOf(const Compiled& compiled, const Variant& variant) {
  const gpu::Program program = must(makeProbeProgram(device(), compiled.pack->reflection(), variant));
  std::vector<Float4> results;
  for (uint32_t i = 0; i < 8; ++i) {
    Probe probe;
    probe.inputs.setBuffer("_Input", std::array<uint32_t, 4>{i, i * 7 % 11, 1000 - i * 3, 0});
    const ProbeResult drawn = must(drawProbe(program, probe));
    results.push_back(drawn.discarded() ? Float4{-1, -1, -1, -1} : drawn.at());
  }
  return results;
}

}  // namespace

TEST(SpecializerProperty, EveryVariantComputesWhatThePlainBuildDoes) {
  for (auto [seed, end] = seedRange(0, 12); seed < end; ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    const Compiled compiled = compileSeed(seed, Increments::NeverDiscard);
    for (const Key& key : compiled.keys()) {
      const Variant variant = compiled.load(key);
      must(validateSpirv(variant.fragment, join(variant.keywords, " ")));
      const Variant plain = compiled.plain(key);
      EXPECT_EQ(resultsOf(compiled, variant), resultsOf(compiled, plain)) << join(variant.keywords, " ");
    }
  }
}

TEST(SpecializerProperty, TheTextOfAVariantComputesWhatItsSpirvDoes) {
  for (auto [seed, end] = seedRange(0, 6); seed < end; ++seed) {
    const Compiled compiled = compileSeed(seed, Increments::NeverDiscard);
    const ShaderReflection& shader = compiled.pack->reflection();
    for (const Key& key : compiled.keys()) {
      const Variant variant = compiled.load(key);
      const std::vector<Float4> expected = resultsOf(compiled, variant);
      for (const TextTarget target : {TextTarget::Hlsl, TextTarget::Glsl}) {
        SCOPED_TRACE(testing::Message() << "seed " << seed << ", target " << static_cast<int>(target) << ": "
                                        << join(variant.keywords, " "));
        const TextPair text = {std::nullopt,
                               must(translate(variant.fragment, target, shader, shader.passes[0], false))};
        EXPECT_EQ(resultsOf(compiled, must(recompile(text, target, variant))), expected);
      }
    }
  }
}

TEST(SpecializerProperty, EveryVariantIsValidAndNearlyAllShadersTakeTheFastPath) {
  size_t shaders = 0;
  size_t slow = 0;
  for (auto [seed, end] = seedRange(1000, 60); seed < end; ++seed, ++shaders) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    const Compiled compiled = compileSeed(seed);
    slow += compiled.pack->contents().modules.size() > 1 ? 1 : 0;
    EXPECT_EQ(compiled.notes.empty(), compiled.pack->contents().modules.size() == 1 &&
                                          !compiled.pack->contents().modules[0].finished);
    for (const Key& key : compiled.keys())
      EXPECT_EQ(errorOf(validateSpirv(compiled.load(key).fragment, {})), "(it succeeded)")
          << join(compiled.names(key), " ");
  }
  EXPECT_LE(slow * 10, shaders);
}

TEST(SpecializerProperty, AVariantDoesNotDependOnThoseMadeBeforeIt) {
  for (auto [seed, end] = seedRange(2000, 20); seed < end; ++seed) {
    const Compiled compiled = compileSeed(seed);
    const std::vector<Module>& modules = compiled.pack->contents().modules;
    if (modules.size() > 1 || modules[0].finished) continue;
    Specializer reused(*modules[0].indexed);
    std::vector<Key> keys = compiled.keys();
    keys.insert(keys.end(), {keys[3], keys[0], keys[5]});
    for (const Key& key : keys) {
      std::vector<uint32_t> words;
      reused.specialize(key, words);
      EXPECT_EQ(words, compiled.load(key).fragment) << "seed " << seed;
    }
  }
}

}  // namespace shadetrim::test
