#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "compiler/graph/graph_xml.h"
#include "compiler/import/shadergraph/blackboard.h"
#include "compiler/import/shadergraph/body.h"

namespace shadetrim::unity {
namespace {

Callee::Input calleeInput(const SavedObject& saved, UniqueNames& names) {
  return {.guid = saved["m_Guid"]["m_GuidSerialized"].asString(),
          .referenceName = referenceName(saved),
          .port = {.name = names.take(snakeCase(saved["m_Name"].asString(), "input")), .where = saved.where},
          .testsConnection = saved["m_UseCustomSlotLabel"].asBool()};
}

/// Returns the names of the inputs by the ids of their properties and dropdowns.
std::map<std::string, std::string> addCalleeInputs(const SavedGraph& file, Callee& callee) {
  std::map<std::string, std::string> nameOfId;
  UniqueNames names = freshNames();
  for (const SavedObject& property : file.properties) {
    const auto type = typeOfProperty(property);
    if (!type) continue;
    Port& port = callee.inputs.emplace_back(calleeInput(property, names)).port;
    port.type = *type;
    if (isNumeric(*type) || isMatrix(*type))
      port.value = literalOf(numbersOf(property["m_Value"], *type), *type);
    nameOfId[property.id] = port.name;
  }
  for (const SavedObject& dropdown : file.dropdowns) {
    const std::vector<std::string> choices = choicesOfDropdown(dropdown);
    if (choices.empty()) continue;
    Callee::Input& input = callee.inputs.emplace_back(calleeInput(dropdown, names));
    input.port.choices = choices;
    input.port.value =
        OptionValue{choices[std::min<size_t>(dropdown["m_Value"].asUInt(), choices.size() - 1)]};
    for (Json::ArrayIndex i = 0; i < choices.size(); ++i) {
      input.choiceOfEntry.emplace(dropdown["m_Entries"][i]["displayName"].asString(), choices[i]);
    }
    nameOfId[dropdown.id] = input.port.name;
  }
  return nameOfId;
}

Result<Callee> translateSubgraph(Importer& importer, const SavedGraph& file) {
  if (!file.outputNode) return fail({file.path}, "the sub-graph has no output node");
  Callee callee{.name = importer.callableNames.take(snakeCase(stemOf(file.path), "subgraph")),
                .precision = file.precision};
  BodyImporter body(importer, file, addCalleeInputs(file, callee));
  Subgraph subgraph{.name = callee.name, .precision = file.precision, .where = {file.path}};
  for (const Callee::Input& input : callee.inputs) subgraph.inputs.push_back(input.port);
  const SavedNode& output = file.nodes[*file.outputNode];
  UniqueNames names;
  for (const SavedSlot& slot : output.slots) {
    Port port{.name = names.take(snakeCase(slot["m_DisplayName"].asString(), "out")),
              .type = typeOfSlot(slot),
              .where = output.where};
    port.value = body.importInput(output, slot.slot, port.type);
    callee.outputs[slot.slot] = port.name;
    subgraph.outputs.push_back(std::move(port));
  }
  body.warnOfUnknownNodes();
  subgraph.nodes = std::move(body.nodes);
  importer.graph.subgraphs.push_back(std::move(subgraph));
  importer.widthDependent.push_back(std::move(body.widthDependent));
  return callee;
}

Result<Callee> importSubgraph(Importer& importer, const std::string& path) {
  TRY_ASSIGN(const SavedGraph file, loadSavedGraph(path, importer.sources));
  try {
    return translateSubgraph(importer, file);
  } catch (const Json::Exception&) {
    return fail({path}, wrongFieldType);
  }
}

}  // namespace

Result<const Callee*> findCallee(Importer& importer, const SavedNode& caller) {
  const std::string name = caller["m_Name"].asString();
  const std::string guid = guidInReference(caller["m_SerializedSubGraph"]);
  const std::string path = guid.empty() ? "" : importer.assets.find(guid);
  if (path.empty()) {
    importer.assets.warnOfUnreadMetaFiles(importer.warnings);
    return fail(caller.where,
                "the sub-graph of the node '{}' is missing: no .meta file under {} has the GUID {}; name its "
                "folder with --project or -I",
                name, join(importer.assets.folders(), ", "), guid.empty() ? "(none is saved)" : guid);
  }
  if (importer.nesting == maxGraphNesting) {
    return fail(caller.where, "at the node '{}', sub-graphs nest more than {} deep", name, maxGraphNesting);
  }
  const auto [entry, isNew] = importer.callees.try_emplace(guid);
  std::optional<Result<Callee>>& callee = entry->second;
  if (isNew) {
    ++importer.nesting;
    callee = importSubgraph(importer, path);
    --importer.nesting;
  }
  if (!callee)
    return fail(caller.where, "the node '{}' makes a cycle: it calls {} from within that sub-graph", name,
                path);
  if (*callee) return &**callee;
  Failure failure = callee->failure();
  failure.diagnostics.push_back(
      {Severity::Note, caller.where, fmt::format("the node '{}' calls that sub-graph", name)});
  return failure;
}

}  // namespace shadetrim::unity
