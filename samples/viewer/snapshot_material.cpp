// What the panels show of the material that a snapshot drew.
#include <algorithm>

#include "base/files.h"
#include "compiler/driver/programs.h"
#include "compiler/shader/trim_pass.h"
#include "samples/viewer/snapshot.h"

namespace shadetrim::viewer {
namespace {

/// The renderer has drawn with this value, so it is known to parse.
void takeTypedValue(Property& property, const PropertyText& typed) {
  if (property.type >= PropertyType::Texture2D) {
    property.imagePath = typed.text;
  } else if (const Result<std::vector<double>> value = parsePropertyValue(property, typed)) {
    property.value.assign(value->begin(), value->end());
  }
}

/// Compiled output does not say which keywords exclude each other, so each is a set by itself.
std::vector<KeywordSet> compiledKeywords(std::span<const PassOffer> passes, const std::string& passName) {
  std::vector<KeywordSet> sets;
  for (const PassOffer& offer : passes) {
    if (offer.pass.name != passName || !offer.kept) continue;
    const Key everOn = offer.kept->keywordsEver(true);
    for (size_t i = 0; i < offer.pass.keywords.size(); ++i) {
      const Keyword& keyword = offer.pass.keywords[i];
      if (everOn.has(i) || keyword.form != KeywordForm::Variant)
        sets.push_back({.entries = {"", keyword.name}});
    }
  }
  return sets;
}

/// A bare shader file lists no properties, but its own uniforms can be edited all the same.
std::vector<Property> uniformsAsProperties(const Variant& variant) {
  constexpr PropertyType bySize[] = {PropertyType::Float, PropertyType::Vector2, PropertyType::Vector3,
                                     PropertyType::Vector4};
  std::vector<Property> properties;
  for (const UsedResource& used : variant.resources) {
    if (used.resource.set != materialSet || used.resource.kind != ResourceKind::UniformBuffer) continue;
    for (const BufferMember& member : used.resource.members) {
      if (member.matrixStride > 0 || member.arrayLength > 0) continue;
      Property& property =
          properties.emplace_back(Property{.name = member.name, .type = bySize[member.columns - 1]});
      property.value.assign(member.defaultValue.begin(), member.defaultValue.end());
      property.value.resize(member.columns);
      if (member.columns == 1 && member.type != ScalarType::Float) property.type = PropertyType::Int;
      if (member.defaultValue.empty() && member.columns == 4 && member.name.ends_with("_ST"))
        property.value = {1, 1, 0, 0};
    }
  }
  return properties;
}

}  // namespace

const Variant* variantIn(const RenderedFrame& drawn, size_t material) {
  const auto found = std::ranges::find(drawn.variants, material, &ShadingVariant::material);
  return found == drawn.variants.end() ? nullptr : found->variant.get();
}

std::array<size_t, 2> instructionsIn(const Variant& variant) {
  return {variant.vertex.empty() ? 0 : countInstructions(variant.vertex),
          variant.fragment.empty() ? 0 : countInstructions(variant.fragment)};
}

std::string Snapshot::trimmedSource(const Shader& shader, const Pass& pass,
                                    const std::vector<std::string>& keywords) {
  std::string& text = trimmed_[{&pass, keywords}];
  if (text.empty()) {
    const Result<Trimmed> trimmed =
        trimSource(shader, pass, {.keywords = {keywords.begin(), keywords.end()}}, sources_);
    text = trimmed ? trimmed->text : trimmed.failure().message();
  }
  return text;
}

ShownMaterial Snapshot::describe(size_t material, const RenderedFrame& drawn, const ViewSettings& settings) {
  const MaterialOutline& outline = arranged_->outlines[material];
  const SceneMaterial& written = arranged_->scene.materials[material];
  ShownMaterial shown{material, arranged_->keys[material], outline.properties};
  const Variant* variant = variantIn(drawn, material);
  if (variant && shown.properties.empty()) shown.properties = uniformsAsProperties(*variant);
  for (const PropertyText& typed : written.properties) {
    const auto property = std::ranges::find(shown.properties, typed.name, &Property::name);
    if (property != shown.properties.end()) takeTypedValue(*property, typed);
    shown.setByScene.push_back(typed.name);
  }
  if (const Shader* shader = outline.shader; shader && shader->fromGraph) {
    if (settings.showGraph) shown.graph = graphIn(shader->path, shader->name);
    if (extensionOf(shader->path) == ".xml" && isFile(shader->path) && shader->materialPath.empty())
      shown.graphFile = shader->path;
  }
  if (!variant) return shown;
  shown.pass = variant->pass;
  shown.keywords = variant->keywords;
  shown.instructions = instructionsIn(*variant);
  if (!outline.shader) {
    shown.keywordSets = compiledKeywords(outline.passes, variant->pass);
    shown.source = "Compiled output has no source to trim. View the graph or shader that it came from.";
    return shown;
  }
  const auto pass = std::ranges::find(outline.shader->passes, variant->pass, &Pass::name);
  if (pass == outline.shader->passes.end()) return shown;
  shown.keywordSets = pass->keywordSets;
  if (settings.showSource) shown.source = trimmedSource(*outline.shader, *pass, variant->keywords);
  return shown;
}

}  // namespace shadetrim::viewer
