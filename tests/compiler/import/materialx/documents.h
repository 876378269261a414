#pragma once

#include <string>
#include <vector>

#include "compiler/graph/graph.h"
#include "preview/probe/probe.h"

// MaterialX documents for tests. These throw when something fails.
namespace shadetrim::test {

/// The XML of nodes that are written as `add:color3 in1=1,2,3 in2=@`, with `;` between them. They are named
/// `<name>0`, `<name>1` and so on, and the last one `<name>`. `@` links to the node before, `@0.outx` to an
/// output of the first. Other inputs have the type that their value suggests, or that `in1:color3=` states.
std::string mtlxNodes(const std::string& nodes, const std::string& name = "last", bool uniform = false);

/// The same, and a material whose surface shader is the last node.
std::string mtlxMaterial(const std::string& nodes);

/// A document whose body starts on line 2.
std::string mtlxDocument(const std::string& body, const std::string& attributes = R"(version="1.39")");

struct ImportedMtlx {
  std::vector<Graph> graphs;
  std::string warnings;

  const GraphProperty& property(const std::string& name) const;
  std::vector<std::string> propertyNames() const;
};

/// As the file `test.mtlx`. It also checks that each graph gives a shader.
Result<ImportedMtlx> importMtlx(const std::string& document);
Result<ImportedMtlx> importMtlxFile(const std::string& path);

/// Draws a square with UVs from 0 to 1, positions from -1 to 1 at z = 0.5, normal -z and tangent +x.
/// Unless the probe says otherwise, object, world and clip space are one.
ProbeResult drawUnlitGraph(const Graph& graph, Probe probe = {});

/// What the first shader of a document shows in the middle of that square.
Float4 drawMtlx(const std::string& document, const Probe& probe = {});

struct NodeCase {
  std::string nodes;
  std::vector<float> expected;  // of the last node's output
};

/// Draws all cases at once, a column each. With `uniform`, no compiler can fold their numbers.
void expectNodeValues(const std::vector<NodeCase>& cases, Probe probe = {}, bool uniform = true);

}  // namespace shadetrim::test
