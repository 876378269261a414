#include "base/text.h"
#include "tests/support/process.h"
#include "tests/support/results.h"

namespace shadetrim::test {
namespace {

TEST(NodeOracle, EveryVectorMeasuredOnShaderGraphPasses) {
  const Finished run =
      runProgram({programPath("shadetrim-oracle"), sourcePath("tests/data/oracle/nodes/vectors.jsonl")});
  EXPECT_EQ(run.out, "946 passed, 0 failed\n") << run.err;
}

TEST(NodeOracle, AVectorThatIsWrongOrCannotRunFailsAlone) {
  const std::string good =
      R"({"id":"sum","node":"AddNode","options":{},"inputs":{"A":[1,2],"B":3},"expected":{"Out":[4,5]},"tolerance":0})";
  const std::vector<std::string> lines = {good,
                                          replaceAll(good, "[4,5]", "[4,6]"),
                                          replaceAll(good, "[4,5]", "[4,5,0]"),
                                          replaceAll(good, "AddNode", "NoSuchNode"),
                                          replaceAll(good, R"("B")", R"("C")"),
                                          replaceAll(good, R"("Out":[4,5])", ""),
                                          good};
  const TemporaryFolder folder;
  const Finished run =
      runProgram({programPath("shadetrim-oracle"), folder.write("mixed.jsonl", join(lines, "\n"))});
  EXPECT_EQ(run.out, "2 passed, 5 failed\n");
  EXPECT_THAT(run.err, HasSubstr("mixed.jsonl:2: error: sum: Out: component 1 is 5, expected 6"));
  EXPECT_THAT(run.err, HasSubstr("mixed.jsonl:3: error: sum: a result is a vector2, expected a vector3"));
}

}  // namespace
}  // namespace shadetrim::test
