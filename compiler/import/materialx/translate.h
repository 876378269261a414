#pragma once

#include "compiler/graph/catalogue.h"
#include "compiler/graph/graph.h"
#include "compiler/import/materialx/links.h"

namespace shadetrim::mtlx {

/// The graph that draws a material, a surface shader or an output. Node graphs and definitions are expanded.
Result<Graph> translateTarget(const Place& target, const std::string& name, const Document& document,
                              Links& links, const Catalogue& catalogue, Diagnostics& warnings);

}  // namespace shadetrim::mtlx
