#include "shadetrim/variants.h"

#include <cstdlib>
#include <new>

#include "base/archive.h"
#include "base/envelope.h"
#include "base/files.h"
#include "base/text.h"
#include "runtime/pack/pack_format.h"
#include "shadetrim/features.h"
#include "tests/support/compiled.h"
#include "tests/support/results.h"

namespace {
thread_local size_t allocationsSoFar = 0;
}

void* operator new(size_t size) {
  ++allocationsSoFar;
  if (void* memory = std::malloc(size)) return memory;
  throw std::bad_alloc();
}
void* operator new(size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++allocationsSoFar;
  return std::malloc(size);
}
void operator delete(void* memory) noexcept {
  std::free(memory);
}
void operator delete(void* memory, size_t /*size*/) noexcept {
  std::free(memory);
}

namespace shadetrim::test {
namespace {

Pack storedMaterial() {
  return must(Pack::open(sourcePath("tests/data/format1/material.pack")));
}

std::vector<VariantKey> keptKeys(const Pack& pack) {
  std::vector<VariantKey> keys;
  forEachKept(pack, [&](const VariantKey& key) {
    keys.push_back(key);
    return true;
  });
  return keys;
}

/// The pack with one more section at its end.
std::string withSection(const Pack& pack, const std::string& tag) {
  const EnvelopeKind kind = {packMagic, packFormat, "pack"};
  std::string payload = must(openEnvelope(kind, encodePack(pack.contents()), {}));
  ++payload[0];  // the number of sections
  return makeEnvelope(kind, payload + toArchive(tag, std::string("from a later version")));
}

}  // namespace

TEST(VariantLoader, GivesWhatThePackDoesForEachKeptKey) {
  const Pack pack = storedMaterial();
  const std::vector<VariantKey> keys = keptKeys(pack);
  EXPECT_EQ(keys.size(), 12 + pack.contents().passes[1].kept.size());
  VariantLoader loader(pack);
  for (const VariantKey& key : keys) {
    const Variant loaded = must(loader.load(key)).copy();
    EXPECT_EQ(must(keyOf(pack, loaded.pass, loaded.keywords)), key);
    EXPECT_EQ(loaded.fragment, must(pack.load(loaded.pass, loaded.keywords)).fragment);
  }
}

TEST(VariantLoader, AllocatesNothingOnceItsMemoryHasGrown) {
  const Pack pack = storedMaterial();
  const std::vector<VariantKey> keys = keptKeys(pack);
  VariantLoader loader(pack);
  for (const VariantKey& key : keys) must(loader.load(key));
  const size_t before = allocationsSoFar;
  size_t words = 0;
  for (const VariantKey& key : keys) words += loader.load(key)->vertex.size();
  EXPECT_EQ(allocationsSoFar, before);
  EXPECT_GT(words, 0U);
}

TEST(VariantLoader, RefusesAKeyThatWasNotKept) {
  const Pack pack = storedMaterial();
  VariantKey key = must(keyOf(pack, "Forward", splitWords("_FEW")));
  key.keywords[0] |= must(keyOf(pack, "Forward", splitWords("_MANY"))).keywords[0];
  EXPECT_FALSE(isKept(pack, key));
  EXPECT_THAT(errorOf(VariantLoader(pack).load(key)), HasSubstr("has no variant \"_FEW _MANY\""));
  EXPECT_THAT(errorOf(VariantLoader(pack).load({.pass = 7})), HasSubstr("no pass number 7"));
}

TEST(PackFormat, AMigratedPackIsStoredAgainWithoutLoss) {
  const Pack old = storedMaterial();
  const Pack again = must(Pack::fromBytes(encodePack(old.contents()), "again.pack"));
  EXPECT_EQ(old.contents().storedFormat, 1U);
  EXPECT_EQ(again.contents().storedFormat, 2U);
  EXPECT_EQ(again.reflection(), old.reflection());
  EXPECT_EQ(keptKeys(again), keptKeys(old));
  EXPECT_EQ(again.reflection().passes[0].keywords.at(2).constantId, 2U);
}

TEST(PackFormat, KeepsAllOfTheRenderState) {
  PackContents contents = storedMaterial().contents();
  RenderState& state = contents.reflection.passes[0].state;
  for (int field = 0; field <= static_cast<int>(StateField::StencilBackDepthFail); ++field)
    EXPECT_TRUE(state.set(static_cast<StateField>(field), field == 3 ? 0 : 2, 1)) << field;
  state.properties.push_back({StateField::ColorOp, "_Op", 1});
  contents.reflection.properties[0].sampling = {.wrapV = TextureWrap::Mirror, .mipmaps = false};
  const Pack stored = must(Pack::fromBytes(encodePack(contents), "state.pack"));
  EXPECT_EQ(stored.reflection(), contents.reflection);
  EXPECT_EQ(state.blendOf(1).sourceColor, BlendFactor::DstColor);
  EXPECT_EQ(state.blendOf(0).sourceColor, BlendFactor::SrcAlpha);
  EXPECT_THAT(deviceFeatures(stored),
              testing::ElementsAre("VK_EXT_conservative_rasterization", "depthClamp", "independentBlend"));
}

TEST(PackFormat, SkipsAnOptionalSectionOfALaterVersionAndNamesANeededOne) {
  const Pack pack = storedMaterial();
  EXPECT_EQ(must(Pack::fromBytes(withSection(pack, "hints"), "pack")).reflection(), pack.reflection());
  EXPECT_THAT(errorOf(Pack::fromBytes(withSection(pack, "MESH"), "pack")), HasSubstr("only a later version"));
}

TEST(PackFormat, IsRefusedOrHarmlessWhenASectionIsDamaged) {
  const EnvelopeKind kind = {packMagic, packFormat, "pack"};
  const Compiled compiled = must(compileText(R"(#version 450
    #extension GL_EXT_buffer_reference : require
    #pragma fragment main
    #pragma multi_compile _ FAR
    layout(buffer_reference) buffer Node;
    layout(buffer_reference) buffer Node { Node next; vec4 color; };
    layout(push_constant) uniform Push { Node first; };
    layout(location = 0) out vec4 o;
    void main() { o = FAR ? first.next.color : first.color; })",
                                             {}, "list.glsl"));
  const std::string payload = must(openEnvelope(kind, encodePack(compiled.pack->contents()), {}));
  size_t loaded = 0;
  for (size_t at = 0; at < payload.size(); ++at) {
    std::string damaged = payload;
    ++damaged[at];
    const Result<Pack> pack = Pack::fromBytes(makeEnvelope(kind, damaged), "pack");
    if (pack) loaded += VariantLoader(*pack).load({0, {1}}) ? 1 : 0;
  }
  EXPECT_GT(loaded, 0U);
  EXPECT_LT(loaded, payload.size());
}

}  // namespace shadetrim::test
