#pragma once

#include <optional>

#include "base/formats/sources.h"
#include "compiler/shader/shader.h"

namespace shadetrim {

struct SourceFile {
  std::string path;  // for a built-in file, its name: include_hlsl/core.hlsl
  bool builtin = false;
};

/// Where `#include "name"` in the file `from` leads. docs/shaders.md gives the order of the search.
std::optional<SourceFile> findInclude(const std::string& name, const SourceFile& from, const Shader& shader,
                                      Sources& sources);

/// Says that the include was not found, and what may help.
std::string missingIncludeMessage(const std::string& name, const Shader& shader, Sources& sources);

}  // namespace shadetrim
