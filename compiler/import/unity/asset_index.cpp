#include "compiler/import/unity/asset_index.h"

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <unordered_map>

#include "base/files.h"
#include "base/formats/json.h"
#include "base/text.h"

namespace shadetrim {
namespace {

using PathsByGuid = std::unordered_map<std::string, std::string>;

constexpr std::string_view metaSuffix = ".meta";

struct IndexedFolders {
  std::mutex mutex;
  std::map<std::string, PathsByGuid> byFolder;
};

IndexedFolders& indexedFolders() {
  static IndexedFolders folders;
  return folders;
}

// A manifest names a package outside the project as "file:<path from Packages>".
std::vector<std::string> localPackageFolders(const std::string& packages) {
  const std::string manifestPath = joinPath(packages, "manifest.json");
  const auto text = readText(manifestPath);
  if (!text) return {};
  const auto manifest = parseJson(*text, {manifestPath});
  if (!manifest || !manifest->isObject()) return {};
  std::vector<std::string> folders;
  for (const Json::Value& version : (*manifest)["dependencies"]) {
    if (version.isString() && version.asString().starts_with("file:")) {
      folders.push_back(joinPath(packages, version.asString().substr(5)));
    }
  }
  return folders;
}

std::vector<std::string> assetFoldersOf(const std::string& root) {
  if (!isFolder(joinPath(root, "Assets"))) return {root};
  std::vector<std::string> folders = localPackageFolders(joinPath(root, "Packages"));
  folders.insert(folders.begin(), {joinPath(root, "Assets"), joinPath(root, "Packages")});
  folders.push_back(joinPath(root, "Library/PackageCache"));
  return folders;
}

PathsByGuid indexFolder(const std::string& root) {
  std::vector<std::string> assets;
  for (const std::string& folder : assetFoldersOf(root)) {
    const auto files = listFiles(folder);
    if (!files) continue;
    for (const std::string& file : *files) {
      if (extensionOf(file) == metaSuffix) assets.push_back(file.substr(0, file.size() - metaSuffix.size()));
    }
  }
  // Unity ignores folders that end in ~, so a copy there must not hide the imported one.
  std::ranges::stable_partition(assets,
                                [](const std::string& path) { return path.find("~/") == std::string::npos; });
  PathsByGuid paths;
  for (const std::string& asset : assets) {
    if (!isFile(asset)) continue;
    if (std::string guid = guidOfAsset(asset); !guid.empty()) paths.emplace(std::move(guid), asset);
  }
  return paths;
}

template <class Test>
std::string nearestFolderWhere(const std::string& start, Test test) {
  for (std::string folder = start; folderOf(folder) != folder; folder = folderOf(folder)) {
    if (test(folder)) return folder;
  }
  return {};
}

}  // namespace

std::string findUnityProject(const std::string& path) {
  const std::string start = isFolder(path) ? absolutePath(path) : folderOf(absolutePath(path));
  const auto has = [](const std::string& folder, const char* name) {
    return isFolder(joinPath(folder, name));
  };
  std::string found = nearestFolderWhere(start, [&](const std::string& folder) {
    return has(folder, "Assets") && (has(folder, "ProjectSettings") || has(folder, "Packages"));
  });
  if (!found.empty()) return found;
  found = nearestFolderWhere(start, [&](const std::string& folder) {
    return has(folder, "Assets") && (start + "/").starts_with(joinPath(folder, "Assets") + "/");
  });
  if (!found.empty()) return found;
  found = nearestFolderWhere(start, [&](const std::string& folder) {
    return isFile(joinPath(folder, "package.json")) || has(folder, "Packages") || has(folder, ".git");
  });
  if (!found.empty()) return found;
  // What marks the top of a repository that was downloaded as an archive.
  return nearestFolderWhere(start, [&](const std::string& folder) {
    return std::ranges::any_of(std::array{"LICENSE", "LICENSE.md", "LICENSE.txt"},
                               [&](const char* name) { return isFile(joinPath(folder, name)); });
  });
}

AssetIndex::AssetIndex(const std::vector<std::string>& folders) {
  for (const std::string& folder : folders) folders_.push_back(absolutePath(folder));
}

AssetIndex::AssetIndex(const std::string& file, const LoadOptions& options)
    : AssetIndex(options.includeFolders) {
  std::string root = options.project.empty() ? findUnityProject(file) : absolutePath(options.project);
  if (root.empty()) root = folderOf(absolutePath(file));
  folders_.insert(folders_.begin(), root);
}

std::string AssetIndex::find(const std::string& guid) const {
  IndexedFolders& indexed = indexedFolders();
  const std::scoped_lock lock(indexed.mutex);
  for (const std::string& folder : folders_) {
    auto [entry, isNew] = indexed.byFolder.try_emplace(folder);
    if (isNew) entry->second = indexFolder(folder);
    if (const auto found = entry->second.find(toLower(guid)); found != entry->second.end())
      return found->second;
  }
  return {};
}

void AssetIndex::forgetAll() {
  const std::scoped_lock lock(indexedFolders().mutex);
  indexedFolders().byFolder.clear();
}

std::string guidOfAsset(const std::string& path) {
  const auto text = readText(path + std::string(metaSuffix));
  if (!text) return {};
  constexpr std::string_view key = "\nguid:";
  const std::string lines = "\n" + *text;
  const size_t found = lines.find(key);
  if (found == std::string::npos) return {};
  const size_t start = found + key.size();
  return toLower(trimSpace(std::string_view(lines).substr(start, lines.find('\n', start) - start)));
}

}  // namespace shadetrim
