#include <algorithm>

#include "base/text.h"
#include "compiler/codegen/names.h"
#include "compiler/driver/input/load.h"
#include "preview/verify/checker.h"
#include "tests/support/results.h"

namespace shadetrim::test {
namespace {

struct Switches {
  const char* name;
  const char* graph;
  const char* pass;
  /// Each is a keyword, then those that it needs in order to show.
  std::vector<std::string> cases;
};

const std::vector<Switches> librarySwitches = {
    {"Lights",
     "lit",
     "ForwardLit",
     {"_ADDITIONAL_LIGHTS", "_ADDITIONAL_LIGHTS_VERTEX", "_FORWARD_PLUS", "_LIGHT_LAYERS", "_LIGHT_COOKIES",
      "_SCREEN_SPACE_OCCLUSION"}},
    {"Shadows",
     "lit",
     "ForwardLit",
     {"_MAIN_LIGHT_SHADOWS", "_MAIN_LIGHT_SHADOWS_CASCADE", "_MAIN_LIGHT_SHADOWS_SCREEN",
      "_ADDITIONAL_LIGHT_SHADOWS _ADDITIONAL_LIGHTS", "_SHADOWS_SOFT _MAIN_LIGHT_SHADOWS",
      "_SHADOWS_SOFT_LOW _MAIN_LIGHT_SHADOWS", "_SHADOWS_SOFT_MEDIUM _MAIN_LIGHT_SHADOWS",
      "_SHADOWS_SOFT_HIGH _MAIN_LIGHT_SHADOWS", "_RECEIVE_SHADOWS_OFF _MAIN_LIGHT_SHADOWS",
      "_STATIC_SHADOW_GRID _MAIN_LIGHT_SHADOWS", "_CASCADE_BLEND _MAIN_LIGHT_SHADOWS_CASCADE"}},
    {"IndirectLight",
     "lit",
     "ForwardLit",
     {"LIGHTMAP_ON", "DIRLIGHTMAP_COMBINED LIGHTMAP_ON", "LIGHTMAP_SHADOW_MIXING",
      "SHADOWS_SHADOWMASK LIGHTMAP_ON", "EVALUATE_SH_MIXED", "EVALUATE_SH_VERTEX",
      "_REFLECTION_PROBE_BLENDING", "_REFLECTION_PROBE_BOX_PROJECTION"}},
    {"Material",
     "lit",
     "ForwardLit",
     {"_SPECULAR_SETUP", "_SPECULARHIGHLIGHTS_OFF", "_ENVIRONMENTREFLECTIONS_OFF",
      "_SURFACE_TYPE_TRANSPARENT", "_ALPHATEST_ON", "_ALPHAPREMULTIPLY_ON _SURFACE_TYPE_TRANSPARENT",
      "_ALPHAMODULATE_ON _SURFACE_TYPE_TRANSPARENT"}},
    {"Draw",
     "lit",
     "ForwardLit",
     {"INSTANCING_ON", "_SKINNING", "LOD_FADE_CROSSFADE", "FOG_LINEAR", "FOG_EXP", "FOG_EXP2",
      "DEBUG_DISPLAY"}},
    {"Casting", "lit", "ShadowCaster", {"_CASTING_PUNCTUAL_LIGHT_SHADOW", "_SHADOW_SLICES_INSTANCED"}},
    {"Coat", "clear_coat", "ForwardLit", {"_CLEARCOAT", "_CLEARCOATMAP"}},
    {"SimpleLit", "simple_lit", "ForwardLit", {"_SPECGLOSSMAP", "_SPECULAR_COLOR"}},
    {"Sprites",
     "sprite_lit",
     "Universal2D",
     {"USE_SHAPE_LIGHT_TYPE_0", "USE_SHAPE_LIGHT_TYPE_1", "USE_SHAPE_LIGHT_TYPE_2",
      "USE_SHAPE_LIGHT_TYPE_3"}}};

VerifySubject compileCases(const Switches& switches, Sources& sources) {
  VariantChoice choice{.profile = "all", .passes = {switches.pass}};
  for (const std::string& keywords : switches.cases) {
    choice.variants.push_back(keywords);
    choice.variants.push_back(keywords.substr(std::min(keywords.find(' '), keywords.size())));
  }
  Diagnostics warnings;
  const std::vector<Shader> shaders =
      must(loadShaders(sourcePath("graphs/" + std::string(switches.graph) + ".xml"), {}, sources, warnings));
  return must(compileSubject(shaders.at(0), choice, {}, sources, warnings));
}

class LibraryKeywords : public testing::TestWithParam<size_t> {};

TEST_P(LibraryKeywords, EachChangesTheProbesPicture) {
  const Switches& switches = librarySwitches[GetParam()];
  Sources sources;
  const VerifySubject subject = compileCases(switches, sources);
  const std::vector<Keyword>& declared = subject.pack.reflection().passes[0].keywords;
  const std::shared_ptr<DevicePool> devices = must(DevicePool::open({}));
  Checker checker(subject, *devices, defaultTolerance);
  for (const std::string& keywords : switches.cases) {
    Key on;
    Key off;
    for (const std::string& name : splitWords(keywords)) {
      const size_t index = std::ranges::find(declared, name, &Keyword::name) - declared.begin();
      off.set(index, !on.empty());
      on.set(index);
    }
    EXPECT_TRUE(must(checker.drawDifferently(0, on, off))) << keywords;
  }
}

INSTANTIATE_TEST_SUITE_P(Verify, LibraryKeywords, testing::Range(size_t{0}, librarySwitches.size()),
                         [](const testing::TestParamInfo<size_t>& group) {
                           return librarySwitches[group.param].name;
                         });

TEST(LibraryKeywordList, HasACaseForEachKeywordThatAPassCanVary) {
  // An alias, platform defines, and REAL_IS_HALF, which shows only in 16-bit arithmetic: see the next test.
  std::vector<std::string> covered = {"_CLUSTER_LIGHT_LOOP", "REAL_IS_HALF"};
  for (const Switches& switches : librarySwitches) {
    for (const std::string& keywords : switches.cases) covered.push_back(splitWords(keywords)[0]);
  }
  Sources sources;
  const auto& keywords = libraryNames(true, sources).keywords;
  ASSERT_TRUE(keywords.contains("_FORWARD_PLUS"));
  for (const std::string& keyword : keywords) {
    if (keyword.starts_with("UNITY_")) continue;
    EXPECT_THAT(covered, testing::Contains(keyword));
  }
}

TEST(LibraryKeywordList, RealIsHalfChangesThePictureIn16Bits) {
  Sources sources;
  const VerifySubject subject = compileCases({"", "lit", "ForwardLit", {"REAL_IS_HALF"}}, sources);
  const std::shared_ptr<DevicePool> devices = must(DevicePool::open({}));
  Checker checker(subject, *devices, defaultTolerance);
  const Outcome outcome = checker.check(0, subject.passes[0].kept.keywordsEver(true), std::array{Form::Half});
  ASSERT_TRUE(outcome.half);
  EXPECT_GT(outcome.half->largestError, defaultTolerance);
  EXPECT_EQ(outcome.half->overflowedPixels, 0);
}

}  // namespace
}  // namespace shadetrim::test
