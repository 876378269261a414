#pragma once

#include "compiler/import/materialx/builder.h"

namespace shadetrim::mtlx {

/// Fails unless shadetrim has this kind of node, and says why not.
Result<> checkNodeIsKnown(const Document& document, const Catalogue& catalogue, const Element& node);

/// Translates a known node.
Result<Outputs> addStandardNode(GraphBuilder& builder, Call call);

}  // namespace shadetrim::mtlx
