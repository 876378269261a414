#include "compiler/shader/shaderlab/properties.h"

#include <algorithm>
#include <map>
#include <set>

#include "compiler/shader/color.h"

namespace shadetrim {
namespace {

/// What follows an opening parenthesis.
Result<std::vector<float>> readTuple(LabCursor& cursor) {
  std::vector<float> values;
  do {
    TRY_ASSIGN(values.emplace_back(), cursor.number());
  } while (cursor.accept(","));
  TRY(cursor.expect(")"));
  return values;
}

Result<> readPropertyType(LabCursor& cursor, Property& property) {
  using enum PropertyType;
  // `Int` is a float in ShaderLab; `Integer` is the real one.
  static const std::map<std::string, PropertyType> types = {
      {"float", Float},   {"range", Float},    {"int", Float},     {"integer", Int},
      {"color", Color},   {"vector", Vector4}, {"2d", Texture2D},  {"2darray", Texture2DArray},
      {"3d", Texture3D},  {"cube", Cubemap},   {"any", Texture2D}, {"cubearray", Cubemap},
      {"rect", Texture2D}};
  const auto found = types.find(toLower(cursor.peek().text));
  if (found == types.end())
    return cursor.unexpected("a property type such as Float, Range, Color, Vector or 2D");
  cursor.take();
  property.type = found->second;
  if (found->first == "range") {
    TRY(cursor.expect("("));
    TRY_ASSIGN(property.range, readTuple(cursor));
    if (property.range.size() != 2)
      return fail(cursor.where(), "the Range of '{}' needs two limits", property.name);
  }
  TRY(cursor.skipTo(")"));
  return {};
}

Result<> readPropertyDefault(LabCursor& cursor, Property& property) {
  if (property.type >= PropertyType::Texture2D) {
    static const std::map<std::string, std::string> plain = {{"white", "white"},
                                                             {"black", "black"},
                                                             {"red", "red"},
                                                             {"bump", "normal"},
                                                             {"lineargrey", "linear_grey"},
                                                             {"lineargray", "linear_grey"}};
    TRY_ASSIGN(const std::string name, cursor.string());
    const auto found = plain.find(toLower(name));
    property.defaultTexture = found == plain.end() ? "grey" : found->second;
    if (cursor.accept("{")) TRY(cursor.skipTo("}"));
    return {};
  }
  if (cursor.accept("(")) {
    TRY_ASSIGN(property.value, readTuple(cursor));
  } else {
    TRY_ASSIGN(property.value.emplace_back(), cursor.number());
  }
  const bool isVector = property.type == PropertyType::Color || property.type == PropertyType::Vector4;
  if (property.value.size() > 4) {
    return fail(cursor.where(),
                "the default of '{}' has {} numbers; it seems to have decimal commas: write decimal points",
                property.name, property.value.size());
  }
  const bool lacksAlpha = isVector && property.value.size() == 3;
  property.value.resize(isVector ? 4 : 1, lacksAlpha ? 1.F : 0.F);
  return {};
}

Result<Property> readProperty(LabCursor& cursor, const LoadOptions& options) {
  std::set<std::string> attributes;
  while (cursor.accept("[")) {
    TRY_ASSIGN(const std::string attribute, cursor.skipTo("]"));
    attributes.insert(toLower(attribute));
  }
  if (!cursor.peek().isName()) return cursor.unexpected("the name of a property");
  Property property{.name = std::string(cursor.take().text), .hdr = attributes.contains("hdr")};
  TRY(cursor.expect("("));
  TRY_ASSIGN(property.label, cursor.string());
  TRY(cursor.expect(","));
  TRY(readPropertyType(cursor, property));
  TRY(cursor.expect("="));
  TRY(readPropertyDefault(cursor, property));
  // A leftover of the material's earlier shader may have the name but not the type.
  const auto saved = options.savedValues.find(property.name);
  if (saved != options.savedValues.end() && saved->second.size() == property.value.size())
    property.value = saved->second;
  const bool isSrgb = (property.type == PropertyType::Color && !property.hdr) || attributes.contains("gamma");
  if (isSrgb) convertColor(property.value, true, options.gamma);
  if (attributes.contains("normal")) property.colorSpace = "linear";
  return property;
}

}  // namespace

Result<std::vector<Property>> readLabProperties(LabCursor& cursor, const LoadOptions& options) {
  std::vector<Property> properties;
  TRY(cursor.expect("{"));
  while (!cursor.accept("}")) {
    TRY_ASSIGN(Property property, readProperty(cursor, options));
    properties.push_back(std::move(property));
  }
  return properties;
}

}  // namespace shadetrim
