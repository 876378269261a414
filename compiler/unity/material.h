#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/formats/sources.h"
#include "compiler/shader/asset_index.h"

namespace shadetrim {

constexpr int maxMaterialParents = 32;

struct MaterialTexture {
  std::string guid;  // empty: the slot has no texture
  std::vector<float> scaleAndOffset{1, 1, 0, 0};
  bool isDefaultParticle = false;  // the round spot that is built into the engine
};

/// A Unity `.mat` file. It keeps leftovers of earlier shaders among its keywords and values.
struct UnityMaterial {
  std::string name;
  std::string path;
  std::string shaderGuid;      // empty: none
  std::string engineShaderId;  // the fileID of a shader that is built into the engine; else empty
  std::string parentGuid;
  std::optional<std::vector<std::string>> keywords;  // nothing: the file has no list
  bool instancing = false;
  int renderQueue = -1;                     // -1: the shader's
  std::vector<std::string> disabledPasses;  // their light modes, in lower case
  /// Floats, integers, vectors and colours as they are saved.
  std::map<std::string, std::vector<float>> values;
  std::map<std::string, MaterialTexture> textures;
};

/// Counting needs no values, which are most of a file.
enum class MaterialParts { All, WithoutValues };

Result<UnityMaterial> parseMaterial(std::string_view text, const std::string& path, MaterialParts parts);

/// The material with what it inherits from its parents.
Result<UnityMaterial> readMaterial(const std::string& path, MaterialParts parts, const AssetIndex& assets,
                                   Sources& sources, Diagnostics& warnings);

}  // namespace shadetrim
