#include "compiler/input/graph_input.h"

#include "base/error.h"
#include "base/files.h"
#include "compiler/codegen/generate.h"
#include "compiler/graph/graph_xml.h"
#include "compiler/import/unity/shader_graph.h"

namespace shadetrim {

Result<Graph> readGraph(const std::string& path, const LoadOptions& options, Sources& sources,
                        Diagnostics& warnings) {
  const std::string extension = extensionOf(path);
  if (extension == ".xml") return readGraphXml(path, options, sources);
  if (extension == ".shadergraph" || extension == ".shadersubgraph")
    return importShaderGraph(path, options, sources, warnings);
  return fail({path}, "a graph is an .xml or .shadergraph file");
}

Result<Graph> readCheckedGraph(const std::string& path, const LoadOptions& options, Sources& sources,
                               Diagnostics& warnings) {
  TRY_ASSIGN(Graph graph, readGraph(path, options, sources, warnings));
  TRY(generateShader(graph, options, sources, warnings));
  return graph;
}

Result<Shader> readGraphShader(const std::string& path, const LoadOptions& options, Sources& sources,
                               Diagnostics& warnings) {
  TRY_ASSIGN(const Graph graph, readGraph(path, options, sources, warnings));
  return generateShader(graph, options, sources, warnings);
}

}  // namespace shadetrim
