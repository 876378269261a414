#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "preview/gpu/mesh.h"
#include "preview/gpu/texture.h"
#include "shadetrim/lighting.h"

namespace shadetrim {

/// Counts every number that is read from a model's buffers, so a small file cannot expand without end.
constexpr size_t maxModelNumbers = size_t{1} << 27;
constexpr size_t maxModelParts = 65536;

struct ModelNode {
  std::optional<size_t> parent;  // always an earlier node
  Float4 translation{};
  Float4 rotation{0, 0, 0, 1};  // a quaternion, w last
  Float4 scale{1, 1, 1, 0};
  std::optional<Matrix4> matrix;  // in place of the three above
};

struct ModelSkin {
  std::vector<size_t> joints;
  std::vector<Matrix4> inverseBindMatrices;
};

enum class MapRole { BaseColor, MetallicRoughness, Normal, Occlusion, Emission };

struct ModelMap {
  MapRole role = MapRole::BaseColor;
  size_t image = 0;
  gpu::Sampling sampling;

  auto operator<=>(const ModelMap&) const = default;
};

struct ModelMaterial {
  Float4 baseColor{1, 1, 1, 1};
  Float4 emission{};
  float metallic = 0;
  float roughness = 0.5F;
  float normalScale = 1;
  float occlusionStrength = 1;
  std::optional<float> alphaCutoff;
  bool blended = false;
  bool twoSided = false;
  std::vector<ModelMap> maps;
  Float4 tiling{1, 1, 0, 0};  // scale and offset of all the maps
};

struct ModelPart {
  size_t mesh = 0;
  size_t node = 0;
  std::optional<size_t> skin;
  std::optional<size_t> material;
};

struct AnimationTrack {
  enum class Interpolation { Step, Linear, Cubic };

  size_t node = 0;
  Float4 ModelNode::* target = nullptr;
  Interpolation interpolation = Interpolation::Linear;
  std::vector<float> times;
  std::vector<Float4> values;  // for Cubic, three to a time: incoming tangent, value, outgoing tangent
};

struct Animation {
  std::string name;
  float duration = 0;
  std::vector<AnimationTrack> tracks;
};

/// Meshes with their hierarchy, in our conventions. Every index in it is valid.
struct Model {
  std::vector<gpu::MeshData> meshes;
  std::vector<ModelNode> nodes;
  std::vector<ModelPart> parts;
  std::vector<ModelSkin> skins;
  std::vector<ModelMaterial> materials;
  std::vector<std::string> images;  // the files' bytes; empty for one that is missing
  std::vector<Animation> animations;
};

/// By its name.
bool isModelFile(const std::string& path);
/// Reads `.gltf` or `.glb` bytes. Files that they name are looked for beside `path`.
Result<Model> parseGltf(std::string_view file, const std::string& path, Diagnostics& warnings);

/// From each node's space to the model's. The animation, if any, loops.
std::vector<Matrix4> poseNodes(const Model& model, const Animation* animation, float time);
/// From the bind pose to the posed model, for each joint.
std::vector<Matrix4> poseSkin(const ModelSkin& skin, const std::vector<Matrix4>& posedNodes);

}  // namespace shadetrim
