#pragma once

#include <json/value.h>

#include "compiler/report/summary.h"

namespace shadetrim {

/// The document of `count --json`. Counts are decimal strings, since they pass 2^64.
Json::Value summaryJson(const Summary& summary);

}  // namespace shadetrim
