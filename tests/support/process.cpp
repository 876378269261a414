#include "tests/support/process.h"

#include "base/files.h"
#include "tests/support/paths.h"
#include "tests/support/skip.h"
#include "tests/support/system/spawn.h"

namespace shadetrim::test {
namespace {

Finished runCapturing(const std::vector<std::string>& arguments, bool hasOwnCache) {
  const TemporaryFolder folder;
  Finished finished =
      spawnAndWait(arguments, folder.path("out"), folder.path("err"), hasOwnCache ? folder.path() : "");
  finished.out = *readBytes(folder.path("out"));
  finished.err = *readBytes(folder.path("err"));
  return finished;
}

}  // namespace

Finished runProgram(const std::vector<std::string>& arguments) {
  return runCapturing(arguments, false);
}

Finished runShadetrim(std::vector<std::string> arguments) {
  if (!arguments.empty() && (arguments[0] == "render" || arguments[0] == "verify")) skipWithoutDevice();
  arguments.insert(arguments.begin(), programPath("shadetrim"));
  return runCapturing(arguments, true);
}

}  // namespace shadetrim::test
