#include "compiler/unity/stock.h"
#include "base/text.h"
#include "compiler/variants/counting.h"
#include "compiler/variants/funnel.h"
#include "tests/support/results.h"
#include "tests/support/unity_project.h"

namespace shadetrim::test {
namespace {

struct DeclaredCounts {
  const char* pass;
  const char* variants;
  const char* vertex;
};

void expectDeclared(const std::string& input, const char* total, const std::vector<DeclaredCounts>& passes) {
  SCOPED_TRACE(input);
  const Json::Value counted = jsonOf({"count", input});
  EXPECT_EQ(groupDigits(counted["total"]["declared"].asString()), total);
  const std::string name = splitWords(counted["shaders"][0]["name"].asString(), "/").back();
  for (const DeclaredCounts& expected : passes) {
    const Json::Value pass = passNamed(counted, name, expected.pass);
    EXPECT_EQ(groupDigits(pass["declared"].asString()), expected.variants) << expected.pass;
    EXPECT_EQ(groupDigits(pass["funnel"][0]["vertex"].asString()), expected.vertex) << expected.pass;
  }
}

TEST(StockShaders, DeclareWhatUrp14Does) {
  expectDeclared("urp:Lit", "5,567,888,229,608",
                 {{"ForwardLit", "5,566,277,615,616", "884,736"},
                  {"GBuffer", "1,610,612,736", "12,288"},
                  {"ShadowCaster", "64", "8"},
                  {"DepthOnly", "32", "4"},
                  {"DepthNormals", "768", "48"},
                  {"Meta", "384", "6"},
                  {"Universal2D", "8", "2"}});
  expectDeclared("urp:Simple Lit", "21,749,563,628",
                 {{"ForwardLit", "21,743,271,936", "147,456"},
                  {"GBuffer", "6,291,456", "2,048"},
                  {"DepthNormals", "128", "8"}});
  expectDeclared("urp:unlit", "8,274", {{"Unlit", "8,192", "32"}, {"DepthNormalsOnly", "64", "4"}});
  expectDeclared("urp:2D/Sprite-Lit-Default", "34", {{"Universal2D", "32", "32"}});
  expectDeclared("urp:ComplexLit", "16,700,443,461,604", {{"ForwardLit", "16,698,832,846,848", "884,736"}});
}

TEST(StockShaders, DeclareWhatUrp17Does) {
  expectDeclared("urp17:Lit", "334,073,293,702,440",
                 {{"ForwardLit", "333,976,656,936,960", "21,233,664"},
                  {"GBuffer", "96,636,764,160", "294,912"},
                  {"ShadowCaster", "64", "32"},
                  {"DepthNormals", "768", "192"},
                  {"MotionVectors", "32", "32"}});
  expectDeclared("urp17:SimpleLit", "1,043,979,043,116",
                 {{"ForwardLit", "1,043,677,052,928", "3,538,944"}, {"GBuffer", "301,989,888", "24,576"}});
  expectDeclared("urp17:Unlit", "9,362", {{"Unlit", "8,192", "64"}, {"GBuffer", "1,024", "8"}});
  expectDeclared("urp17:SpriteLit", "106", {{"Universal2D", "96", "96"}});
  expectDeclared("urp17.0:Lit", "83,518,323,426,600", {{"ForwardLit", "83,494,164,234,240", "21,233,664"}});
  expectDeclared("urp17.0:SimpleLit", "521,989,521,708", {});
  expectDeclared("urp17.0:SpriteLit", "53", {});
}

std::string declaredByTarget(const std::string& target, UrpRelease release,
                             const std::set<std::string>& facts) {
  Sources sources;
  TableFacts holding(release);
  for (const std::string& fact : facts) holding.add(fact);
  const Shader shader{.passes = must(must(StockCatalog::of(sources))->passesOfTarget(target, holding))};
  std::vector<std::string> counts;
  for (const Pass& pass : shader.passes) {
    const Funnel funnel = must(buildFunnel(shader, pass, {}));
    counts.push_back(countOf(funnel.diagram.extract(funnel.kept())).grouped());
  }
  return join(counts, " ");
}

TEST(GraphTargets, DeclareWhatShaderGraphDoes) {
  using enum UrpRelease;
  const std::set<std::string> opaque{"casts", "writes_depth"};
  const std::set<std::string> overriding{"casts", "writes_depth", "override"};
  EXPECT_EQ(declaredByTarget("lit", Urp14, opaque), "25,165,824 2,097,152 8 2 1 8 4 1 1");
  EXPECT_EQ(declaredByTarget("lit", Urp14, overriding), "1,610,612,736 134,217,728 16 4 2 16 8 2 2");
  EXPECT_EQ(declaredByTarget("lit", Urp14, {"coat", "lod"}), "50,331,648 16 2 1 1 1");
  EXPECT_EQ(declaredByTarget("lit", Urp17_0, opaque), "1,132,462,080 31,457,280 8 2 1 8 4 8 2 2");
  EXPECT_EQ(declaredByTarget("lit", Urp17_1, opaque), "4,529,848,320 125,829,120 8 2 1 8 4 8 16 2 2");
  EXPECT_EQ(declaredByTarget("lit", Urp17_1, overriding),
            "289,910,292,480 8,053,063,680 16 4 2 16 8 16 16 4 4");
  EXPECT_EQ(declaredByTarget("unlit", Urp14, opaque), "4,096 16 8 4 1 1");
  EXPECT_EQ(declaredByTarget("unlit", Urp17_0, opaque), "8,192 128 16 8 4 8 2 2");
  EXPECT_EQ(declaredByTarget("unlit", Urp17_1, overriding), "262,144 512 256 16 8 16 16 4 4");
}

}  // namespace
}  // namespace shadetrim::test
