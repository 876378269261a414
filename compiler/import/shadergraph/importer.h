#pragma once

#include "base/formats/sources.h"
#include "compiler/graph/catalogue.h"
#include "compiler/import/shadergraph/saved_values.h"
#include "compiler/shader/asset_index.h"

namespace shadetrim::unity {

/// How the slots of a calling node meet an imported sub-graph.
struct Callee {
  struct Input {
    std::string guid;
    std::string referenceName;
    Port port;
    bool testsConnection = false;
    std::map<std::string, std::string> choiceOfEntry;  // of a dropdown, by display name
  };

  std::string name;
  Precision precision = Precision::OfGraph;
  std::vector<Input> inputs;
  std::map<int, std::string> outputs;  // by slot
};

/// An unwired dynamic input. Unity saves four components and uses as many as the node turns out to have.
struct LooseValue {
  size_t node = 0;
  std::string input;
  std::vector<float> numbers;
};

/// What can be settled only when the widths of a body's nodes are known.
struct WidthDependent {
  std::vector<LooseValue> values;
  /// Nodes whose mask keeps everything if it names a component that is not there.
  std::vector<size_t> channelMasks;
};

/// What the graph and all its sub-graphs share while they are imported.
struct Importer {
  const Catalogue& catalogue;
  AssetIndex assets;
  Sources& sources;
  Diagnostics& warnings;
  Graph graph;
  UniqueNames callableNames;
  std::vector<WidthDependent> widthDependent;                    // parallel to Graph::subgraphs
  std::map<std::string, std::optional<Result<Callee>>> callees;  // by GUID; empty while it is being imported
  size_t nesting = 0;
};

constexpr const char* wrongFieldType = "the file holds a field of a type that Unity does not save there";

/// Reads and parses the file.
Result<SavedGraph> loadSavedGraph(const std::string& path, Sources& sources);

/// Imports the sub-graph on its first call.
Result<const Callee*> findCallee(Importer& importer, const SavedNode& caller);

/// Adds the node's function to the graph, unless it is there. Returns its index.
Result<size_t> addCustomFunction(Importer& importer, const SavedNode& node);

}  // namespace shadetrim::unity
