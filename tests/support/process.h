#pragma once

#include <string>
#include <vector>

namespace shadetrim::test {

struct Finished {
  int status = 0;  // 128 + the signal if it was killed
  std::string out;
  std::string err;
  // The benchmarks' figures, which are not measured on Windows.
  double cpuSeconds = 0;  // user plus system
  double peakMegabytes = 0;
};

/// Runs a program, found on PATH, without a shell. On Windows any but this build's skips the test.
Finished runProgram(const std::vector<std::string>& arguments);
/// Runs this build's `shadetrim` with an empty cache of its own.
Finished runShadetrim(std::vector<std::string> arguments);

}  // namespace shadetrim::test
