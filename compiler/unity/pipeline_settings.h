#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/formats/sources.h"
#include "compiler/shader/asset_index.h"
#include "compiler/unity/build_target.h"

namespace shadetrim {

/// A whole-number field of a settings file.
struct Field {
  std::string name;
  int64_t value = 0;
  Location where;
  bool saved = false;  // otherwise the value is Unity's default

  explicit operator bool() const { return value != 0; }
};

/// The whole-number fields of one object. Those of nested maps go by their own names, but for the `m_Mode` of
/// a built-in shader, which goes by its map's. A reference is 1 if it is set.
struct SettingsObject {
  std::string name;
  Location where;
  std::string script;  // the GUID that tells its class
  std::map<std::string, Field> fields;

  Field get(const std::string& field, int64_t fallback) const;
};

struct RendererSettings : SettingsObject {
  std::vector<SettingsObject> features;

  bool isUniversal() const;
  bool is2d() const;
};

struct PipelineAsset : SettingsObject {
  std::vector<RendererSettings> renderers;  // one that is missing has no script
  std::vector<Field> levels;                // the quality levels that use it, by name
  bool isDefault = false;                   // the graphics settings name it
};

/// The scripts of URP's renderer features.
constexpr std::string_view occlusionScript = "f62c9c65cf3354c93be831c8bc075510";
constexpr std::string_view decalScript = "a1614fc811f8f184697d9bee70ab9fe5";
constexpr std::string_view screenShadowsScript = "e32e72b6a3f58a24c9033e2b9275eea0";

/// An entry of Always Included Shaders.
struct IncludedShader {
  UnityReference shader;
  Location where;
};

/// What decides URP's stripping in the build for one platform.
struct PipelineSettings {
  std::vector<PipelineAsset> assets;
  size_t activeAsset = 0;  // that of the editor's current quality level
  SettingsObject graphics;
  SettingsObject global;
  std::optional<PipelineAsset> unusedDefault;  // the default asset, if no quality level falls back on it
  std::vector<IncludedShader> alwaysIncluded;
  Diagnostics missing;
};

/// A file that is missing is listed; one that cannot be read is an error.
Result<PipelineSettings> readPipelineSettings(const std::string& project, Platform platform,
                                              const AssetIndex& assets, Sources& sources);

}  // namespace shadetrim
