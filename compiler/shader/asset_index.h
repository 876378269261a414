#pragma once

#include <string>
#include <utility>
#include <vector>

#include "base/formats/sources.h"
#include "compiler/shader/project_folders.h"

namespace shadetrim {

/// Finds assets by the GUID in their `.meta` files.
class AssetIndex {
 public:
  /// Of a project it reads Assets, Packages, Library/PackageCache and the local packages of its manifest;
  /// of any other folder, everything. A folder is read once in the life of `sources`.
  AssetIndex(const std::vector<std::string>& folders, Sources& sources);
  /// For what `file` refers to: its project or else its folder, then the include folders.
  AssetIndex(const std::string& file, const LoadOptions& options, Sources& sources);

  /// The asset's path; empty if no folder has it.
  std::string find(const std::string& guid) const;
  /// The GUID and path of all that has a `.meta` file, with folders and files that are missing.
  std::vector<std::pair<std::string, std::string>> listAll() const;
  /// The first few, which may be why `find` found nothing.
  void warnOfUnreadMetaFiles(Diagnostics& warnings) const;
  const std::vector<std::string>& folders() const { return folders_; }
  /// Whether the first folder is a project whose colour space is Gamma.
  bool projectIsGamma(Diagnostics& warnings) const;

 private:
  std::vector<std::string> folders_;
  Sources* sources_;
};

/// The `guid:` in the `.meta` file beside an asset; empty if there is none, or only part of it can be read.
std::string guidOfAsset(const std::string& path);

}  // namespace shadetrim
