#include "compiler/input/graph_input.h"

#include "base/error.h"
#include "compiler/codegen/generate.h"
#include "compiler/graph/graph_xml.h"

namespace shadetrim {

Result<Graph> readGraph(const std::string& path, const LoadOptions& options, Sources& sources, Diagnostics&) {
  return readGraphXml(path, options, sources);
}

Result<Shader> readGraphShader(const std::string& path, const LoadOptions& options, Sources& sources,
                               Diagnostics& warnings) {
  TRY_ASSIGN(const Graph graph, readGraph(path, options, sources, warnings));
  return generateShader(graph, options, sources, warnings);
}

}  // namespace shadetrim
