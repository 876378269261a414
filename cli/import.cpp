#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/command.h"
#include "compiler/driver/input/graph_input.h"
#include "compiler/graph/catalogue.h"
#include "compiler/graph/graph_xml.h"
#include "compiler/import/materialx/materialx.h"

namespace shadetrim {
namespace {

class ImportCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.example("Turn a Shader Graph into XML that you can edit", "Water.shadergraph -o water.xml");
    arguments.example("Take one material of a MaterialX document",
                      "props.mtlx --material Brass -o brass.xml");
    arguments.option("INPUT", input_, "A Unity .shadergraph, a MaterialX .mtlx, or a graph in our XML")
        .required();
    arguments.option("-o,--output", output_, "The XML file to write; without it, standard output")
        .valueName("FILE");
    arguments.option("--material", material_, "Only this material of a .mtlx; without it, each gets a file")
        .valueName("NAME");
    arguments
        .option("--project", options_.project, "The Unity project that holds the sub-graphs and includes")
        .valueName("DIR");
    arguments.option("-I,--include", options_.includeFolders, "Another folder to find them in")
        .valueName("DIR");
  }

  Result<> run(Session& session) override {
    TRY(session.requireExtension(output_, ".xml"));
    Diagnostics warnings;
    Result<std::vector<Graph>> graphs = readCheckedGraphs(input_, options_, session.sources, warnings);
    session.report(warnings);
    TRY(graphs);
    const std::vector<std::string> names = namesOf(*graphs);
    if (!material_.empty()) {
      std::erase_if(*graphs, [&](const Graph& graph) { return graph.name != material_; });
      if (graphs->empty())
        return fail({input_}, "it has no material '{}', only {}", material_, join(names, ", "));
    }
    if (output_.empty() && graphs->size() > 1) {
      return session.wrongUsage(
          fmt::format("'{}' has several materials; write them all with -o, or choose one with --material: {}",
                      input_, join(names, ", ")));
    }
    const Graph& first = graphs->front();
    session.document["name"] = first.name;
    session.document["nodes"] = Json::UInt64(first.nodes.size());
    session.document["subgraphs"] = Json::UInt64(first.subgraphs.size());
    if (output_.empty()) {
      const std::string xml = writeGraphXml(first, ".");
      session.document["xml"] = xml;
      session.print(xml);
      return {};
    }
    session.document["output"] = output_;
    for (size_t i = 0; i < graphs->size(); ++i) {
      const Graph& graph = (*graphs)[i];
      const std::string file =
          i == 0 ? output_
                 : joinPath(folderOf(output_), stemOfMaterial(stemOf(output_), *graphs, i) + ".xml");
      TRY(writeFile(file, writeGraphXml(graph, folderOf(file))));
      session.document["outputs"].append(file);
      session.print(fmt::format("{}: {} nodes, {} sub-graphs, {} custom functions\n", file,
                                graph.nodes.size(), graph.subgraphs.size(), graph.functions.size()));
    }
    return {};
  }

 private:
  std::string input_;
  std::string output_;
  std::string material_;
  LoadOptions options_;
};

const bool importAdded =
    addCommand<ImportCommand>("import", "Convert a Unity Shader Graph or MaterialX document to our XML");

}  // namespace
}  // namespace shadetrim
