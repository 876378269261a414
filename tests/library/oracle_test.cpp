#include "base/files.h"
#include "base/text.h"
#include "tests/support/process.h"
#include "tests/support/results.h"

namespace shadetrim::test {
namespace {

Finished runOracle(std::vector<std::string> files) {
  files.insert(files.begin(), programPath("shadetrim-oracle"));
  return runProgram(files);
}

TEST(Oracle, EveryVectorMeasuredOnUrpPasses) {
  std::vector<std::string> files = must(listFiles(sourcePath("tests/data/oracle/urp")));
  std::erase_if(files, [](const std::string& file) { return extensionOf(file) != ".jsonl"; });
  const Finished run = runOracle(files);
  EXPECT_EQ(run.out, "412 passed, 0 failed\n") << run.err;
  EXPECT_EQ(run.status, 0);
}

TEST(Oracle, AVectorThatIsWrongOrCannotRunCountsAsFailed) {
  const std::string good =
      R"({"id":"face","function":"CubeMapFaceID","keywords":[],)"
      R"("inputs":{"args":{"dir":[0,-2,1]}},"expected":{"value":3},"tolerance":{"abs":0,"rel":0}})";
  const std::vector<std::string> lines = {good,
                                          replaceAll(good, R"("value":3)", R"("value":2)"),
                                          replaceAll(good, R"("value":3)", R"("discard":true)"),
                                          replaceAll(good, R"("value":3)", ""),
                                          replaceAll(good, "CubeMapFaceID", "NoSuchFunction"),
                                          replaceAll(good, "[0,-2,1]", "[0,-2]"),
                                          replaceAll(good, "[0,-2,1]", R"([0,"up",1])"),
                                          good.substr(0, 40),
                                          "[]"};
  const TemporaryFolder folder;
  const Finished run =
      runOracle({folder.write("mixed.jsonl", join(lines, "\r\n")), folder.path("absent.jsonl")});
  EXPECT_EQ(run.out, "1 passed, 9 failed\n");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("mixed.jsonl:2: error: face: value: component 0 is 3, expected 2"));
  EXPECT_THAT(run.err, HasSubstr("mixed.jsonl:5: error: face: the library has no function 'NoSuchFunction'"));
}

}  // namespace
}  // namespace shadetrim::test
