#pragma once

#include "tests/support/process.h"

namespace shadetrim::test {

/// Runs a program with its output going to the two files. If `cacheFolder` is not empty, the program takes it
/// for the user's. The build takes the definition for its system.
Finished spawnAndWait(std::vector<std::string> arguments, const std::string& outFile,
                      const std::string& errFile, const std::string& cacheFolder);

}  // namespace shadetrim::test
