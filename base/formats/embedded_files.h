#pragma once

#include <string_view>
#include <vector>

namespace shadetrim {

struct EmbeddedFile {
  std::string_view name;
  std::string_view text;
};

/// Defined by the source that cmake/embed.cmake writes. Sorted by name.
std::vector<EmbeddedFile> embeddedFiles();

}  // namespace shadetrim
