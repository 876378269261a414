#pragma once

#include <string>
#include <vector>

#include "runtime/pack/pack_contents.h"
#include "tests/support/process.h"

namespace shadetrim::test {

using Command = std::vector<std::string>;

Finished runOrThrow(const Command& command);

/// What the usual tools take for some variants, in sums.
struct Baseline {
  size_t variants = 0;
  size_t refused = 0;  // by glslc; they count in no other field
  std::string firstRefusal;
  double glslcSeconds = 0;
  double crossSeconds = 0;
  double aloneSeconds = 0;       // ours, in a process for each variant
  double instructionRatios = 0;  // ours to glslc's

  /// Gives the trimmed text of these variants of the pack's one pass to a single `glslc -O` process.
  /// `shader` is the input and the options that the pack was compiled with.
  void add(const Command& shader, const Pack& pack, const std::vector<Key>& keys);

  double mean(double sum) const { return sum / static_cast<double>(variants); }
};

}  // namespace shadetrim::test
