#pragma once

#include "base/formats/sources.h"
#include "compiler/shader/shader.h"

namespace shadetrim {

/// A graph in our XML or a Unity `.shadergraph`.
Result<Shader> readGraphShader(const std::string& path, const LoadOptions& options, Sources& sources,
                               Diagnostics& warnings);

}  // namespace shadetrim
