#pragma once

#include "base/formats/sources.h"
#include "compiler/graph/graph.h"

namespace shadetrim {

constexpr size_t maxMaterialXShaders = 1000;

/// A graph for each material of a `.mtlx` document, in its order; without materials, one for each surface
/// shader and output that nothing else reads. Their names differ, and are safe in file names.
Result<std::vector<Graph>> importMaterialX(const std::string& path, const LoadOptions& options,
                                           Sources& sources, Diagnostics& warnings);

/// What the outputs of the graph are called: `stem` for the first, `stem-name` for the others.
std::string stemOfMaterial(const std::string& stem, const std::vector<Graph>& graphs, size_t index);

}  // namespace shadetrim
