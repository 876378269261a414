#include <random>

#include "base/envelope.h"
#include "base/files.h"
#include "base/text.h"
#include "compiler/spirv/validate.h"
#include "runtime/pack/pack_format.h"
#include "tests/support/gpu.h"
#include "tests/support/process.h"
#include "tests/support/results.h"

namespace shadetrim::test {
namespace {

// Written by the first release from material.shader beside it. Never write it again.
std::string formatOneBytes() {
  return must(readBytes(sourcePath("tests/data/format1/material.pack")));
}

Pack formatOnePack() {
  return must(Pack::fromBytes(formatOneBytes(), "material.pack"));
}

size_t loadSomeVariants(const Pack& pack) {
  size_t loaded = 0;
  for (size_t i = 0; i < pack.contents().passes.size(); ++i) {
    const PassReflection& pass = pack.reflection().passes[i];
    size_t tried = 0;
    pack.contents().passes[i].kept.forEach([&](const Key& key) {
      loaded += pack.load(pass.name, keywordNames(pass.keywords, key)) ? 1 : 0;
      return ++tried < 4;
    });
  }
  return loaded;
}

}  // namespace

TEST(Pack, OfFormatOneOpensWhole) {
  const Pack pack = formatOnePack();
  const ShaderReflection& shader = pack.reflection();
  EXPECT_EQ(shader.name, "Fixtures/Material");
  ASSERT_EQ(shader.properties.size(), 3U);
  EXPECT_EQ(shader.properties[0].defaultTexture, "white");
  EXPECT_EQ(shader.properties[2].range, (std::vector<float>{0, 8}));
  ASSERT_EQ(shader.passes.size(), 2U);
  EXPECT_EQ(shader.passes[0].lightMode, "UniversalForward");
  EXPECT_EQ(shader.passes[0].state.destinationColor, BlendFactor::OneMinusSrcAlpha);
  EXPECT_EQ(shader.passes[1].state.colorMask, 0);
  EXPECT_EQ(pack.contents().passes[0].kept.size(), 12U);
  must(validateSpirv(must(pack.load("Depth", {})).vertex, "Depth"));
  EXPECT_EQ(drawVariant(pack, "").at(), (Float4{1, 0, 0, 1}));
  EXPECT_EQ(drawVariant(pack, "_WET _MANY _SWAPPED").at(), (Float4{0, 0, 2, 1}));
}

TEST(Pack, FindsAVariantByKeywordsInAnyOrder) {
  const Pack pack = formatOnePack();
  EXPECT_EQ(must(pack.load("Forward", splitWords("_WET _FEW"))).fragment,
            must(pack.load("Forward", splitWords("_FEW _WET"))).fragment);
}

TEST(Pack, NeverGivesANearMatch) {
  const Pack pack = formatOnePack();
  EXPECT_FALSE(pack.contains("Forward", splitWords("_FEW _MANY")));
  EXPECT_THAT(errorOf(pack.load("Forward", splitWords("_FEW _MANY"))),
              HasSubstr("pass 'Forward' of 'Fixtures/Material' has no variant \"_FEW _MANY\""));
  EXPECT_THAT(errorOf(pack.load("Forward", splitWords("_WETT"))), HasSubstr("did you mean '_WET'"));
  EXPECT_THAT(errorOf(pack.load("Forwards", {})), HasSubstr("did you mean 'Forward'"));
}

TEST(Pack, RefusesEveryTruncationAndFlippedBit) {
  const std::string bytes = formatOneBytes();
  for (size_t at = 0; at < bytes.size(); ++at) {
    std::string flipped = bytes;
    flipped[at] = static_cast<char>(flipped[at] ^ 1 << at % 8);
    EXPECT_FALSE(Pack::fromBytes(bytes.substr(0, at), "pack")) << at;
    EXPECT_FALSE(Pack::fromBytes(flipped, "pack")) << at;
  }
}

TEST(Pack, NamesAFormatThatItCannotRead) {
  EXPECT_THAT(errorOf(Pack::fromBytes(makeEnvelope({packMagic, packFormat + 1}, ""), "new.pack")),
              HasSubstr("new.pack: error: the pack has format 3"));
}

TEST(Pack, IsRefusedOrHarmlessWhenDamagedUnderARepairedChecksum) {
  const EnvelopeKind kind = {packMagic, 1, "pack"};
  const std::string payload = must(openEnvelope(kind, formatOneBytes(), {}));
  for (size_t size = 0; size < payload.size(); ++size)
    EXPECT_FALSE(Pack::fromBytes(makeEnvelope(kind, payload.substr(0, size)), "pack")) << size;

  std::mt19937 random(1);
  size_t refused = 0;
  size_t loaded = 0;
  for (int round = 0; round < 3000; ++round) {
    std::string damaged = payload;
    for (uint32_t count = 1 + random() % 3; count > 0; --count) {
      char& byte = damaged[random() % damaged.size()];
      byte = static_cast<char>(random() % 2 == 0 ? random() : byte + 1);
    }
    const Result<Pack> pack = Pack::fromBytes(makeEnvelope(kind, damaged), "pack");
    pack ? loaded += loadSomeVariants(*pack) : ++refused;
  }
  EXPECT_GT(refused, 0U);
  EXPECT_GT(loaded, 0U);
}

TEST(Runtime, LinksNoCompiler) {
  const Finished symbols = runProgram({"nm", "--demangle", programPath("sample-vulkan")});
  EXPECT_THAT(symbols.out, HasSubstr("shadetrim::Pack::load"));
  for (const char* compiler : {"glslang::", "spvtools::", "spirv_cross::"})
    EXPECT_EQ(symbols.out.find(compiler), std::string::npos) << compiler;
}

}  // namespace shadetrim::test
