#include "preview/renderer/frame.h"
#include "runtime/lighting/packing_math.h"

namespace shadetrim {
namespace {

/// Makes each material once, when an object first uses it.
class MaterialsInUse {
 public:
  explicit MaterialsInUse(Frame& frame) : frame_(frame) {}

  Result<FrameMaterial*> ofScene(size_t index) {
    FrameMaterial*& material = ofScene_[index];
    if (!material) {
      TRY_ASSIGN(material, addMaterial(frame_, frame_.scene.materials.at(index), index));
    }
    return material;
  }

  Result<FrameMaterial*> ofPart(const SceneObject& object, StoredModel& stored, const ModelPart& part) {
    if (object.material) return ofScene(*object.material);
    const ModelMaterial* saved = part.material ? &stored.model.materials[*part.material] : nullptr;
    FrameMaterial*& material = ofModels_[{saved, object.sprite}];
    if (material) return material;
    SceneMaterial description{.source = object.sprite ? "sprite_lit" : "lit", .where = object.where};
    if (saved && !object.sprite) TRY(describeSaved(*saved, stored, object.model, description));
    TRY_ASSIGN(material, addMaterial(frame_, description, std::nullopt));
    return material;
  }

 private:
  Result<> describeSaved(const ModelMaterial& saved, StoredModel& stored, const std::string& path,
                         SceneMaterial& description) {
    description.overrides.values = {{"_BaseColor", {saved.baseColor.begin(), saved.baseColor.end()}},
                                    {"_Metallic", {saved.metallic}},
                                    {"_Smoothness", {1 - saved.roughness}},
                                    {"_Cutoff", {saved.alphaCutoff.value_or(0)}}};
    if (saved.alphaCutoff) description.keywords = {"_ALPHATEST_ON"};
    if (saved.baseImage && !stored.model.images[*saved.baseImage].empty()) {
      TRY_ASSIGN(description.overrides.textures["_BaseMap"],
                 frame_.assets.imageOf(stored, *saved.baseImage, path));
    }
    return {};
  }

  Frame& frame_;
  std::map<size_t, FrameMaterial*> ofScene_;
  std::map<std::pair<const ModelMaterial*, bool>, FrameMaterial*> ofModels_;
};

Result<> agreeOnConventions(Frame& frame) {
  const DrawableShader* first = nullptr;
  for (const FrameMaterial& material : frame.materials) {
    const std::optional<Conventions>& own = material.shader->conventions();
    if (!own) continue;
    if (!first) {
      first = material.shader;
      frame.conventions = *own;
    }
    const uint32_t lights = own->maxVisibleLights;
    uint32_t& agreed = frame.conventions.maxVisibleLights;
    if (agreed == 0) agreed = lights;
    if (own->reversedZ != frame.conventions.reversedZ || (lights != 0 && lights != agreed)) {
      return fail(material.description.where,
                  "{} was compiled for another depth convention or number of lights than the other materials",
                  material.shader->path());
    }
  }
  if (frame.conventions.maxVisibleLights == 0)
    frame.conventions.maxVisibleLights = Conventions{}.maxVisibleLights;
  return {};
}

}  // namespace

Result<> collectItems(Frame& frame) {
  MaterialsInUse materials(frame);
  for (const SceneObject& object : frame.scene.objects) {
    TRY_ASSIGN(StoredModel* const stored, frame.assets.modelOf(object, frame.warnings));
    TRY_ASSIGN(std::vector<PlacedPart> placed,
               placeParts(object, stored->model, stored->bounds, frame.scene.time));
    if (frame.items.size() + placed.size() > maxSceneItems)
      return fail(object.where, "the scene has more than the limit of {} meshes", maxSceneItems);
    for (size_t i = 0; i < placed.size(); ++i) {
      const ModelPart& part = stored->model.parts[i];
      TRY_ASSIGN(FrameMaterial* const material, materials.ofPart(object, *stored, part));
      const bool mirrored = glm::determinant(glm::mat3(packing::toGlm(placed[i].toWorld))) < 0;
      frame.items.push_back({&object, material, stored->meshes[part.mesh], std::move(placed[i]), mirrored});
    }
  }
  for (const size_t effect : frame.scene.effects) {
    TRY_ASSIGN(frame.effects.emplace_back().material, materials.ofScene(effect));
  }
  return agreeOnConventions(frame);
}

Result<> feedItems(Frame& frame) {
  if (frame.reads("ForwardPlusBins") || frame.reads("ForwardPlusTiles")) {
    TRY_ASSIGN(const ForwardPlusLights binned, binLights(frame.camera, frame.lights, frame.conventions));
    frame.lighting.forwardPlusParams = binned.params;
    frame.inputs.setArray<uint32_t>("ForwardPlusBins", binned.bins);
    frame.inputs.setArray<uint32_t>("ForwardPlusTiles", binned.tiles);
  }
  TRY_ASSIGN(const StoredSky* sky, frame.assets.sky(frame.scene.sky));
  TRY_ASSIGN(const BufferData noPose, packBones({&identityMatrix, 1}));
  frame.inputs.setArray<Float4>("UnityBones", noPose);
  frame.inputs.setBuffer("UnityPerDraw", packDraw({.ambient = sky->ambient}));
  const bool instanced = frame.reads("UnityInstances");
  for (DrawItem& item : frame.items) {
    const PlacedPart& place = item.place;
    item.inputs.setBuffer("UnityPerDraw", packDraw({.objectToWorld = place.toWorld,
                                                    .boundsMin = place.bounds.min,
                                                    .boundsMax = place.bounds.max,
                                                    .renderingLayers = item.object->layers,
                                                    .lights = chooseObjectLights(frame.lights, place.bounds),
                                                    .ambient = sky->ambient,
                                                    .spriteColor = item.object->color}));
    if (!place.bones.empty()) {
      const Result<BufferData> bones = packBones(place.bones);
      if (!bones) return fail({item.object->model}, "{}", bones.failure().diagnostics.at(0).message);
      item.inputs.setArray<Float4>("UnityBones", *bones);
    }
    if (instanced) {
      TRY_ASSIGN(const BufferData instances, packInstances({&place.toWorld, 1}));
      item.inputs.setArray<Float4>("UnityInstances", instances);
    }
  }
  return {};
}

}  // namespace shadetrim
