#include "base/error.h"
#include "base/files.h"
#include "cli/command.h"
#include "compiler/graph/graph_xml.h"
#include "compiler/input/graph_input.h"

namespace shadetrim {
namespace {

class ImportCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.option("input", input_, "A Unity .shadergraph, or a graph in our XML")
        .required()
        .valueName("INPUT");
    arguments.option("-o,--output", output_, "The XML file to write; without it, standard output")
        .valueName("FILE");
    arguments
        .option("--project", options_.project, "The Unity project that holds the sub-graphs and includes")
        .valueName("DIR");
    arguments.option("-I,--include", options_.includeFolders, "Another folder to find them in")
        .valueName("DIR");
  }

  Result<> run(Session& session) override {
    if (!output_.empty() && extensionOf(output_) != ".xml") {
      return session.wrongUsage(fmt::format("the output '{}' must end in .xml", output_));
    }
    if (absolutePath(output_) == absolutePath(input_))
      return session.wrongUsage("the output would replace the input");
    Diagnostics warnings;
    const Result<Graph> graph = readCheckedGraph(input_, options_, session.sources, warnings);
    session.report(warnings);
    TRY(graph);
    const std::string xml = writeGraphXml(*graph, folderOf(output_));
    session.document["name"] = graph->name;
    session.document["nodes"] = Json::UInt64(graph->nodes.size());
    session.document["subgraphs"] = Json::UInt64(graph->subgraphs.size());
    if (output_.empty()) {
      session.document["xml"] = xml;
      session.print(xml);
      return {};
    }
    TRY(writeFile(output_, xml));
    session.document["output"] = output_;
    session.print(fmt::format("{}: {} nodes, {} sub-graphs, {} custom functions\n", output_,
                              graph->nodes.size(), graph->subgraphs.size(), graph->functions.size()));
    return {};
  }

 private:
  std::string input_;
  std::string output_;
  LoadOptions options_;
};

const bool importAdded = addCommand<ImportCommand>("import", "Convert a Unity Shader Graph to our XML");

}  // namespace
}  // namespace shadetrim
