#include "compiler/unity/pipeline_settings.h"

#include <algorithm>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "compiler/graph/relative_path.h"
#include "compiler/unity/unity_yaml.h"

namespace shadetrim {
namespace {

constexpr std::string_view pipelineAssetScript = "bf2edee5c58d82540a51f03df9d42094";

// Unity 6 keeps a setting in up to three places. The current one comes last, under `references`, so it wins.
void collectFields(const YamlNode& node, SettingsObject& object) {
  for (const YamlNode& child : node.children) {
    if (const auto value = parseInteger(child.text); value && !child.key.empty())
      object.fields[child.key] = {child.key, *value, {object.where.file, child.line}, true};
    const Location where{object.where.file, child.line};
    if (const auto mode = parseInteger(child["m_Mode"].text))
      object.fields[child.key] = {child.key, *mode, {where.file, child["m_Mode"].line}, true};
    if (child["fileID"] && !child.key.empty()) {
      object.fields[child.key] = {child.key, UnityReference(child).isNull() ? 0 : 1, where, true};
    } else {
      collectFields(child, object);
    }
  }
}

SettingsObject settingsOf(const YamlNode& fields, const std::string& path) {
  SettingsObject object{stemOf(path), {path, fields.line}, UnityReference(fields["m_Script"]).guid};
  collectFields(fields, object);
  return object;
}

bool isInBuild(const YamlNode& level, Platform platform) {
  return std::ranges::count(level["excludedTargetPlatforms"].children, groupOf(platform), &YamlNode::text) ==
         0;
}

struct SettingsReader {
  const std::string& project;
  const AssetIndex& index;
  Sources& sources;
  PipelineSettings settings{};
  std::map<std::string, std::map<std::string, YamlNode>> objectsByFile{};

  struct Found {
    std::string path;
    const YamlNode& fields = YamlNode::absent();  // false if the object is missing
  };

  Result<Found> open(const std::string& path, const std::string& fileId) {
    std::map<std::string, YamlNode>& objects = objectsByFile[path];
    if (objects.empty()) {
      TRY_ASSIGN(std::vector<UnityObject> parsed, readUnityObjects(path, sources));
      for (UnityObject& object : parsed) objects.emplace(object.fileId, std::move(object.fields));
    }
    const auto found = objects.size() == 1 ? objects.begin() : objects.find(fileId);
    return Found{path, found == objects.end() ? YamlNode::absent() : found->second};
  }

  Result<Found> openProjectSettings(const std::string& path) {
    if (isFile(path)) return open(path, "1");
    warn(settings.missing, {path}, "the file is missing");
    return Found{path};
  }

  /// Starts with the project's folder as the user wrote it; empty if no file has the GUID.
  std::string pathOf(const std::string& guid) const {
    const std::string found = index.find(guid);
    return found.empty() ? "" : joinPath(project, relativePath(found, project));
  }

  Result<Found> follow(const YamlNode& node, const Found& from, const std::string& what) {
    const UnityReference reference(node);
    if (reference.isNull()) return Found{};
    if (const std::string path = reference.guid.empty() ? from.path : pathOf(reference.guid); !path.empty()) {
      TRY_ASSIGN(Found found, open(path, reference.fileId));
      if (found.fields && &found.fields != &from.fields) return found;
    }
    warn(settings.missing, {from.path, node.line}, "{} ({}) is missing", what,
         reference.guid.empty() ? reference.fileId : reference.guid);
    return Found{};
  }

  Result<RendererSettings> readRenderer(const YamlNode& reference, const Found& asset) {
    TRY_ASSIGN(const Found found, follow(reference, asset, "a renderer"));
    if (!found.fields) return RendererSettings{{"an unknown renderer", {asset.path, reference.line}}};
    RendererSettings renderer{settingsOf(found.fields, found.path)};
    for (const YamlNode& entry : found.fields["m_RendererFeatures"].children) {
      TRY_ASSIGN(const Found feature, follow(entry, found, "a renderer feature"));
      if (feature.fields) renderer.features.push_back(settingsOf(feature.fields, feature.path));
    }
    return renderer;
  }

  /// Its position among the assets; nothing if there is no such asset.
  Result<std::optional<size_t>> addAsset(const YamlNode& reference, const Found& from,
                                         const std::string& what) {
    TRY_ASSIGN(const Found found, follow(reference, from, what));
    if (!found.fields) return std::optional<size_t>();
    for (size_t i = 0; i < settings.assets.size(); ++i) {
      if (settings.assets[i].where.file == found.path) return std::optional(i);
    }
    PipelineAsset asset{settingsOf(found.fields, found.path)};
    if (asset.script != pipelineAssetScript && !found.fields["m_RendererDataList"]) {
      warn(settings.missing, {found.path}, "{} is not URP's", what);
      return std::optional<size_t>();
    }
    for (const YamlNode& entry : found.fields["m_RendererDataList"].children) {
      if (UnityReference(entry).isNull()) continue;
      TRY_ASSIGN(asset.renderers.emplace_back(), readRenderer(entry, found));
    }
    if (asset.renderers.empty()) {
      warn(settings.missing, asset.where, "the pipeline asset lists no renderer");
      asset.renderers.push_back({{"an unknown renderer", asset.where}});
    }
    settings.assets.push_back(std::move(asset));
    return std::optional(settings.assets.size() - 1);
  }

  // The default asset is built only if some quality level falls back on it.
  Result<> readAssets(const Found& graphics, const Found& quality, Platform platform) {
    const std::vector<YamlNode>& levels = quality.fields["m_QualitySettings"].children;
    const int64_t current = parseInteger(quality.fields["m_CurrentQuality"].text).value_or(0);
    std::vector<Field> onDefault;
    std::optional<size_t> active;
    for (size_t i = 0; i < levels.size(); ++i) {
      if (!isInBuild(levels[i], platform)) continue;
      const std::string what =
          fmt::format("the pipeline asset of the quality level '{}'", levels[i]["name"].text);
      TRY_ASSIGN(const std::optional<size_t> added,
                 addAsset(levels[i]["customRenderPipeline"], quality, what));
      const Field level{levels[i]["name"].text, 1, {quality.path, levels[i].line}, true};
      (added ? settings.assets[*added].levels : onDefault).push_back(level);
      if (std::cmp_equal(i, current)) active = added;
    }
    const size_t named = settings.assets.size();
    const size_t missing = settings.missing.size();
    TRY_ASSIGN(const std::optional<size_t> fallback,
               addAsset(graphics.fields["m_CustomRenderPipeline"], graphics, "the default pipeline asset"));
    if (fallback) settings.assets[*fallback].isDefault = true;
    if (onDefault.empty() && named > 0) {
      settings.missing.resize(missing);
      if (settings.assets.size() > named) settings.unusedDefault = std::move(settings.assets.back());
      settings.assets.resize(named);
    } else if (fallback) {
      std::ranges::copy(onDefault, std::back_inserter(settings.assets[*fallback].levels));
      if (!active) active = fallback;
    }
    settings.activeAsset = active.value_or(0);
    return {};
  }

  Result<> readGlobal(const Found& graphics) {
    for (const char* map : {"m_SRPDefaultSettings", "m_RenderPipelineGlobalSettingsMap"}) {
      const YamlNode& reference =
          graphics.fields[map]["UnityEngine.Rendering.Universal.UniversalRenderPipeline"];
      TRY_ASSIGN(const Found found, follow(reference, graphics, "URP's global settings"));
      if (found.fields) settings.global = settingsOf(found.fields, found.path);
    }
    return {};
  }
};

}  // namespace

Field SettingsObject::get(const std::string& field, int64_t fallback) const {
  const auto found = fields.find(field);
  return found == fields.end() ? Field{field, fallback, where} : found->second;
}

bool RendererSettings::isUniversal() const {
  return script == "de640fe3d0db1804a85f9fc8f5cadab6";
}

bool RendererSettings::is2d() const {
  return script == "11145981673336645838492a2d98e247";
}

Result<PipelineSettings> readPipelineSettings(const std::string& project, Platform platform,
                                              const AssetIndex& assets, Sources& sources) {
  SettingsReader reader{project, assets, sources};
  TRY_ASSIGN(const auto graphics,
             reader.openProjectSettings(joinPath(project, "ProjectSettings/GraphicsSettings.asset")));
  TRY_ASSIGN(const auto quality,
             reader.openProjectSettings(joinPath(project, "ProjectSettings/QualitySettings.asset")));
  reader.settings.graphics = settingsOf(graphics.fields, graphics.path);
  for (const YamlNode& entry : graphics.fields["m_AlwaysIncludedShaders"].children) {
    if (const UnityReference shader(entry); !shader.isNull())
      reader.settings.alwaysIncluded.push_back({shader, {graphics.path, entry.line}});
  }
  TRY(reader.readAssets(graphics, quality, platform));
  TRY(reader.readGlobal(graphics));
  return std::move(reader.settings);
}

}  // namespace shadetrim
