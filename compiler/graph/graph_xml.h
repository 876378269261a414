#pragma once

#include "base/formats/sources.h"
#include "compiler/graph/graph.h"

namespace shadetrim {

constexpr size_t maxGraphNesting = 64;  // of includes, and of sub-graph calls

/// Reads the file and what it includes. Nodes are checked later, by resolveGraph.
Result<Graph> readGraphXml(const std::string& path, const LoadOptions& options, Sources& sources);

/// One self-contained document that leaves out what is at its default. The files of custom functions are
/// named relative to `folder`.
std::string writeGraphXml(const Graph& graph, const std::string& folder);

}  // namespace shadetrim
