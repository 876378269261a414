#pragma once

#include <string>

namespace shadetrim::test {

/// A path in the repository.
std::string sourcePath(const std::string& relative);
/// A program of this build.
std::string programPath(const std::string& name);
/// A path under $SHADETRIM_CORPUS; empty if that is not set.
std::string corpusPath(const std::string& relative = {});

/// A new folder that is removed with this object.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  std::string path(const std::string& relative = {}) const;
  /// Returns the file's path.
  std::string write(const std::string& relative, const std::string& text) const;

 private:
  std::string path_;
};

}  // namespace shadetrim::test
