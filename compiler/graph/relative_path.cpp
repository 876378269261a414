#include "compiler/graph/relative_path.h"

#include <filesystem>

#include "base/files.h"

namespace shadetrim {

std::string relativePath(const std::string& path, const std::string& folder) {
  return std::filesystem::path(absolutePath(path)).lexically_proximate(absolutePath(folder)).string();
}

}  // namespace shadetrim
