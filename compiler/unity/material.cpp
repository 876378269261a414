#include "compiler/unity/material.h"

#include <algorithm>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "compiler/unity/unity_yaml.h"

namespace shadetrim {
namespace {

// Version 8 has two lists; earlier ones have one string, and version 3 may have a list in its place.
std::optional<std::vector<std::string>> savedKeywords(const YamlNode& fields) {
  std::optional<std::vector<std::string>> keywords;
  for (const char* field : {"m_ShaderKeywords", "m_ValidKeywords", "m_InvalidKeywords"}) {
    if (!fields[field]) continue;
    if (!keywords) keywords.emplace();
    for (const std::string& word : splitWords(fields[field].text)) keywords->push_back(word);
    for (const YamlNode& item : fields[field].children) keywords->push_back(item.text);
  }
  return keywords;
}

Result<std::vector<float>> savedNumbers(const YamlNode& value, const std::string& path) {
  std::vector<float> numbers;
  for (const YamlNode& part : value.children.empty() ? std::span(&value, 1) : std::span(value.children)) {
    const std::optional<double> number = parseNumber(part.text);
    if (!number)
      return fail({path, part.line}, "'{}' holds '{}', which is not a number", value.key, part.text);
    numbers.push_back(static_cast<float>(*number));
  }
  return numbers;
}

Result<> readSavedValue(const std::string& name, const YamlNode& value, UnityMaterial& material) {
  if (!value["m_Texture"]) {
    TRY_ASSIGN(material.values[name], savedNumbers(value, material.path));
    return {};
  }
  MaterialTexture& texture = material.textures[name];
  const UnityReference image(value["m_Texture"]);
  if (!image.isNull() && !image.isOfEngine()) texture.guid = image.guid;
  texture.isDefaultParticle = image.isOfEngine() && (image.fileId == "10300" || image.fileId == "10307");
  TRY_ASSIGN(const std::vector<float> scale, savedNumbers(value["m_Scale"], material.path));
  TRY_ASSIGN(const std::vector<float> offset, savedNumbers(value["m_Offset"], material.path));
  texture.scaleAndOffset = {scale.front(), scale.back(), offset.front(), offset.back()};
  return {};
}

Result<> readSavedValues(const YamlNode& saved, UnityMaterial& material) {
  for (const char* list : {"m_TexEnvs", "m_Ints", "m_Floats", "m_Colors"}) {
    for (const YamlNode& entry : saved[list].children) {
      if (entry["first"] && entry["second"]) {  // as Unity 5 wrote them
        TRY(readSavedValue(entry["first"]["name"].text, entry["second"], material));
      } else if (!entry.children.empty() && !entry.children[0].key.empty()) {
        TRY(readSavedValue(entry.children[0].key, entry.children[0], material));
      }
    }
  }
  return {};
}

void inherit(UnityMaterial& material, UnityMaterial parent) {
  if (material.shaderGuid.empty()) {
    material.shaderGuid = parent.shaderGuid;
    material.engineShaderId = parent.engineShaderId;
  }
  if (!material.keywords) material.keywords = parent.keywords;
  material.values.merge(parent.values);
  material.textures.merge(parent.textures);
}

}  // namespace

Result<UnityMaterial> parseMaterial(std::string_view text, const std::string& path, MaterialParts parts) {
  constexpr std::string_view valuesKey = "m_SavedProperties:";
  const size_t values = text.find(valuesKey);
  if (parts == MaterialParts::WithoutValues && values != std::string_view::npos &&
      text.find("\n<<<<<<< ", values) == std::string_view::npos) {
    text = text.substr(0, values + valuesKey.size());
  }
  TRY_ASSIGN(const std::vector<UnityObject> objects, parseUnityYaml(text, path));
  const auto object = std::ranges::find(objects, "Material", &UnityObject::type);
  if (object == objects.end()) return fail({path}, "the file holds no Material");
  const YamlNode& fields = object->fields;
  const UnityReference shader(fields["m_Shader"]);
  const UnityReference parent(fields["m_Parent"]);
  UnityMaterial material{
      .name = stemOf(path),
      .path = path,
      .shaderGuid = shader.isNull() ? "" : shader.guid,
      .engineShaderId = shader.isOfEngine() ? shader.fileId : "",
      .parentGuid = parent.isNull() ? "" : parent.guid,
      .keywords = savedKeywords(fields),
      .instancing = fields["m_EnableInstancingVariants"].text == "1",
      .renderQueue = static_cast<int>(parseInteger(fields["m_CustomRenderQueue"].text).value_or(-1))};
  if (material.parentGuid.empty() &&
      (!fields["m_Shader"] || (!material.keywords && !fields["m_SavedProperties"])))
    return fail({path, fields.line}, "the material is cut short: it lacks its shader or its keywords");
  if (!fields.children.empty() && fields.children.back().key.ends_with("Keywords") && !text.ends_with('\n'))
    return fail({path, fields.children.back().line}, "the material is cut short within its keywords");
  for (const YamlNode& mode : fields["disabledShaderPasses"].children)
    material.disabledPasses.push_back(toLower(mode.text));
  TRY(readSavedValues(fields["m_SavedProperties"], material));
  return material;
}

Result<UnityMaterial> readMaterial(const std::string& path, MaterialParts parts, const AssetIndex& assets,
                                   Sources& sources, Diagnostics& warnings) {
  TRY_ASSIGN(const std::string_view text, sources.read(path));
  TRY_ASSIGN(UnityMaterial material, parseMaterial(text, path, parts));
  std::string parentGuid = material.parentGuid;
  // The chain may end in the material that Unity makes for a graph, which holds the graph's defaults.
  for (int depth = 0; !parentGuid.empty() && parentGuid != material.shaderGuid; ++depth) {
    if (parts == MaterialParts::WithoutValues && material.keywords && !material.shaderGuid.empty()) break;
    if (depth == maxMaterialParents)
      return fail({path}, "the material's parents form a circle, or are more than {}", maxMaterialParents);
    const std::string parentPath = assets.find(parentGuid);
    if (extensionOf(parentPath) != ".mat") {
      warn(warnings, {path},
           "the parent material {} is {}; what this one does not override is left at the "
           "shader's defaults",
           parentGuid, parentPath.empty() ? "missing" : "inside " + parentPath);
      break;
    }
    TRY_ASSIGN(const std::string_view parentText, sources.read(parentPath));
    TRY_ASSIGN(UnityMaterial parent, parseMaterial(parentText, parentPath, parts));
    parentGuid = parent.parentGuid;
    inherit(material, std::move(parent));
  }
  return material;
}

}  // namespace shadetrim
