#include <fmt/core.h>

#include "compiler/graph/graph_xml.h"
#include "compiler/graph/typed_graph.h"
#include "tests/support/graph_probe.h"

namespace shadetrim::test {
namespace {

/// The pattern for each i from 1, with {0} as i and {1} as i - 1.
std::string repeatNumbered(size_t count, const std::string& pattern) {
  std::string text;
  for (size_t i = 1; i <= count; ++i) text += fmt::format(fmt::runtime(pattern), i, i - 1);
  return text;
}

std::string nestedSubgraphs(size_t depth, const std::string& nodes) {
  return "<subgraph name='s0'><input name='x' type='float'/><output name='o' type='float' "
         "from='x'/></subgraph>" +
         repeatNumbered(depth - 1, "<subgraph name='s{0}'><input name='x' type='float'/>" + nodes +
                                       "<output name='o' type='float' from='last'/></subgraph>") +
         fmt::format("<node id='top' type='s{}' x='@time'/><output base_color='top'/>", depth - 1);
}

TEST(GraphLimits, TheLongestChainNeedsNoDeepStackAndOneMoreNodeIsRefused) {
  const auto chain = [](size_t nodes) {
    return "<node id='n0' type='time'/>" +
           repeatNumbered(nodes - 1, "<node id='n{0}' type='sine' in='n{1}'/>") +
           fmt::format("<output base_color='n{}'/>", nodes - 1);
  };
  EXPECT_EQ(messagesOfBody(chain(maxGraphNodes)), "");
  EXPECT_THAT(messagesOfBody(chain(maxGraphNodes + 1)), HasSubstr("has 50001 nodes; the limit is 50000"));
}

TEST(GraphLimits, ADeepDiamondComputesEachNodeOnce) {
  const TemporaryFolder folder;
  const std::string diamond =
      repeatNumbered(200,
                     "<node id='l{0}' type='sine' in='n{1}'/><node id='r{0}' type='swizzle' mask='yx' "
                     "in='n{1}'/><node id='n{0}' type='add' a='l{0}' b='r{0}'/>");
  const std::string path =
      folder.write("diamond.xml", "<graph surface='fullscreen'><node id='n0' type='uv'/>" + diamond +
                                      "<output base_color='n200'/></graph>");
  EXPECT_LT(generatedSource(path).size(), 600 * 40);
}

TEST(GraphLimits, SubgraphsNestUpToTheLimit) {
  const std::string call = "<node id='last' type='s{1}' x='x'/>";
  EXPECT_EQ(messagesOfBody(nestedSubgraphs(maxGraphNesting, call)), "");
  EXPECT_THAT(messagesOfBody(nestedSubgraphs(maxGraphNesting + 1, call)),
              HasSubstr("sub-graphs nest more than 64 deep"));
}

TEST(GraphLimits, SubgraphsThatDoubleAtEachLevelAreRefused) {
  EXPECT_THAT(messagesOfBody(nestedSubgraphs(
                  40, "<node id='first' type='s{1}' x='x'/><node id='last' type='s{1}' x='first'/>")),
              HasSubstr("computes more than 200000 values"));
}

TEST(GraphLimits, TooManyDeclarationsAreRefused) {
  const auto withProperties = [](size_t count) {
    return messagesOfBody(repeatNumbered(count, "<property name='_P{0}' type='float'/>") + "<output/>");
  };
  EXPECT_EQ(withProperties(maxGraphDeclarations), "");
  EXPECT_THAT(withProperties(maxGraphDeclarations + 1), HasSubstr("at most 1024 properties"));
}

}  // namespace
}  // namespace shadetrim::test
