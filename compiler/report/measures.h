#pragma once

#include "compiler/report/summary.h"

namespace shadetrim {

/// Adds to the summary of a pass the figures that come from its compiled programs.
Result<> measurePass(const Pack& pack, size_t pass, const Measures& measures, PassCounts& summary);

}  // namespace shadetrim
