#pragma once

#include "base/formats/sources.h"
#include "compiler/shader/shader.h"

namespace shadetrim {

/// A hand-written `.hlsl`, `.shader` or `.glsl` file. `prologue` holds directives that come before each pass.
Result<Shader> readShaderFile(const std::string& path, const LoadOptions& options, Sources& sources,
                              Diagnostics& warnings, const std::string& prologue = {});

}  // namespace shadetrim
