#pragma once

#include <json/value.h>

#include "compiler/report/report_page.h"
#include "preview/verify/verify.h"

// A verdict as people and programs read it.
namespace shadetrim {

struct Findings {
  std::string text;
  Json::Value json;
  Diagnostics diagnostics;
  std::vector<ReportTile> tiles;
  uint64_t checked = 0;
  uint64_t failed = 0;
};

/// Writes the pictures of each failure into a folder of its own under `pictureFolder`. `command` is the words
/// that verify the same input in the same way; the failing variant is added to them.
Findings presentVerdict(const Verdict& verdict, const std::string& input,
                        const std::vector<std::string>& command, const std::string& pictureFolder);

}  // namespace shadetrim
