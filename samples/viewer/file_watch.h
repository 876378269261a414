#pragma once

#include <filesystem>
#include <map>

#include "base/formats/sources.h"

namespace shadetrim::viewer {

/// Tells when files were saved, removed or, for a folder, added.
class FileWatch {
 public:
  void add(const std::string& path);
  /// The files that `sources` has read. One that was saved since it was read counts as changed.
  void addRead(Sources& sources);
  /// Whether anything changed since the last call.
  bool takeChange();

 private:
  using Stamp = std::pair<std::filesystem::file_time_type, uintmax_t>;
  static Stamp stampOf(const std::string& path);

  std::map<std::string, Stamp> stamps_;
  bool changed_ = false;
};

}  // namespace shadetrim::viewer
