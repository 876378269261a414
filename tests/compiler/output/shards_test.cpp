#include <fmt/core.h>

#include "tests/compiler/output/build_folder.h"

namespace shadetrim::test {
namespace {

Arguments buildShards(const BuildFolder& folder, int count) {
  Arguments shards;
  for (int i = 0; i < count; ++i) {
    const std::string name = fmt::format("shard-{}-{}", i, count);
    folder.build(name, {"--shard", fmt::format("{}/{}", i, count)});
    shards.push_back(folder.path(name));
  }
  return shards;
}

Finished mergeInto(const BuildFolder& folder, Arguments shards) {
  shards.insert(shards.begin(), {"merge", "-o", folder.path("merged"), "--cache-dir", folder.path("cache")});
  return runShadetrim(shards);
}

}  // namespace

TEST(Shards, MergeToTheBytesOfASingleRun) {
  for (const int count : {1, 2, 3, 7}) {
    const BuildFolder folder;
    Arguments shards = buildShards(folder, count);
    std::ranges::reverse(shards);
    EXPECT_EQ(mergeInto(folder, shards).err, "");
    EXPECT_TRUE(folder.equalsACleanBuild("merged")) << count;
  }
}

TEST(Shards, MergingAgainEqualsACleanBuildAfterAShaderIsDeleted) {
  const BuildFolder folder;
  EXPECT_EQ(mergeInto(folder, buildShards(folder, 2)).status, 0);
  std::filesystem::remove(folder.path("in/two.hlsl"));
  EXPECT_EQ(mergeInto(folder, buildShards(folder, 2)).status, 0);
  EXPECT_TRUE(folder.equalsACleanBuild("merged"));
}

TEST(Shards, AMissingRepeatedForeignOrChangedOneIsNamed) {
  const BuildFolder folder;
  const Arguments shards = buildShards(folder, 3);
  EXPECT_THAT(mergeInto(folder, {shards[0], shards[2]}).err, HasSubstr("missing shard 1/3"));
  EXPECT_THAT(mergeInto(folder, {shards[0], shards[1], shards[1]}).err,
              HasSubstr("shard 1/3 is given twice"));
  EXPECT_THAT(mergeInto(folder, {shards[0], folder.path("in")}).err, HasSubstr("no finished shard"));
  folder.write("in/tint.inc", "static const float tint = 0.25;\n");
  folder.build("foreign", {"--shard", "1/3"});
  EXPECT_THAT(mergeInto(folder, {shards[0], folder.path("foreign"), shards[2]}).err,
              HasSubstr("shard 1/3 is foreign"));
  EXPECT_FALSE(isFolder(folder.path("merged")));
  folder.write("shard-1-3/two/two.pack", "changed");
  EXPECT_THAT(mergeInto(folder, shards).err, HasSubstr("has changed since it was written"));
}

TEST(Shards, ABadNumberIsWrongUsage) {
  const BuildFolder folder;
  for (const char* shard : {"2/2", "-1/2", "1", "0/0", "a/b"})
    EXPECT_EQ(runProgram(folder.command("out", {std::string("--shard=") + shard})).status, 2) << shard;
}

}  // namespace shadetrim::test
