#include "base/files.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <random>
#include <set>

#include "base/error.h"
#include "base/text.h"

namespace shadetrim {
namespace {

namespace fs = std::filesystem;

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

std::error_code lastSystemError() {
  return {errno, std::generic_category()};
}

std::error_code writeAndClose(std::FILE* file, std::string_view bytes) {
  if (!file) return lastSystemError();
  std::setvbuf(file, nullptr, _IONBF, 0);
  std::error_code error;
  if (!bytes.empty() && std::fwrite(bytes.data(), bytes.size(), 1, file) != 1) error = lastSystemError();
  if (std::fclose(file) != 0 && !error) error = lastSystemError();
  return error;
}

std::error_code writeNewFile(const std::string& path, std::string_view bytes) {
  std::FILE* file = std::fopen(path.c_str(), "wbx");
  if (!file) return lastSystemError();
  const std::error_code error = writeAndClose(file, bytes);
  if (error) std::remove(path.c_str());
  return error;
}

std::error_code replaceFile(const std::string& path, std::string_view bytes) {
  const std::string temporary = temporaryNameFor(path);
  std::error_code error;
  if (const std::string folder = folderOf(path); !folder.empty()) fs::create_directories(folder, error);
  if (!error) error = writeNewFile(temporary, bytes);
  if (!error) fs::rename(temporary, path, error);
  if (error) std::remove(temporary.c_str());
  return error;
}

// Linked folders come last, so that a folder which is reached in two ways is listed by its own name.
class FileLister {
 public:
  Result<std::vector<std::string>> list(const std::string& top) {
    TRY(addFolder(top));
    while (!links_.empty()) TRY(addFolder(links_.extract(links_.begin()).value()));
    std::ranges::sort(files_);
    return std::move(files_);
  }

 private:
  Result<> addFolder(const fs::path& folder) {
    std::error_code error;
    const fs::path real = fs::canonical(folder, error);
    if (!error && !seen_.insert(real).second) return {};
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
      std::error_code ignored;
      if (entry->path().filename().native().starts_with('.')) continue;
      if (!entry->is_directory(ignored)) {
        // A broken link too, so that whoever needs the file reports it.
        if (!entry->is_other(ignored)) files_.push_back(entry->path().string());
      } else if (!entry->is_symlink(ignored)) {
        TRY(addFolder(entry->path()));
      } else if (!real.native().starts_with((fs::canonical(entry->path(), ignored) / "").native())) {
        links_.insert(entry->path());
      }
    }
    if (error) return fail({folder.string()}, "cannot list the folder: {}", error.message());
    return {};
  }

  std::vector<std::string> files_;
  std::set<fs::path> seen_;
  std::set<fs::path> links_;
};

constexpr std::string_view temporarySuffix = ".shadetrim-tmp";

}  // namespace

Result<std::string> readBytes(const std::string& path, size_t maxBytes) {
  std::error_code error;
  const uintmax_t size = fs::file_size(path, error);
  if (error) return fail({path}, "cannot read the file: {}", error.message());
  if (size > maxBytes) return fail({path}, "the file is larger than the limit of {} MiB", maxBytes >> 20);
  const std::unique_ptr<std::FILE, FileCloser> file(std::fopen(path.c_str(), "rb"));
  std::string bytes(size, '\0');
  if (!file || std::fread(bytes.data(), 1, size, file.get()) != size) {
    return fail({path}, "cannot read the file: {}", lastSystemError().message());
  }
  if (bytes.starts_with("version https://git-lfs"))
    return fail({path}, "this is a Git LFS pointer; fetch the file with `git lfs pull`");
  return bytes;
}

Result<std::string> readText(const std::string& path) {
  TRY_ASSIGN(const std::string bytes, readBytes(path, maxTextFileBytes));
  std::string_view text = bytes;
  if (text.find('\0') != std::string_view::npos) {
    return fail({path}, "the file is not UTF-8 text (it is binary or UTF-16); save it as UTF-8");
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  std::string lines = replaceAll(text, "\r\n", "\n");
  std::ranges::replace(lines, '\r', '\n');
  return lines;
}

Result<> writeFile(const std::string& path, std::string_view bytes) {
  // Renaming would put a plain file in the place of a link, a pipe or a device such as /dev/null.
  std::error_code missing;
  const fs::path real = fs::is_symlink(path, missing) ? fs::canonical(path, missing) : fs::path();
  const std::error_code error = fs::is_other(path, missing)
                                    ? writeAndClose(std::fopen(path.c_str(), "wb"), bytes)
                                    : replaceFile(real.empty() ? path : real.string(), bytes);
  if (error) return fail({path}, "cannot write the file: {}", error.message());
  return {};
}

Result<> updateFile(const std::string& path, std::string_view bytes) {
  return holdsBytes(path, bytes) ? Result<>() : writeFile(path, bytes);
}

Result<bool> createFile(const std::string& path, std::string_view bytes) {
  const std::error_code error = writeNewFile(path, bytes);
  if (!error || error == std::errc::file_exists) return !error;
  return fail({path}, "cannot write the file: {}", error.message());
}

bool holdsBytes(const std::string& path, std::string_view bytes) {
  const Result<std::string> present = readBytes(path, bytes.size());
  return present && *present == bytes;
}

std::string temporaryNameFor(const std::string& path) {
  // Not the process id: machines that share a folder have the same ones.
  thread_local std::mt19937_64 random(std::random_device{}());
  return fmt::format("{}.{:016x}{}", path, random(), temporarySuffix);
}

bool isTemporaryName(const std::string& path) {
  return path.ends_with(temporarySuffix);
}

Result<std::vector<std::string>> listFiles(const std::string& folder) {
  return FileLister().list(folder);
}

bool isFile(const std::string& path) {
  std::error_code error;
  return fs::is_regular_file(path, error);
}

bool isFolder(const std::string& path) {
  std::error_code error;
  return fs::is_directory(path, error);
}

std::string extensionOf(const std::string& path) {
  return toLower(fs::path(path).extension().string());
}

std::string stemOf(const std::string& path) {
  return fs::path(path).stem().string();
}

std::string folderOf(const std::string& path) {
  return fs::path(path).parent_path().string();
}

std::string joinPath(const std::string& folder, const std::string& relative) {
  return (fs::path(folder) / relative).lexically_normal().string();
}

std::string absolutePath(const std::string& path) {
  std::error_code error;
  return joinPath(fs::current_path(error).string(), path);
}

}  // namespace shadetrim
