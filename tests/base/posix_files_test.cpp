#ifndef _WIN32  // there, links take a privilege and pipes are not files

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>

#include "base/files.h"
#include "tests/support/results.h"

namespace shadetrim::test {

TEST(Files, AWriteGoesThroughALinkOrAPipeAndLeavesItThere) {
  const TemporaryFolder folder;
  const std::string real = folder.write("real", "old");
  std::filesystem::create_symlink("real", folder.path("link"));
  must(writeFile(folder.path("link"), "new"));
  EXPECT_TRUE(holdsBytes(real, "new"));

  ASSERT_EQ(mkfifo(folder.path("pipe").c_str(), 0600), 0);
  const int reader = open(folder.path("pipe").c_str(), O_RDONLY | O_NONBLOCK);
  must(writeFile(folder.path("pipe"), "x"));
  char received = 0;
  EXPECT_EQ(read(reader, &received, 1), 1);
  EXPECT_EQ(received, 'x');
  close(reader);
}

TEST(Files, AListingFollowsLinksButNamesEachFolderOnce) {
  const TemporaryFolder folder;
  const std::string own = folder.write("top/z/own.txt", "");
  folder.write("shared/far.txt", "");
  for (const auto& [link, target] : {std::pair("top/a", "z"),
                                     {"top/far", "../shared"},
                                     {"top/up", ".."},
                                     {"top/self", "."},
                                     {"shared/back", "../top"},
                                     {"top/broken", "gone"}})
    std::filesystem::create_symlink(target, folder.path(link));
  EXPECT_THAT(must(listFiles(folder.path("top"))),
              testing::ElementsAre(folder.path("top/broken"), folder.path("top/far/far.txt"), own));
}

}  // namespace shadetrim::test

#endif
