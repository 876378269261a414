#include "tests/support/paths.h"

#include <cstdlib>
#include <filesystem>
#include <random>
#include <stdexcept>

#include "base/files.h"
#include "base/native_path.h"

namespace shadetrim::test {

std::string sourcePath(const std::string& relative) {
  return absolutePath(joinPath(SHADETRIM_SOURCE_DIR, relative));
}

std::string programPath(const std::string& name) {
  return absolutePath(joinPath(SHADETRIM_BIN_DIR, name + SHADETRIM_PROGRAM_SUFFIX));
}

std::string corpusPath(const std::string& relative) {
  const char* corpus = std::getenv("SHADETRIM_CORPUS");
  return corpus && *corpus ? joinPath(corpus, relative) : "";
}

TemporaryFolder::TemporaryFolder() {
  do {
    path_ = joinPath(pathText(std::filesystem::temp_directory_path()),
                     "shadetrim-" + std::to_string(std::random_device()()));
  } while (!std::filesystem::create_directory(nativePath(path_)));
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(nativePath(path_), ignored);
}

std::string TemporaryFolder::path(const std::string& relative) const {
  return relative.empty() ? path_ : joinPath(path_, relative);
}

std::string TemporaryFolder::write(const std::string& relative, const std::string& text) const {
  const Result<> written = writeFile(path(relative), text);
  if (!written) throw std::runtime_error(written.failure().message());
  return path(relative);
}

}  // namespace shadetrim::test
