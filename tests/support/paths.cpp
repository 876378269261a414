#include "tests/support/paths.h"

#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include "base/files.h"

namespace shadetrim::test {

std::string sourcePath(const std::string& relative) {
  return joinPath(SHADETRIM_SOURCE_DIR, relative);
}

std::string programPath(const std::string& name) {
  return joinPath(SHADETRIM_BIN_DIR, name);
}

std::string corpusPath(const std::string& relative) {
  const char* corpus = std::getenv("SHADETRIM_CORPUS");
  return corpus && *corpus ? joinPath(corpus, relative) : "";
}

TemporaryFolder::TemporaryFolder() : path_(std::filesystem::temp_directory_path() / "shadetrim-XXXXXX") {
  if (!mkdtemp(path_.data())) throw std::runtime_error("cannot create " + path_);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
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
