#include "base/files.h"
#include "base/formats/xml.h"
#include "base/text.h"
#include "compiler/graph/graph_xml.h"
#include "compiler/graph/port_text.h"
#include "compiler/graph/relative_path.h"
#include "compiler/graph/surface_xml.h"
#include "compiler/graph/xml_names.h"

namespace shadetrim {
namespace {

void put(XmlElement& element, const char* attribute, const std::string& text, std::string_view usual = {}) {
  if (text != usual) element.attributes.emplace_back(attribute, text);
}

void putFlag(XmlElement& element, const char* attribute, bool value, bool usual = false) {
  if (value != usual) put(element, attribute, value ? "true" : "false");
}

XmlElement& addChild(XmlElement& parent, const char* tag, const std::string& name) {
  return parent.children.emplace_back(XmlElement{.name = tag, .attributes = {{"name", name}}});
}

void writeProperty(const GraphProperty& property, XmlElement& root) {
  XmlElement& element = addChild(root, "property", property.name);
  if (property.label != property.name) put(element, "label", property.label);
  put(element, "type", xml_names::propertyTypes[static_cast<size_t>(property.type)]);
  put(element, "value", formatNumbers(property.value));
  put(element, "range", formatNumbers(property.range));
  putFlag(element, "hdr", property.hdr);
  if (property.srgb != (property.type == PropertyType::Color && !property.hdr)) {
    put(element, "color_space", property.srgb ? "srgb" : "linear");
  }
  if (property.defaultTexture != "white") put(element, "default", property.defaultTexture);
  put(element, "image", property.imagePath);
  put(element, "color_space", property.colorSpace);
  putFlag(element, "tiling", property.tiling);
  putFlag(element, "declared", property.declared, true);
}

void writeKeyword(const GraphKeyword& keyword, XmlElement& root) {
  const KeywordSet& set = keyword.set;
  XmlElement& element = addChild(root, "keyword", keyword.name);
  put(element, "kind", xml_names::keywordKinds[keyword.predefined ? 3 : static_cast<size_t>(set.kind)]);
  if (set.entries == std::vector<std::string>{"", keyword.name}) {
    if (set.defaultEntry == 1) put(element, "default", "on");
  } else {
    std::vector<std::string> entries;
    entries.reserve(set.entries.size());
    for (const std::string& entry : set.entries) entries.push_back(entry.empty() ? "_" : entry);
    put(element, "entries", join(entries, " "));
    put(element, "default", entries[set.defaultEntry], entries[0]);
  }
  if (set.onlyStage) put(element, "stage", xml_names::stages[static_cast<size_t>(*set.onlyStage)]);
  if (!set.local) put(element, "scope", "global");
}

void writePorts(const std::vector<Port>& ports, const char* tag, const char* textAttribute,
                XmlElement& parent) {
  for (const Port& port : ports) {
    XmlElement& element = addChild(parent, tag, port.name);
    put(element, "parameter", port.parameter);
    if (port.choices.empty()) put(element, "type", nameOf(port.type));
    put(element, "choices", join(port.choices, " "));
    put(element, textAttribute, toText(port.value));
    putFlag(element, "bare", port.bare);
  }
}

void writeNodes(const std::vector<Node>& nodes, XmlElement& parent) {
  for (const Node& node : nodes) {
    XmlElement element{.name = "node", .attributes = {{"id", node.id}, {"type", node.type}}};
    xml_names::writeEnum(element, "precision", xml_names::precisions, node.precision, Precision::OfGraph);
    for (const Setting& setting : node.settings)
      element.attributes.emplace_back(setting.name, toText(setting.value));
    parent.children.push_back(std::move(element));
  }
}

void writeFunction(const CustomFunction& function, const std::string& folder, XmlElement& root) {
  XmlElement& element = addChild(root, "function", function.name);
  if (function.symbol != function.name) put(element, "symbol", function.symbol);
  if (!function.file.empty()) put(element, "file", relativePath(function.file, folder));
  putFlag(element, "pragmas", function.usesPragmas, true);
  writePorts(function.inputs, "input", "value", element);
  writePorts(function.outputs, "output", "value", element);
  if (function.file.empty()) element.children.push_back({.name = "code", .text = function.code});
}

}  // namespace

std::string writeGraphXml(const Graph& graph, const std::string& folder) {
  XmlElement root{.name = "graph", .attributes = {{"format", "1"}, {"name", graph.name}}};
  writeSurfaceOptions(graph.options, root);
  xml_names::writeEnum(root, "precision", xml_names::precisions, graph.precision, Precision::Single);
  if (graph.gamma) put(root, "color_space", "gamma");
  for (GraphProperty property : graph.properties) {
    std::string& image = property.imagePath;
    if (!image.empty() && !image.starts_with('/'))
      image = relativePath(joinPath(folderOf(graph.where.file), image), folder);
    writeProperty(property, root);
  }
  for (const GraphKeyword& keyword : graph.keywords) writeKeyword(keyword, root);
  for (const CustomFunction& function : graph.functions) writeFunction(function, folder, root);
  for (const Subgraph& subgraph : graph.subgraphs) {
    XmlElement& element = addChild(root, "subgraph", subgraph.name);
    xml_names::writeEnum(element, "precision", xml_names::precisions, subgraph.precision, Precision::OfGraph);
    writePorts(subgraph.inputs, "input", "value", element);
    writeNodes(subgraph.nodes, element);
    writePorts(subgraph.outputs, "output", "from", element);
  }
  writeNodes(graph.nodes, root);
  writePorts(graph.interpolators, "interpolator", "from", root);
  XmlElement& output = root.children.emplace_back(XmlElement{.name = "output"});
  for (const Setting& setting : graph.outputs)
    output.attributes.emplace_back(setting.name, toText(setting.value));
  return toXml(root);
}

}  // namespace shadetrim
