#pragma once

#include <cstdint>
#include <map>
#include <utility>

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
  using Stamp = std::pair<uint64_t, uint64_t>;  // the time of change, and the size
  static Stamp stampOf(const std::string& path);

  std::map<std::string, Stamp> stamps_;
  bool changed_ = false;
};

}  // namespace shadetrim::viewer
