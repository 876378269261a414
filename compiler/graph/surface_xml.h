#pragma once

#include "base/formats/xml.h"
#include "compiler/graph/graph.h"

// A graph's surface options in XML: attributes of <graph>, and its children <blend> and <stencil>.
namespace shadetrim {

std::vector<std::string> surfaceAttributeNames();
Result<SurfaceOptions> readSurfaceOptions(const XmlElement& graph);
/// Leaves out what is at its default.
void writeSurfaceOptions(const SurfaceOptions& options, XmlElement& graph);

}  // namespace shadetrim
