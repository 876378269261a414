#include "compiler/shader/asset_index.h"

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <unordered_map>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"

namespace shadetrim {
namespace {

struct IndexedFolder {
  std::unordered_map<std::string, std::string> pathsByGuid;
  std::vector<std::pair<std::string, std::string>> all;
  Diagnostics unreadMetaFiles;
};

constexpr std::string_view metaSuffix = ".meta";

constexpr size_t guidDigits = 32;

/// Tuanjie, the Chinese edition, scrambles the GUID of a `.meta` file and writes it in Base64, while
/// references keep the plain one. The first eight digits are only masked by fixed bytes, and tell a project's
/// assets apart.
constexpr std::array<uint8_t, 8> tuanjieMask = {0x3F, 0x4A, 0x2F, 0x85, 0x1A, 0x9D, 0x63, 0x4B};

/// Empty if the text is not such a GUID.
std::string firstDigitsOfTuanjieGuid(std::string_view text) {
  constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string digits;
  uint32_t bits = 0;
  int count = 0;
  for (size_t i = 0; digits.size() < tuanjieMask.size(); ++i) {
    if (text.size() <= guidDigits || alphabet.find(text[i]) == std::string_view::npos) return {};
    bits = bits << 6 | static_cast<uint32_t>(alphabet.find(text[i]));
    count += 6;
    if (count < 8) continue;
    count -= 8;
    digits += static_cast<char>((bits >> count & 0xFF) ^ tuanjieMask[digits.size()]);
  }
  return digits.find_first_not_of("0123456789abcdef") == std::string::npos ? digits : "";
}

/// The GUID, or only its first digits.
Result<std::string> readGuid(const std::string& asset) {
  const std::string upperCase = asset + toUpper(metaSuffix);
  const std::string usual = asset + std::string(metaSuffix);
  const std::string meta = isFile(usual) || !isFile(upperCase) ? usual : upperCase;
  TRY_ASSIGN(const std::string text, readText(meta));
  constexpr std::string_view key = "\nguid:";
  const std::string lines = "\n" + text;
  const size_t found = lines.find(key);
  if (found == std::string::npos) return fail({meta}, "the file has no `guid:` line");
  const size_t start = found + key.size();
  const std::string_view guid =
      trimSpace(std::string_view(lines).substr(start, lines.find('\n', start) - start));
  const std::string firstDigits = firstDigitsOfTuanjieGuid(guid);
  return firstDigits.empty() ? toLower(guid) : firstDigits;
}

IndexedFolder indexFolder(const std::string& root) {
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
  constexpr size_t mostNamed = 5;
  IndexedFolder indexed;
  for (const std::string& asset : assets) {
    if (const Result<std::string> guid = readGuid(asset)) {
      if (guid->empty()) continue;
      indexed.all.emplace_back(*guid, asset);
      if (isFile(asset)) indexed.pathsByGuid.emplace(*guid, asset);
    } else if (isFile(asset) && indexed.unreadMetaFiles.size() < mostNamed) {
      const Diagnostic& cause = guid.failure().diagnostics[0];
      warn(indexed.unreadMetaFiles, cause.where, "nothing can refer to this asset: {}", cause.message);
    }
  }
  return indexed;
}

class IndexedFolders {
 public:
  const IndexedFolder& at(const std::string& folder) {
    const std::scoped_lock lock(mutex_);
    auto [entry, isNew] = byFolder_.try_emplace(folder);
    if (isNew) entry->second = indexFolder(folder);
    return entry->second;
  }

 private:
  std::mutex mutex_;
  std::map<std::string, IndexedFolder> byFolder_;
};

}  // namespace

AssetIndex::AssetIndex(const std::vector<std::string>& folders, Sources& sources) : sources_(&sources) {
  for (const std::string& folder : folders) folders_.push_back(absolutePath(folder));
}

AssetIndex::AssetIndex(const std::string& file, const LoadOptions& options, Sources& sources)
    : AssetIndex(options.includeFolders, sources) {
  std::string root = options.project.empty() ? findUnityProject(file) : absolutePath(options.project);
  if (root.empty()) root = folderOf(absolutePath(file));
  folders_.insert(folders_.begin(), root);
}

std::string AssetIndex::find(const std::string& guid) const {
  for (const std::string& folder : folders_) {
    const auto& paths = sources_->shared<IndexedFolders>().at(folder).pathsByGuid;
    if (const auto found = paths.find(toLower(guid)); found != paths.end()) return found->second;
    const auto byFirstDigits = paths.find(toLower(guid.substr(0, tuanjieMask.size())));
    if (byFirstDigits != paths.end()) return byFirstDigits->second;
  }
  return {};
}

std::vector<std::pair<std::string, std::string>> AssetIndex::listAll() const {
  std::vector<std::pair<std::string, std::string>> all;
  for (const std::string& folder : folders_)
    std::ranges::copy(sources_->shared<IndexedFolders>().at(folder).all, std::back_inserter(all));
  return all;
}

void AssetIndex::warnOfUnreadMetaFiles(Diagnostics& warnings) const {
  for (const std::string& folder : folders_)
    std::ranges::copy(sources_->shared<IndexedFolders>().at(folder).unreadMetaFiles,
                      std::back_inserter(warnings));
}

bool AssetIndex::projectIsGamma(Diagnostics& warnings) const {
  return shadetrim::projectIsGamma(folders_[0], *sources_, warnings);
}

std::string guidOfAsset(const std::string& path) {
  const Result<std::string> guid = readGuid(path);
  return guid && guid->size() != tuanjieMask.size() ? *guid : "";
}

}  // namespace shadetrim
