#pragma once

#include <set>

#include "compiler/driver/cache.h"
#include "compiler/output/output_folder.h"

// Output must be the same from any folder, so it cannot name its input or the command that wrote it. The
// cache remembers these instead. Where it has forgotten, nothing is removed.
namespace shadetrim {

struct FolderOwner {
  std::string command;  // the same for runs with the same inputs and output folder
  std::string input;    // an absolute path or a stock shader; empty for a merge
  std::string shader;

  bool operator==(const FolderOwner&) const = default;
};

/// What the cache knows of one shader's folder.
class FolderRecord {
 public:
  FolderRecord(std::string folder, Cache& cache);

  const FolderOwner& owner() const { return owner_; }
  /// Whether no run has claimed the folder and nobody has changed our files since the record was made.
  bool isUntouched() const;
  /// Whether it is untouched, and was claimed with these very arguments. This reads no file.
  bool isUpToDate(const FolderOwner& owner, const FileHashes& files) const;
  /// Reads the folder to see whether it has these files.
  bool holds(const FileHashes& files) const;

  /// Fails if the folder holds the output of another input that still exists, or of another shader among
  /// `siblings`, which are all that the input has. Where the cache does not know the folder's input, only the
  /// shader's name in the manifest tells.
  Result<> checkIsFreeFor(const FolderOwner& owner, const std::vector<std::string>& siblings) const;
  /// Call it when the folder holds these files.
  void claim(const FolderOwner& owner, const FileHashes& files);

 private:
  std::string folder_;
  Cache& cache_;
  FolderOwner owner_;
  std::string contents_;  // a hash of the files' hashes
  std::string manifest_;  // its hash
  std::string stamp_;
};

/// Removes the folders that `command` wrote last time, that are untouched, and that are not among `folders`
/// now. One whose input still exists, but is not among `inputs`, was passed over: it stays, with a warning.
Result<> removeVanishedFolders(const std::string& command, std::vector<std::string> folders,
                               const std::set<std::string>& inputs, Cache& cache, Diagnostics& warnings);

}  // namespace shadetrim
