#pragma once

#include "compiler/import/materialx/document.h"

// A document's own node definitions.
namespace shadetrim::mtlx {

/// The element, then the one that it inherits from, and so on.
Result<std::vector<const Element*>> lineageOf(const Document& document, const Element& element);

/// The child of that name which the first of a lineage has or inherits; null if there is none.
const Element* inheritedChild(const std::vector<const Element*>& lineage, std::string_view name);

struct OwnDefinition {
  std::vector<const Element*> lineage;  // of the <nodedef>
  const Element* graph = nullptr;       // implements it
  Result<> mismatch;                    // why none was taken, if the document has some for this kind of node
};

/// The definition that a node means, by its `nodedef`, or else its type, inputs and version. It has no graph
/// if the node is left to the standard library.
Result<OwnDefinition> findOwnDefinition(const Document& document, const Element& node);

}  // namespace shadetrim::mtlx
