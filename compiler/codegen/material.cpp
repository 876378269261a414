#include "compiler/codegen/material.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "compiler/shader/color.h"

namespace shadetrim {
namespace {

bool isTextureProperty(const Property& property) {
  return isTexture(valueTypeOf(property.type));
}

}  // namespace

Material::Material(const Graph& graph, const LibraryNames& library, UniqueNames& names, Diagnostics& warnings)
    : library_(library), names_(names), gamma_(graph.gamma), properties_(graph.properties) {
  for (GraphProperty& property : properties_) {
    if (property.label.empty()) property.label = property.name;
    property.name = hlslName(property, warnings);
    propertyNames_.insert(property.name);
    if (!isTextureProperty(property)) continue;
    names_.reserve("sampler" + property.name);
    if (property.defaultTexture.empty()) property.defaultTexture = "white";
  }
  // A property may stand for one of these, so they are reserved only after all properties have their names.
  for (const GraphProperty& property : properties_) {
    names_.reserve(property.name + "_ST");
    names_.reserve(property.name + "_TexelSize");
  }
}

std::string Material::hlslName(const GraphProperty& property, Diagnostics& warnings) {
  const auto isFree = [&](const std::string& name) {
    const bool samplerIsFree =
        !isTextureProperty(property) || (!isReservedWord("sampler" + name) && !names_.has("sampler" + name));
    return samplerIsFree && !isReservedWord(name) && !names_.has(name) && !library_.all.contains(name);
  };
  if (isPipelineTexture(property) ||
      (isIdentifier(property.name) && (isFree(property.name) || !property.declared))) {
    names_.reserve(property.name);
    return property.name;
  }
  std::string wanted = toIdentifier(property.name, "_Property");
  if (!isFree(wanted)) wanted = toIdentifier("_Material_" + wanted, "");
  std::string name = names_.take(wanted);
  warn(warnings, property.where, "the property '{}' is named {} in the shader, since its own name {}",
       property.name, name, isIdentifier(property.name) ? "is taken there" : "is not valid in HLSL");
  return name;
}

bool Material::isPipelineTexture(const GraphProperty& property) const {
  return isTextureProperty(property) && library_.fileOfTexture.contains(property.name);
}

bool Material::isDeclaredElsewhere(const std::string& name) const {
  return propertyNames_.contains(name) || library_.all.contains(name);
}

Operand Material::property(size_t index) const {
  const GraphProperty& property = properties_[index];
  Operand operand{.type = valueTypeOf(property.type), .text = property.name};
  if (operand.type == ValueType::Bool) operand.type = ValueType::Float;
  if (!isTextureProperty(property)) return operand;
  const bool ofPipeline = isPipelineTexture(property);
  operand.sampler = ofPipeline ? "sampler_LinearClamp" : "sampler" + property.name;
  operand.texelSize =
      ofPipeline ? "float4(1.0 / _ScreenParams.xy, _ScreenParams.xy)" : property.name + "_TexelSize";
  if (property.tiling && !ofPipeline) operand.transform = property.name + "_ST";
  return operand;
}

Operand Material::plainTexture(const std::string& color, ValueType type) {
  const auto [entry, isNew] = plainTextures_.try_emplace({color, type}, properties_.size());
  if (isNew) {
    GraphProperty& plain = properties_.emplace_back();
    plain.name = plain.label = names_.take(fmt::format("_{}_{}", hlslType(type), color));
    plain.type = propertyTypeOfTexture(type);
    plain.defaultTexture = color;
    propertyNames_.insert(plain.name);
  }
  return property(entry->second);
}

void Material::useSampler(const std::string& name) {
  constexpr std::string_view prefix = "sampler";
  if (!isIdentifier(name) || !name.starts_with(prefix) || library_.all.contains(name)) return;
  const auto texture = std::ranges::find(properties_, name.substr(prefix.size()), &Property::name);
  if (texture == properties_.end() || !isTextureProperty(*texture)) stateSamplers_.insert(name);
}

std::string Material::declarations(const std::set<std::string>& namesInCode) const {
  std::string members;
  std::string resources;
  for (const GraphProperty& property : properties_) {
    const std::string& name = property.name;
    const ValueType type = valueTypeOf(property.type);
    if (isPipelineTexture(property))
      resources += fmt::format("#include \"{}\"\n", library_.fileOfTexture.at(name));
    if (!isOurs(property)) continue;
    if (!isTexture(type)) {
      members +=
          fmt::format("    {} {};\n", hlslType(type == ValueType::Bool ? ValueType::Float : type), name);
      continue;
    }
    resources += fmt::format("{} {};\n", hlslType(type), name);
    if (!isDeclaredElsewhere("sampler" + name)) resources += fmt::format("SamplerState sampler{};\n", name);
    if (property.tiling && !isDeclaredElsewhere(name + "_ST"))
      members += fmt::format("    float4 {}_ST;\n", name);
    const std::string texelSize = name + "_TexelSize";
    if (namesInCode.contains(texelSize) && !isDeclaredElsewhere(texelSize))
      members += fmt::format("    float4 {};\n", texelSize);
  }
  for (const std::string& sampler : stateSamplers_) resources += fmt::format("SamplerState {};\n", sampler);
  if (!members.empty()) members = "\ncbuffer UnityPerMaterial\n{\n" + members + "};\n";
  return resources.empty() ? members : members + "\n" + resources;
}

std::vector<Property> Material::reflection() const {
  std::vector<Property> reflected;
  for (const GraphProperty& property : properties_) {
    if (!isOurs(property)) continue;
    reflected.push_back(static_cast<const Property&>(property));
    if (property.srgb || property.type == PropertyType::Color)
      convertColor(reflected.back().value, property.srgb, gamma_);
    if (property.tiling && !isDeclaredElsewhere(property.name + "_ST")) {
      reflected.push_back({property.name + "_ST",
                           property.label + " tiling and offset",
                           PropertyType::Vector4,
                           {1, 1, 0, 0}});
    }
  }
  return reflected;
}

}  // namespace shadetrim
