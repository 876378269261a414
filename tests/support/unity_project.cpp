#include "tests/support/unity_project.h"

#include <stdexcept>

#include "base/error.h"
#include "base/formats/json.h"
#include "base/hash.h"
#include "base/text.h"
#include "tests/support/process.h"

namespace shadetrim::test {
namespace {

std::string unityObject(const std::string& id, const std::string& type, const std::string& fields) {
  return fmt::format("--- !u!114 &{}\n{}:\n  {}\n", id, type, replaceAll(fields, "\n", "\n  "));
}

std::string scriptFields(const std::string& script, const std::string& fields) {
  return fmt::format("m_Script: {{fileID: 11500000, guid: {}, type: 3}}\n{}", script, fields);
}

std::string referenceTo(const std::string& name) {
  return fmt::format("{{fileID: 11400000, guid: {}, type: 2}}", guidFor(name));
}

}  // namespace

std::string guidFor(const std::string& name) {
  return hashOf(name).hex();
}

std::string unityAsset(const std::string& type, const std::string& fields) {
  return "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n" + unityObject("11400000", type, fields);
}

UnityProjectFolder::UnityProjectFolder(const ProjectFields& fields) {
  write("Packages/manifest.json",
        R"({"dependencies": {"com.unity.render-pipelines.universal": ")" + fields.urp + "\"}}");
  writeAsset("Global.asset",
             unityAsset("MonoBehaviour", scriptFields("2ec995e51a6e251468d2a3fd8a686257", fields.global)));
  write("ProjectSettings/GraphicsSettings.asset",
        unityAsset(
            "GraphicsSettings",
            fmt::format("m_CustomRenderPipeline: {}\nm_SRPDefaultSettings:\n"
                        "  UnityEngine.Rendering.Universal.UniversalRenderPipeline: {}\n{}",
                        writePipeline("Pipeline", fields), referenceTo("Global.asset"), fields.graphics)));
  write(
      "ProjectSettings/QualitySettings.asset",
      unityAsset("QualitySettings", "m_QualitySettings:\n- name: Only\n  customRenderPipeline: {fileID: 0}"));
}

std::string UnityProjectFolder::writeAsset(const std::string& name, const std::string& text) const {
  write("Assets/" + name + ".meta", "fileFormatVersion: 2\nguid: " + guidFor(name) + "\n");
  return write("Assets/" + name, text);
}

std::string UnityProjectFolder::writeMaterial(const std::string& name, const std::string& shaderGuid,
                                              const std::string& keywords, const std::string& more) const {
  return writeAsset(
      name + ".mat",
      unityAsset("Material",
                 fmt::format("m_Shader: {{fileID: 4800000, guid: {}, type: 3}}\nm_ValidKeywords: [{}]\n{}",
                             shaderGuid, join(splitWords(keywords), ", "), more)));
}

std::string UnityProjectFolder::writePipeline(const std::string& name, const ProjectFields& fields) const {
  const bool hasFeature = !fields.featureScript.empty();
  const std::string renderer = (hasFeature ? "m_RendererFeatures:\n- {fileID: -7}\n" : "") + fields.renderer;
  writeAsset(
      name + "Renderer.asset",
      unityAsset("MonoBehaviour", scriptFields("de640fe3d0db1804a85f9fc8f5cadab6", renderer)) +
          (hasFeature ? unityObject("-7", "MonoBehaviour", scriptFields(fields.featureScript, fields.feature))
                      : ""));
  const std::string asset =
      fmt::format("m_RendererDataList:\n- {}\n{}", referenceTo(name + "Renderer.asset"), fields.asset);
  writeAsset(name + ".asset",
             unityAsset("MonoBehaviour", scriptFields("bf2edee5c58d82540a51f03df9d42094", asset)));
  return referenceTo(name + ".asset");
}

Json::Value UnityProjectFolder::count(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), {"count", "--project", path()});
  return jsonOf(std::move(arguments));
}

Json::Value jsonOf(std::vector<std::string> arguments) {
  arguments.emplace_back("--json");
  const Finished finished = runShadetrim(std::move(arguments));
  const Result<Json::Value> json = parseJson(finished.out, {});
  if (finished.status != 0 || !json) throw std::runtime_error(finished.err);
  return *json;
}

Json::Value passNamed(const Json::Value& document, const std::string& shader, const std::string& pass) {
  for (const Json::Value& entry : document["shaders"]) {
    if (!("/" + entry["name"].asString()).ends_with("/" + shader)) continue;
    for (const Json::Value& candidate : entry["passes"]) {
      if (candidate["name"] == pass) return candidate;
    }
  }
  return {};
}

}  // namespace shadetrim::test
