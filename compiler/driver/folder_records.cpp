#include "compiler/driver/folder_records.h"

#include <algorithm>

#include "base/archive.h"
#include "base/error.h"
#include "base/files.h"
#include "base/system.h"
#include "compiler/output/read_manifest.h"
#include "compiler/unity/stock.h"

namespace shadetrim {
namespace {

Hash recordKey(const std::string& folder) {
  return hashOf("folder\n" + absolutePath(folder));
}

/// Changes when any of our files is added, written, replaced, marked or removed.
std::string stampOf(const std::string& folder) {
  ArchiveWriter stamp;
  for (const std::string& path : pathsWithOurNames(folder)) {
    const FileState state = stateOfFile(folder + "/" + path).value_or(FileState{});
    stamp(path, state.identity.index, state.size, state.changeTime);
  }
  return hashOf(stamp.bytes).hex();
}

bool fileHasHash(const std::string& path, const std::string& hash) {
  const Result<std::string> bytes = peekBytes(path);
  return bytes && hashOf(*bytes).hex() == hash;
}

}  // namespace

FolderRecord::FolderRecord(std::string folder, Cache& cache) : folder_(std::move(folder)), cache_(cache) {
  const std::optional<std::string> entry = cache.load(recordKey(folder_));
  if (!entry ||
      !fromArchive(*entry, owner_.command, owner_.input, owner_.shader, contents_, manifest_, stamp_)) {
    manifest_.clear();
    stamp_.clear();
  }
}

bool FolderRecord::isUntouched() const {
  return !stamp_.empty() && stamp_ == stampOf(folder_);
}

bool FolderRecord::holds(const FileHashes& files) const {
  return std::ranges::all_of(
      files, [&](const auto& file) { return fileHasHash(folder_ + "/" + file.first, file.second); });
}

Result<> FolderRecord::checkIsFreeFor(const FolderOwner& owner,
                                      const std::vector<std::string>& siblings) const {
  const Result<std::string> manifest = peekBytes(joinPath(folder_, manifestFile));
  if (!manifest) return {};
  if (owner_.input.empty() || hashOf(*manifest).hex() != manifest_) {
    const std::optional<std::string> held = shaderNameInManifest(*manifest);
    if (!held || *held == owner.shader) return {};
    return fail({owner.input},
                "'{}' would take over the folder {}, which holds the shader '{}'; rename one of the files or "
                "choose another "
                "output folder. If you have only renamed the shader, delete that folder",
                owner.shader, folder_, *held);
  }
  const bool sameInput = owner.input == owner_.input || isSameFile(owner.input, owner_.input);
  const bool heldByAnother =
      sameInput ? owner.shader != owner_.shader && std::ranges::count(siblings, owner_.shader) > 0
                : isFile(owner_.input) || parseStockInput(owner_.input).has_value();
  if (!heldByAnother) return {};
  return fail(
      {owner.input},
      "'{}' would take over the folder {}, which holds '{}' of {}; rename one of them, choose another "
      "output folder, or delete that one",
      owner.shader, folder_, owner_.shader, owner_.input);
}

void FolderRecord::claim(const FolderOwner& owner, const FileHashes& files) {
  // The bytes may be what another command wrote, with another cache. The mark tells it that they are ours
  // now.
  const auto manifest = files.find(files.contains(manifestFile) ? manifestFile : manifestPartFile);
  markFileChanged(joinPath(folder_, manifest->first));
  if (!cache_.isEnabled()) return;
  owner_ = owner;
  contents_ = hashOf(toArchive(files)).hex();
  manifest_ = manifest->second;
  stamp_ = stampOf(folder_);
  cache_.store(recordKey(folder_),
               toArchive(owner.command, owner.input, owner.shader, contents_, manifest_, stamp_));
}

bool FolderRecord::isUpToDate(const FolderOwner& owner, const FileHashes& files) const {
  return owner == owner_ && contents_ == hashOf(toArchive(files)).hex() && isUntouched();
}

Result<> removeVanishedFolders(const std::string& command, std::vector<std::string> folders,
                               const std::set<std::string>& inputs, Cache& cache, Diagnostics& warnings) {
  const Hash key = hashOf("folders\n" + command);
  std::set<std::string> now;
  for (const std::string& folder : folders) now.insert(absolutePath(folder));
  std::vector<std::string> before;
  if (const auto entry = cache.load(key); !entry || !fromArchive(*entry, before)) before.clear();
  for (const std::string& folder : before) {
    if (now.contains(folder)) continue;
    const FolderLock otherRuns(folder);
    const FolderRecord record(folder, cache);
    if (record.owner().command != command || !record.isUntouched()) continue;
    if (const std::string& input = record.owner().input; isFile(input) && !inputs.contains(input)) {
      warn(warnings, {input}, "this is no longer taken for a shader, so {} stays as it was", folder);
      now.insert(folder);
    } else {
      TRY(removeStaleFiles(folder, {}));
    }
  }
  folders.assign(now.begin(), now.end());
  if (folders != before) cache.store(key, toArchive(folders));
  return {};
}

}  // namespace shadetrim
