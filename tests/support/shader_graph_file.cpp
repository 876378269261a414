#include "tests/support/shader_graph_file.h"

#include <fmt/core.h>

#include <stdexcept>

#include "base/formats/json.h"

namespace shadetrim::test {
namespace {

Json::Value referenceToObject(const std::string& id) {
  Json::Value reference;
  reference["m_Id"] = id;
  return reference;
}

int slotIdNamed(const std::map<std::string, int>& ids, const std::string& name) {
  if (!ids.contains(name)) throw std::runtime_error("the node has no slot '" + name + "'");
  return ids.at(name);
}

Json::Value wrapAsLegacy(const Json::Value& object) {
  Json::Value wrapped;
  wrapped["typeInfo"]["fullName"] = object["m_Type"];
  wrapped["JSONnodeData"] = toJson(object);
  return wrapped;
}

}  // namespace

UnitySlot wired(const std::string& name, const UnityWire& from, const std::string& kind) {
  return {.name = name, .kind = kind, .wire = from};
}

UnitySlot holding(const std::string& name, const std::string& kind, const std::string& value) {
  return {name, kind, jsonLiteral(R"({"m_Value": )" + value + "}")};
}

UnitySlot yielding(const std::string& name, const std::string& kind) {
  return {.name = name, .kind = kind, .isOutput = true};
}

UnityWire UnityNode::operator[](const std::string& output) const {
  return {id, slotIdNamed(outputs, output)};
}

Json::Value jsonLiteral(const std::string& text) {
  const Result<Json::Value> json = parseJson(text, {});
  if (!json) throw std::runtime_error(json.failure().message() + " in " + text);
  return *json;
}

void ShaderGraphFile::target(const std::string& subTarget, const std::string& fields,
                             const std::string& subTargetFields) {
  Json::Value target = jsonLiteral(fields);
  target["m_ActiveSubTarget"] =
      referenceToObject(object("Universal" + subTarget + "SubTarget", jsonLiteral(subTargetFields)));
  object("UniversalTarget", target, "m_ActiveTargets");
}

std::string ShaderGraphFile::object(const std::string& className, Json::Value fields, const char* list) {
  std::string id = fmt::format("{:032x}", objects.size() + 1);
  fields["m_Type"] = "UnityEditor.ShaderGraph." + className;
  fields["m_ObjectId"] = id;
  if (!fields.isMember("m_Name")) fields["m_Name"] = className;
  objects[id] = std::move(fields);
  if (list) root[list].append(referenceToObject(id));
  return id;
}

UnityNode ShaderGraphFile::node(const std::string& className, std::vector<UnitySlot> slots,
                                const std::string& fields) {
  UnityNode node{object(className, jsonLiteral(fields), "m_Nodes")};
  if (const auto known = unityClassSlots().find(className); known != unityClassSlots().end()) {
    for (UnitySlot& slot : slots) {
      if (!slot.id) slot.id = slotIdNamed(known->second.inputs, slot.name);
    }
    for (const auto& [name, id] : known->second.outputs)
      slots.push_back({.name = name, .isOutput = true, .id = id});
  }
  int place = 0;
  for (UnitySlot& slot : slots) {
    const int id = slot.id.value_or(place++);
    slot.fields["m_Id"] = id;
    slot.fields["m_SlotType"] = slot.isOutput ? 1 : 0;
    slot.fields["m_DisplayName"] = slot.fields["m_ShaderOutputName"] = slot.name;
    objects[node.id]["m_Slots"].append(referenceToObject(object(slot.kind + "MaterialSlot", slot.fields)));
    if (slot.isOutput) node.outputs[slot.name] = id;
    if (!slot.wire) continue;
    Json::Value& edge = root["m_Edges"].append({});
    edge["m_OutputSlot"]["m_Node"] = referenceToObject(slot.wire->node);
    edge["m_OutputSlot"]["m_SlotId"] = slot.wire->slot;
    edge["m_InputSlot"]["m_Node"] = referenceToObject(node.id);
    edge["m_InputSlot"]["m_SlotId"] = id;
  }
  return node;
}

UnityWire ShaderGraphFile::property(const std::string& kind, const std::string& name,
                                    const std::string& fields) {
  Json::Value property = jsonLiteral(fields);
  property["m_Name"] = property["m_DefaultReferenceName"] = property["m_Guid"]["m_GuidSerialized"] = name;
  const UnityNode reader = node("PropertyNode");
  objects[reader.id]["m_Property"] =
      referenceToObject(object(kind + "ShaderProperty", property, "m_Properties"));
  objects[reader.id]["m_PropertyGuidSerialized"] = name;
  return reader.out();
}

UnityWire ShaderGraphFile::keyword(const std::string& name, const std::string& fields,
                                   std::vector<UnitySlot> inputs) {
  Json::Value keyword = jsonLiteral(fields);
  keyword["m_Name"] = keyword["m_DefaultReferenceName"] = keyword["m_Guid"]["m_GuidSerialized"] = name;
  inputs.insert(inputs.begin(), yielding("Out", "DynamicVector"));
  const UnityNode chooser = node("KeywordNode", std::move(inputs));
  objects[chooser.id]["m_Keyword"] = referenceToObject(object("ShaderKeyword", keyword, "m_Keywords"));
  objects[chooser.id]["m_KeywordGuidSerialized"] = name;
  return chooser.out();
}

UnityNode ShaderGraphFile::function(const std::string& name, const std::string& body,
                                    std::vector<UnitySlot> slots) {
  UnityNode added = node("CustomFunctionNode", std::move(slots), R"({"m_SGVersion": 1, "m_SourceType": 1})");
  objects[added.id]["m_FunctionName"] = name;
  objects[added.id]["m_FunctionBody"] = body;
  return added;
}

UnityNode ShaderGraphFile::call(const std::string& name, const std::string& guid,
                                std::vector<UnitySlot> slots, const std::string& fields) {
  Json::Value saved = jsonLiteral(fields);
  saved["m_Name"] = name;
  saved["m_SerializedSubGraph"] =
      fmt::format(R"({{"subGraph": {{"fileID": 1, "guid": "{}", "type": 3}}}})", guid);
  int inputId = -1000;
  for (UnitySlot& slot : slots) {
    if (slot.isOutput) continue;
    saved["m_PropertyGuids"].append(slot.name);
    saved["m_PropertyIds"].append(slot.id.emplace(inputId++));
  }
  return node("SubGraphNode", std::move(slots), toCompactJson(saved));
}

void ShaderGraphFile::block(UnitySlot slot) {
  const std::string descriptor = slot.name;
  const std::string id = node("BlockNode", {std::move(slot)}).id;
  objects[id]["m_SerializedDescriptor"] = descriptor;
  root[descriptor.starts_with("Vertex") ? "m_VertexContext" : "m_FragmentContext"]["m_Blocks"].append(
      referenceToObject(id));
}

void ShaderGraphFile::results(std::vector<UnitySlot> slots) {
  root["m_OutputNode"] = referenceToObject(node("SubGraphOutputNode", std::move(slots)).id);
}

std::string ShaderGraphFile::text() const {
  Json::Value first = root;
  first["m_Type"] = "UnityEditor.ShaderGraph.GraphData";
  if (!first.isMember("m_Nodes")) first["m_Nodes"] = Json::arrayValue;
  std::string text = toJson(first);
  for (const auto& [id, object] : objects) text += "\n\n" + toJson(object);
  return text;
}

std::string ShaderGraphFile::legacyText() const {
  const auto follow = [&](const Json::Value& reference) { return objects.at(reference["m_Id"].asString()); };
  Json::Value file;
  for (const Json::Value& each : root["m_Properties"])
    file["m_SerializedProperties"].append(wrapAsLegacy(follow(each)));
  for (const Json::Value& each : root["m_Keywords"])
    file["m_SerializedKeywords"].append(wrapAsLegacy(follow(each)));
  for (const Json::Value& each : root["m_Nodes"]) {
    Json::Value node = follow(each);
    node["m_GuidSerialized"] = each["m_Id"];
    for (const Json::Value& slot : node["m_Slots"])
      node["m_SerializableSlots"].append(wrapAsLegacy(follow(slot)));
    file["m_SerializableNodes"].append(wrapAsLegacy(node));
  }
  for (Json::Value edge : root["m_Edges"]) {
    for (const char* end : {"m_OutputSlot", "m_InputSlot"})
      edge[end]["m_NodeGUIDSerialized"] = edge[end]["m_Node"]["m_Id"];
    file["m_SerializableEdges"].append(wrapAsLegacy(edge));
  }
  return toJson(file);
}

}  // namespace shadetrim::test
