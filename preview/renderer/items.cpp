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
    static const ModelMaterial unnamed;
    const ModelMaterial* saved = part.material ? &stored.model.materials[*part.material] : &unnamed;
    if (object.model.empty()) saved = nullptr;
    FrameMaterial*& material = ofModels_[{saved, object.sprite}];
    if (material) return material;
    SceneMaterial description{.source = object.sprite ? "sprite_lit" : "lit", .where = object.where};
    if (saved) TRY(describeSaved(*saved, stored, object.model, description));
    TRY_ASSIGN(material, addMaterial(frame_, description, std::nullopt));
    material->twoSided = saved && saved->twoSided;
    return material;
  }

 private:
  Result<> describeSaved(const ModelMaterial& saved, StoredModel& stored, const std::string& path,
                         SceneMaterial& description) {
    description.source = rendererShader("gltf_material.xml");
    description.overrides.values = {{"_BaseColor", {saved.baseColor.begin(), saved.baseColor.end()}},
                                    {"_Emission", {saved.emission.begin(), saved.emission.end()}},
                                    {"_Tiling", {saved.tiling.begin(), saved.tiling.end()}},
                                    {"_Metallic", {saved.metallic}},
                                    {"_Roughness", {saved.roughness}},
                                    {"_NormalScale", {saved.normalScale}},
                                    {"_OcclusionStrength", {saved.occlusionStrength}},
                                    {"_Cutoff", {saved.alphaCutoff.value_or(0)}}};
    if (saved.alphaCutoff) description.keywords = {"_ALPHATEST_ON"};
    if (saved.blended) description.keywords = {"_SURFACE_TYPE_TRANSPARENT"};
    constexpr const char* byRole[] = {"_BaseMap", "_MetallicRoughnessMap", "_NormalMap", "_OcclusionMap",
                                      "_EmissionMap"};
    for (const ModelMap& map : saved.maps) {
      TRY_ASSIGN(description.overrides.textures[byRole[static_cast<size_t>(map.role)]],
                 frame_.assets.mapOf(stored, map, path));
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
    uint32_t& ofFrame = frame.conventions.maxVisibleLights;
    if (ofFrame == 0) ofFrame = lights;
    if (own->reversedZ != frame.conventions.reversedZ || (lights != 0 && lights != ofFrame)) {
      return fail(material.description.where,
                  "{} was compiled for another depth convention or number of lights than the other materials",
                  material.shader->path());
    }
  }
  if (frame.conventions.maxVisibleLights == 0)
    frame.conventions.maxVisibleLights = Conventions{}.maxVisibleLights;
  return {};
}

/// Whether any light reaches the item beside the chosen ones.
bool lightsAreLeftOut(std::vector<Light> lights, std::vector<uint32_t> chosen, const WorldBounds& bounds) {
  std::ranges::sort(chosen, std::greater());
  for (const uint32_t slot : chosen) lights.erase(lights.begin() + slot);
  return !chooseObjectLights(lights, bounds).empty();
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
  const bool forwardPlus = frame.reads("ForwardPlusBins") || frame.reads("ForwardPlusTiles");
  bool mayWarn = !forwardPlus && frame.reads("AdditionalLights");
  if (forwardPlus) {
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
    const std::vector<uint32_t> lights = chooseObjectLights(frame.lights, place.bounds);
    if (mayWarn && lights.size() == maxLightsPerObject &&
        lightsAreLeftOut(frame.lights, lights, place.bounds)) {
      warn(frame.warnings, item.object->where,
           "more than {} lights reach this object, and only the brightest are drawn; "
           "<lighting additional=\"forward_plus\"/> draws them all",
           maxLightsPerObject);
      mayWarn = false;
    }
    item.inputs.setBuffer("UnityPerDraw", packDraw({.objectToWorld = place.toWorld,
                                                    .boundsMin = place.bounds.min,
                                                    .boundsMax = place.bounds.max,
                                                    .renderingLayers = item.object->layers,
                                                    .lights = lights,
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
