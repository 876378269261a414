#pragma once

#include "base/formats/sources.h"
#include "compiler/graph/graph.h"
#include "compiler/shader/shader.h"

namespace shadetrim {

/// Checks the graph and writes the HLSL of each pass of its surface. Shader::path is the graph's file.
Result<Shader> generateShader(const Graph& graph, const LoadOptions& options, Sources& sources,
                              Diagnostics& warnings);

}  // namespace shadetrim
