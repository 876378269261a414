// glTF is right-handed with v down. Like Unity's importers we negate x, which turns the winding, the
// tangent's handedness and the sense of rotations about y and z.
#include <tiny_gltf.h>

#include <algorithm>
#include <numeric>

#include "base/error.h"
#include "base/files.h"
#include "base/formats/json.h"
#include "base/text.h"
#include "preview/assets/gltf_materials.h"
#include "preview/assets/shapes.h"

namespace shadetrim {
namespace {

Float4 withXNegated(Float4 vector) {
  vector[0] = -vector[0];
  return vector;
}

Float4 mirroredRotation(const Float4& quaternion) {
  return {quaternion[0], -quaternion[1], -quaternion[2], quaternion[3]};
}

Matrix4 mirroredMatrix(const double* values) {
  Matrix4 matrix;
  for (size_t i = 0; i < matrix.size(); ++i) {
    matrix[i] = static_cast<float>((i / 4 == 0) != (i % 4 == 0) ? -values[i] : values[i]);
  }
  return matrix;
}

Float4 overlaid(Float4 defaults, const std::vector<double>& given) {
  for (size_t i = 0; i < std::min(given.size(), defaults.size()); ++i)
    defaults[i] = static_cast<float>(given[i]);
  return defaults;
}

struct GltfAttribute {
  const char* name;
  uint32_t location;
  size_t components;
  Float4 (*convert)(Float4);
};

Float4 withVFlipped(Float4 uv) {
  return {uv[0], 1 - uv[1], 0, 0};
}

/// They fall short in a model with more than four joints to a vertex.
Float4 summingToOne(Float4 weights) {
  const float sum = std::accumulate(weights.begin(), weights.end(), 0.F);
  if (sum <= 0) return {1, 0, 0, 0};
  for (float& weight : weights) weight /= sum;
  return weights;
}

std::vector<uint32_t> trianglesOfStripOrFan(const std::vector<uint32_t>& corners, bool fan) {
  std::vector<uint32_t> triangles;
  for (size_t i = 0; i + 2 < corners.size(); ++i) {
    const size_t turned = fan ? 0 : i % 2;
    triangles.insert(triangles.end(),
                     {corners[fan ? 0 : i], corners[i + 1 + turned], corners[i + 2 - turned]});
  }
  return triangles;
}

constexpr GltfAttribute gltfAttributes[] = {
    {"POSITION", gpu::attribute::position, 3, withXNegated},
    {"NORMAL", gpu::attribute::normal, 3, withXNegated},
    {"TANGENT", gpu::attribute::tangent, 4, [](Float4 t) { return Float4{-t[0], t[1], t[2], -t[3]}; }},
    {"COLOR_0", gpu::attribute::color, 3, nullptr},
    {"TEXCOORD_0", gpu::attribute::texcoord0, 2, withVFlipped},
    {"TEXCOORD_1", gpu::attribute::texcoord0 + 1, 2, withVFlipped},
    {"TEXCOORD_2", gpu::attribute::texcoord0 + 2, 2, withVFlipped},
    {"TEXCOORD_3", gpu::attribute::texcoord0 + 3, 2, withVFlipped},
    {"WEIGHTS_0", gpu::attribute::blendWeights, 4, summingToOne},
    {"JOINTS_0", gpu::attribute::blendIndices, 4, nullptr},
};

class GltfReader {
 public:
  GltfReader(const tinygltf::Model& document, const Location& where, Diagnostics& warnings)
      : document_(document), where_(where), warnings_(warnings), buffers_(document, where) {}

  Result<Model> read() {
    for (const std::string& extension : document_.extensionsRequired) {
      if (extension.ends_with("_compression")) {
        return fail(where_, "the model needs {}; export it without mesh compression", extension);
      }
    }
    TRY(readNodes());
    for (const tinygltf::Skin& skin : document_.skins) TRY(readSkin(skin));
    TRY(readGltfMaterials(document_, buffers_, where_, model_, warnings_));
    TRY(readParts());
    for (const tinygltf::Animation& animation : document_.animations) TRY(readAnimation(animation));
    if (model_.parts.empty()) return fail(where_, "the model's scene holds no triangles");
    return std::move(model_);
  }

 private:
  template <class T>
  Result<size_t> indexInto(const std::vector<T>& list, int index, const char* what) const {
    if (static_cast<size_t>(index) < list.size()) return static_cast<size_t>(index);
    return fail(where_, "{} {} does not exist", what, index);
  }

  Result<size_t> nodeNumbered(int index) const {
    TRY(indexInto(placeOfNode_, index, "node"));
    return placeOfNode_[index];
  }

  Result<> readNodes() {
    const std::vector<tinygltf::Node>& nodes = document_.nodes;
    std::vector<bool> isChild(nodes.size());
    for (const tinygltf::Node& node : nodes) {
      for (const int child : node.children) {
        TRY(indexInto(nodes, child, "node"));
        if (isChild[child]) return fail(where_, "node {} has two parents", child);
        isChild[child] = true;
      }
    }
    placeOfNode_.resize(nodes.size());
    for (size_t index = 0; index < nodes.size(); ++index) {
      if (!isChild[index]) addNode(index, std::nullopt);
    }
    for (size_t place = 0; place < nodeAtPlace_.size(); ++place) {
      for (const int child : nodes[nodeAtPlace_[place]].children) addNode(child, place);
    }
    if (nodeAtPlace_.size() != nodes.size()) return fail(where_, "a node is its own ancestor");
    return {};
  }

  void addNode(size_t index, std::optional<size_t> parent) {
    const tinygltf::Node& source = document_.nodes[index];
    placeOfNode_[index] = nodeAtPlace_.size();
    nodeAtPlace_.push_back(index);
    ModelNode& node = model_.nodes.emplace_back(ModelNode{parent});
    node.translation = withXNegated(overlaid(node.translation, source.translation));
    node.rotation = mirroredRotation(overlaid(node.rotation, source.rotation));
    node.scale = overlaid(node.scale, source.scale);
    if (source.matrix.size() == 16) node.matrix = mirroredMatrix(source.matrix.data());
  }

  Result<> readSkin(const tinygltf::Skin& source) {
    ModelSkin& skin = model_.skins.emplace_back();
    for (const int joint : source.joints) {
      TRY_ASSIGN(skin.joints.emplace_back(), nodeNumbered(joint));
    }
    skin.inverseBindMatrices.assign(skin.joints.size(), identityMatrix);
    if (source.inverseBindMatrices < 0) return {};
    TRY_ASSIGN(const std::vector<double> values, buffers_.numbers(source.inverseBindMatrices, 16, 16));
    if (values.size() < skin.joints.size() * 16) return fail(where_, "a skin has more joints than matrices");
    for (size_t i = 0; i < skin.joints.size(); ++i)
      skin.inverseBindMatrices[i] = mirroredMatrix(&values[i * 16]);
    return {};
  }

  /// By place. Without a scene, every node is shown.
  Result<std::vector<bool>> nodesInScene() const {
    std::vector<bool> shown(model_.nodes.size(), document_.scenes.empty());
    if (document_.scenes.empty()) return shown;
    TRY_ASSIGN(const size_t scene, indexInto(document_.scenes, std::max(document_.defaultScene, 0), "scene"));
    for (const int root : document_.scenes[scene].nodes) {
      TRY_ASSIGN(const size_t place, nodeNumbered(root));
      shown[place] = true;
    }
    for (size_t place = 0; place < shown.size(); ++place) {
      if (const auto parent = model_.nodes[place].parent; parent && shown[*parent]) shown[place] = true;
    }
    return shown;
  }

  Result<> readParts() {
    TRY_ASSIGN(const std::vector<bool> shown, nodesInScene());
    std::map<const tinygltf::Primitive*, size_t> meshOfPrimitive;
    for (size_t place = 0; place < shown.size(); ++place) {
      const tinygltf::Node& node = document_.nodes[nodeAtPlace_[place]];
      if (!shown[place] || node.mesh < 0) continue;
      TRY(indexInto(document_.meshes, node.mesh, "mesh"));
      for (const tinygltf::Primitive& primitive : document_.meshes[node.mesh].primitives) {
        if (primitive.mode < TINYGLTF_MODE_TRIANGLES) {
          warnOnce("points and lines are left out");
          continue;
        }
        const auto [known, isNew] = meshOfPrimitive.emplace(&primitive, model_.meshes.size());
        if (isNew) {
          TRY_ASSIGN(model_.meshes.emplace_back(), readPrimitive(primitive));
        }
        TRY(addPart({known->second, place}, node.skin, primitive.material));
      }
    }
    return {};
  }

  Result<> addPart(ModelPart part, int skin, int material) {
    if (model_.parts.size() == maxModelParts) {
      return fail(where_, "the model has more than the limit of {} parts", maxModelParts);
    }
    const auto& attributes = model_.meshes[part.mesh].attributes;
    if (const auto joints = attributes.find(gpu::attribute::blendIndices);
        skin >= 0 && joints != attributes.end()) {
      TRY_ASSIGN(part.skin, indexInto(model_.skins, skin, "skin"));
      const auto jointCount = static_cast<float>(model_.skins[skin].joints.size());
      for (const Float4& indices : joints->second) {
        if (std::ranges::min(indices) < 0 || std::ranges::max(indices) >= jointCount) {
          return fail(where_, "a vertex names a joint that skin {} does not have", skin);
        }
      }
    }
    if (material >= 0) {
      TRY_ASSIGN(part.material, indexInto(model_.materials, material, "material"));
    }
    model_.parts.push_back(part);
    return {};
  }

  Result<gpu::MeshData> readPrimitive(const tinygltf::Primitive& primitive) {
    if (!primitive.attributes.contains("POSITION")) return fail(where_, "a mesh has no positions");
    if (primitive.attributes.contains("JOINTS_1")) warnOnce("only four joints move each vertex");
    if (!primitive.targets.empty()) warnOnce("morph targets are left out");
    gpu::MeshData mesh;
    size_t vertexCount = 0;
    for (const GltfAttribute& attribute : gltfAttributes) {
      const auto found = primitive.attributes.find(attribute.name);
      if (found == primitive.attributes.end()) continue;
      TRY_ASSIGN(std::vector<Float4> values, buffers_.vectors(found->second, attribute.components, 1));
      if (attribute.location == gpu::attribute::position) vertexCount = values.size();
      if (values.size() != vertexCount)
        return fail(where_, "{} and POSITION differ in length", attribute.name);
      if (attribute.convert) std::ranges::transform(values, values.begin(), attribute.convert);
      mesh.attributes[attribute.location] = std::move(values);
    }
    if (primitive.indices < 0) {
      mesh.indices.resize(vertexCount);
      std::iota(mesh.indices.begin(), mesh.indices.end(), 0);
    } else {
      TRY_ASSIGN(const std::vector<double> indices, buffers_.numbers(primitive.indices, 1, 1));
      for (const double index : indices) {
        if (index < 0 || index >= static_cast<double>(vertexCount)) {
          return fail(where_, "a triangle names vertex {} of a mesh that has {}", index, vertexCount);
        }
        mesh.indices.push_back(static_cast<uint32_t>(index));
      }
    }
    if (primitive.mode != TINYGLTF_MODE_TRIANGLES)
      mesh.indices = trianglesOfStripOrFan(mesh.indices, primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN);
    if (mesh.indices.empty() || mesh.indices.size() % 3 != 0) {
      return fail(where_, "a mesh has {} corners, which do not make whole triangles", mesh.indices.size());
    }
    for (size_t first = 0; first < mesh.indices.size(); first += 3) {
      std::swap(mesh.indices[first + 1], mesh.indices[first + 2]);
    }
    completeTangentFrame(mesh);
    return mesh;
  }

  Result<> readAnimation(const tinygltf::Animation& source) {
    Animation& animation = model_.animations.emplace_back(Animation{source.name});
    for (const tinygltf::AnimationChannel& channel : source.channels) {
      AnimationTrack track;
      if (channel.target_path == "translation") track.target = &ModelNode::translation;
      if (channel.target_path == "rotation") track.target = &ModelNode::rotation;
      if (channel.target_path == "scale") track.target = &ModelNode::scale;
      if (!track.target) continue;
      TRY_ASSIGN(track.node, nodeNumbered(channel.target_node));
      TRY(indexInto(source.samplers, channel.sampler, "animation sampler"));
      TRY(readKeys(source.samplers[channel.sampler], track));
      animation.duration = std::max(animation.duration, track.times.back());
      animation.tracks.push_back(std::move(track));
    }
    return {};
  }

  Result<> readKeys(const tinygltf::AnimationSampler& sampler, AnimationTrack& track) {
    const bool cubic = sampler.interpolation == "CUBICSPLINE";
    if (cubic) track.interpolation = AnimationTrack::Interpolation::Cubic;
    if (sampler.interpolation == "STEP") track.interpolation = AnimationTrack::Interpolation::Step;
    TRY_ASSIGN(const std::vector<double> times, buffers_.numbers(sampler.input, 1, 1));
    track.times.assign(times.begin(), times.end());
    TRY_ASSIGN(track.values, buffers_.vectors(sampler.output, 3));
    if (times.empty() || !std::ranges::is_sorted(times) ||
        track.values.size() != times.size() * (cubic ? 3 : 1)) {
      return fail(where_, "an animation's times do not rise, or do not match its values");
    }
    for (Float4& value : track.values) {
      if (track.target == &ModelNode::translation) value = withXNegated(value);
      if (track.target == &ModelNode::rotation) value = mirroredRotation(value);
    }
    return {};
  }

  void warnOnce(const std::string& message) {
    const auto isSame = [&](const Diagnostic& old) {
      return old.where.file == where_.file && old.message == message;
    };
    if (std::ranges::none_of(warnings_, isSame)) warn(warnings_, where_, "{}", message);
  }

  const tinygltf::Model& document_;
  Location where_;
  Diagnostics& warnings_;
  GltfBuffers buffers_;
  Model model_;
  // Model::nodes has parents before children; a node's index there is its place.
  std::vector<size_t> placeOfNode_;
  std::vector<size_t> nodeAtPlace_;
};

/// Leaves decoding to whoever uses the image. The range of a buffer view has not been checked yet.
bool keepImageBytes(tinygltf::Image* image, int /*index*/, std::string* /*error*/, std::string* /*warning*/,
                    int /*width*/, int /*height*/, const unsigned char* bytes, int size, void* /*user*/) {
  if (image->bufferView < 0) image->image.assign(bytes, bytes + size);
  return true;
}

bool readNamedFile(std::vector<unsigned char>* out, std::string* error, const std::string& path,
                   void* /*user*/) {
  const Result<std::string> bytes = readBytes(path);
  if (bytes) out->assign(bytes->begin(), bytes->end());
  if (!bytes && error) *error += bytes.failure().diagnostics[0].message;
  return static_cast<bool>(bytes);
}

}  // namespace

bool isModelFile(const std::string& path) {
  return extensionOf(path) == ".gltf" || extensionOf(path) == ".glb";
}

Result<Model> parseGltf(std::string_view file, const std::string& path, Diagnostics& warnings) {
  constexpr size_t binaryHeaderBytes = 20;
  const bool binary = file.starts_with("glTF");
  std::string_view json = file;
  if (binary) {
    uint32_t lengths[2] = {};  // of the file and of its JSON
    if (file.size() >= binaryHeaderBytes) std::memcpy(lengths, &file[8], sizeof lengths);
    if (file.size() < binaryHeaderBytes || lengths[0] > file.size())
      return fail({path}, "the file is cut short");
    json = file.substr(binaryHeaderBytes, lengths[1]);
  }
  TRY(parseJson(json, {path, 1}));  // it limits the nesting, which tinygltf does not, and names the line

  tinygltf::TinyGLTF loader;
  loader.SetImageLoader(keepImageBytes, nullptr);
  loader.SetFsCallbacks({[](const std::string& name, void*) { return isFile(name); },
                         tinygltf::ExpandFilePath, readNamedFile, tinygltf::WriteWholeFile, nullptr});
  tinygltf::Model document;
  std::string error;
  std::string ignored;
  const auto size = static_cast<unsigned>(file.size());
  const auto* bytes = reinterpret_cast<const unsigned char*>(file.data());
  try {
    const bool loaded =
        binary ? loader.LoadBinaryFromMemory(&document, &error, &ignored, bytes, size, folderOf(path))
               : loader.LoadASCIIFromString(&document, &error, &ignored, file.data(), size, folderOf(path));
    if (!loaded) return fail({path}, "not a valid glTF model: {}", replaceAll(trimSpace(error), "\n", " "));
  } catch (const std::exception& thrown) {
    return fail({path}, "not a valid glTF model: {}", thrown.what());
  }
  return GltfReader(document, {path}, warnings).read();
}

}  // namespace shadetrim
