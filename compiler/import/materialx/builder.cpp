#include "compiler/import/materialx/builder.h"

#include <ranges>

#include <algorithm>
#include <unordered_set>

#include "base/error.h"
#include "base/text.h"

namespace shadetrim::mtlx {
namespace {

constexpr size_t maxNameLength = 100;

std::string freeIdentifier(const std::string& name, std::string_view fallback) {
  const std::string identifier = toIdentifier(name.substr(0, maxNameLength), fallback);
  return isReservedWord(identifier) ? "_" + identifier : identifier;
}

PropertyType propertyTypeOf(const std::string& type) {
  using enum PropertyType;
  static const std::map<std::string, PropertyType> types = {
      {"float", Float},      {"integer", Int},     {"boolean", Bool}, {"vector2", Vector2},
      {"vector3", Vector3},  {"vector4", Vector4}, {"color3", Color}, {"color4", Color},
      {"matrix33", Matrix3}, {"matrix44", Matrix4}};
  return types.at(type);
}

Result<std::vector<float>> sliderOf(const Element& port) {
  std::vector<float> range;
  for (const auto& [soft, hard] : {std::pair("uisoftmin", "uimin"), std::pair("uisoftmax", "uimax")}) {
    TRY_ASSIGN(const std::vector<double> limit, port.xml->numbers(port.xml->find(soft) ? soft : hard));
    if (limit.size() != 1) return std::vector<float>();
    range.push_back(static_cast<float>(limit[0]));
  }
  return range;
}

// MaterialX counts in widths and heights of a node. A position has no bearing on the shader, so a damaged one
// is no error.
std::optional<std::array<float, 2>> editorPositionOf(const Element& node) {
  constexpr float pixelsAcross = 240;
  constexpr float pixelsDown = 120;
  const auto x = parseNumber(node.get("xpos"));
  const auto y = parseNumber(node.get("ypos"));
  if (!x || !y) return std::nullopt;
  return std::array{static_cast<float>(*x) * pixelsAcross, static_cast<float>(*y) * pixelsDown};
}

}  // namespace

const Argument* Call::find(std::string_view name) const {
  const auto index = findNamed(arguments, name);
  return index ? &arguments[*index] : nullptr;
}

std::optional<Argument> Call::take(std::string_view name) {
  const auto index = findNamed(arguments, name);
  if (!index) return std::nullopt;
  Argument taken = std::move(arguments[*index]);
  arguments.erase(arguments.begin() + *index);
  return taken;
}

void Call::rename(std::string_view from, const std::string& to) {
  if (const auto index = findNamed(arguments, from)) arguments[*index].name = to;
}

void Call::assume(const std::string& name, Value value) {
  if (!find(name)) arguments.push_back({name, std::move(value), node});
}

Result<> Call::allow(const std::vector<std::string>& known) const {
  for (const Argument& argument : arguments) {
    if (std::ranges::count(known, argument.name) > 0) continue;
    return fail(argument.port->where(), "{} has no input '{}'{}", node->describe(), argument.port->name,
                didYouMean(argument.name, known));
  }
  return {};
}

Failure Call::wrongType(std::string_view hint) const {
  return fail(node->where(), "{} cannot have the type '{}'{}", node->describe(), type, hint);
}

Wire GraphBuilder::addNode(const std::string& type, std::vector<Setting> settings, const Element& origin) {
  const Element& node = origin.isInput() && origin.parent->parent ? *origin.parent : origin;
  std::string id = freeIdentifier(node.name, "node");
  // Properties are named after inputs, and have the first claim.
  if (document.inputNames.contains(id)) id += "_node";
  graph_.nodes.push_back({.id = names_.take(id),
                          .type = type,
                          .settings = std::move(settings),
                          .where = origin.where(),
                          .position = editorPositionOf(node)});
  return {graph_.nodes.back().id};
}

std::string GraphBuilder::addProperty(GraphProperty property) {
  if (property.label.empty()) property.label = property.name;
  property.name = names_.take(freeIdentifier(property.name, "value"));
  return graph_.properties.emplace_back(std::move(property)).name;
}

Result<Value> GraphBuilder::publish(const Value& value, const std::string& name, const Element& port) {
  GraphProperty property;
  property.name = name;
  property.label = port.get("uiname");
  property.where = port.where();
  property.type = propertyTypeOf(value.type);
  property.value = value.numbers;
  if (value.type == "color3") property.value.push_back(1);
  property.hdr = isColorType(value.type) && std::ranges::max(value.numbers) > 1;
  if (componentsOf(value.type) == 1) {
    TRY_ASSIGN(property.range, sliderOf(port));
  }
  return Value{value.type, Wire{addProperty(std::move(property)), "", value.type == "color3" ? "rgb" : ""},
               value.numbers};
}

Result<Value> GraphBuilder::pick(const Value& value, const std::string& channels, const Element& port) {
  const size_t count = isMatrixType(value.type) ? 0 : componentsOf(value.type);
  const std::string_view present = std::string_view("xyzw").substr(0, count);
  if (count == 0 || channels.find_first_not_of(std::string(present) + "01") != std::string::npos) {
    return fail(port.where(), "{} takes the channels '{}' of a {}", port.describe(), channels, value.type);
  }
  Value picked{typeWithComponents(channels.size()), value.feed};
  for (const char channel : value.numbers.empty() ? std::string() : channels) {
    picked.numbers.push_back(channel == '0' ? 0 : channel == '1' ? 1 : value.numbers[present.find(channel)]);
  }
  if (std::holds_alternative<LiteralValue>(value.feed)) return constantValue(picked.type, picked.numbers);
  if (channels == present) return picked;
  if (channels.find_first_of("01") == std::string::npos) {
    picked.feed = addNode("swizzle", {{"in", value.feed}, {"mask", OptionValue{channels}}}, port);
    return picked;
  }
  if (channels.size() == 1) return uniformValue("float", channels == "1" ? 1 : 0);
  const Wire parts = addNode("split", {{"in", value.feed}}, port);
  std::vector<Setting> settings;
  for (const char channel : channels) {
    const size_t index = present.find(channel);
    settings.push_back({std::string(1, "rgba"[settings.size()]),
                        index == std::string_view::npos ? scalarValue(channel == '1' ? 1 : 0)
                                                        : Wire{parts.from, std::string(1, "rgba"[index])}});
  }
  picked.feed =
      Wire{addNode("combine", std::move(settings), port).from, std::string("rgba", channels.size())};
  return picked;
}

Value GraphBuilder::spread(Value value, const std::string& type) {
  const size_t count = componentsOf(type);
  if (componentsOf(value.type) != 1 || count <= 1 || isMatrixType(type)) return value;
  if (std::holds_alternative<LiteralValue>(value.feed)) return uniformValue(type, value.numbers[0]);
  if (!value.numbers.empty()) value.numbers = std::vector(count, value.numbers[0]);
  if (auto* wire = std::get_if<Wire>(&value.feed))
    wire->components.assign(count, wire->components.empty() ? 'x' : wire->components[0]);
  if (auto* builtin = std::get_if<BuiltinValue>(&value.feed)) builtin->components.assign(count, 'x');
  return {type, value.feed, value.numbers};
}

Graph GraphBuilder::finish(const std::string& name, const Location& where, const Shading& shading) && {
  graph_.name = name;
  graph_.where = {document.root->where().file};
  graph_.outputsWhere = where;
  graph_.options = shading.options;
  std::unordered_set<std::string> used;
  const auto use = [&](const std::vector<Setting>& settings) {
    for (const Setting& setting : settings) {
      if (const auto* wire = std::get_if<Wire>(&setting.value)) used.insert(wire->from);
    }
  };
  for (const auto& [output, value] : shading.outputs) graph_.outputs.push_back({output, value});
  use(graph_.outputs);
  // A node comes after all that it reads.
  for (const auto& node : std::views::reverse(graph_.nodes)) {
    if (used.contains(node.id)) use(node.settings);
  }
  std::erase_if(graph_.nodes, [&](const Node& node) { return !used.contains(node.id); });
  std::erase_if(graph_.properties,
                [&](const GraphProperty& property) { return !used.contains(property.name); });
  return std::move(graph_);
}

std::string propertyNameOf(const Element& port) {
  const Element& owner = *port.parent;
  if (owner.tag() == "constant") return owner.name;
  const bool isInterface =
      !owner.isNode() || owner.tag() == "materialx" || owner.get("type") == "surfaceshader";
  return isInterface ? port.name : owner.name + "_" + port.name;
}

}  // namespace shadetrim::mtlx
