#include "compiler/import/materialx/geometry.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "compiler/import/materialx/overloads.h"

namespace shadetrim::mtlx {
namespace {

// By the names that MaterialX, USD, glTF, Blender, Houdini and Maya give them, in lower case.
std::optional<Value> meshAttributeNamed(const std::string& name) {
  struct Attribute {
    const char* builtin;
    const char* type;
    const char* names;
  };
  static constexpr Attribute attributes[] = {
      {"uv0", "vector4", "uv0 uv st st0 st_0 uvmap map1 texcoord texcoord_0"},
      {"uv1", "vector4", "uv1 st1 st_1 texcoord_1"},
      {"uv2", "vector4", "uv2 st2 st_2 texcoord_2"},
      {"uv3", "vector4", "uv3 st3 st_3 texcoord_3"},
      {"vertex_color", "vector4", "displaycolor color color_0 col cd geomcolor"},
      {"object_position", "vector3", "pobject p position points"},
      {"object_normal", "vector3", "nobject n normal normals"},
      {"object_tangent", "vector3", "tobject tangent"},
      {"object_bitangent", "vector3", "bobject bitangent"},
      {"world_position", "vector3", "pworld"},
      {"world_normal", "vector3", "nworld"},
      {"world_tangent", "vector3", "tworld"},
      {"world_bitangent", "vector3", "bworld"}};
  for (const Attribute& attribute : attributes) {
    if (std::ranges::count(splitWords(attribute.names), toLower(name)) > 0)
      return Value{attribute.type, BuiltinValue{attribute.builtin}};
  }
  return std::nullopt;
}

// The standard name for what a <geompropdef> describes.
std::string standardNameOf(const Element& definition) {
  std::string property = definition.get("geomprop");
  if (property == "texcoord") return "uv" + definition.xml->get("index", "0");
  const bool hasSpace = property == "position" || property == "normal" || property.ends_with("tangent");
  return hasSpace && definition.get("space") == "world" ? property.substr(0, 1) + "world" : property;
}

Result<Value> cutTo(GraphBuilder& builder, const Value& attribute, const std::string& type,
                    const Element& port) {
  const size_t count = componentsOf(type);
  if (count == 0 || count > componentsOf(attribute.type)) {
    return fail(port.where(), "{} cannot read that attribute of the mesh as a {}", port.describe(), type);
  }
  TRY_ASSIGN(Value value, builder.pick(attribute, std::string("xyzw", count), port));
  value.type = type;
  return value;
}

}  // namespace

Result<Value> addDefaultGeometry(GraphBuilder& builder, const Element& port) {
  const std::string name = port.get("defaultgeomprop");
  const Element* definition = builder.document.root->child(name);
  const auto attribute = meshAttributeNamed(
      definition && definition->tag() == "geompropdef" ? standardNameOf(*definition) : name);
  if (!attribute) {
    return fail(port.where(),
                "{} defaults to '{}', which is no position, normal, tangent, colour or UV set 0 to 3",
                port.describe(), name);
  }
  return cutTo(builder, *attribute, port.get("type"), port);
}

Result<Value> addMeshProperty(GraphBuilder& builder, Call call) {
  call.rename("varname", "geomprop");
  call.rename("fallback", "default");
  TRY(call.allow({"geomprop", "default"}));
  const Argument* given = call.find("default");
  if (given) TRY(checkArgument(*given, call.type));
  if (componentsOf(call.type) == 0) {
    if (given) return given->value;
    if (call.type == "string" || call.type == "filename") return textValue(call.type, "", *call.node);
    return call.wrongType();
  }
  Value fallback = given ? GraphBuilder::spread(given->value, call.type)
                         : uniformValue(call.type, isMatrixType(call.type) ? 1 : 0);
  fallback.type = call.type;
  const Argument* named = call.find("geomprop");
  if (!named || named->value.feed == PortValue(OptionValue())) return fallback;
  TRY(checkArgument(*named, "string"));
  const std::string name = named->value.text();
  if (const auto attribute = meshAttributeNamed(name))
    return cutTo(builder, *attribute, call.type, *call.node);
  warn(builder.warnings, call.node->where(), "{} reads '{}', which our meshes lack; it {}",
       call.node->describe(), name,
       fallback.numbers.empty() ? "gives its default" : "becomes a material property");
  if (fallback.numbers.empty()) return fallback;
  const auto [property, isNew] = builder.meshProperties.try_emplace(name + " " + call.type);
  if (isNew) {
    TRY_ASSIGN(property->second, builder.publish(fallback, name, *call.node));
    property->second.numbers.clear();  // the engine is meant to set it
  }
  return property->second;
}

}  // namespace shadetrim::mtlx
