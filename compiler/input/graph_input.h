#pragma once

#include "base/formats/sources.h"
#include "compiler/graph/graph.h"

namespace shadetrim {

/// A graph in our XML or a Unity `.shadergraph`. Its nodes are not checked yet.
Result<Graph> readGraph(const std::string& path, const LoadOptions& options, Sources& sources,
                        Diagnostics& warnings);

/// The same, with its code generated.
Result<Shader> readGraphShader(const std::string& path, const LoadOptions& options, Sources& sources,
                               Diagnostics& warnings);

}  // namespace shadetrim
