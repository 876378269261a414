#pragma once

#include <deque>

#include "preview/renderer/asset_store.h"
#include "preview/renderer/placement.h"

// One frame while it is recorded, and its steps. Which passes it has follows from the resources that the
// chosen variants read.
namespace shadetrim {

struct FrameMaterial {
  SceneMaterial description;
  std::optional<size_t> index;  // in Scene::materials
  DrawableShader* shader = nullptr;
  gpu::Inputs inputs;
  bool twoSided = false;  // whatever the shader culls
  std::map<std::pair<size_t, KeywordRequest>, Key> picked;
};

/// One mesh of an object.
struct DrawItem {
  const SceneObject* object = nullptr;
  FrameMaterial* material = nullptr;
  gpu::Mesh mesh;
  PlacedPart place;
  bool mirrored = false;
  gpu::Inputs inputs;
};

struct ShadedItem {
  DrawItem* item = nullptr;  // null for a full-screen effect
  FrameMaterial* material = nullptr;
  gpu::Program program;
  size_t turn = 0;  // in the scene, which settles ties
};

struct Frame {
  Frame(const Scene& drawn, AssetStore& store, Diagnostics& remarks)
      : scene(drawn), assets(store), warnings(remarks), commands(store.device()) {}

  const Scene& scene;
  AssetStore& assets;
  Diagnostics& warnings;
  gpu::Commands commands;
  uint32_t shadowDraws = 0;

  Conventions conventions;
  Camera camera;  // of the supersampled target
  std::optional<SceneLight> mainLight;
  std::vector<Light> lights;  // the additional ones, by slot
  std::vector<bool> lightCasts;
  LightingBuffer lighting{};
  gpu::Inputs inputs;

  std::deque<FrameMaterial> materials;
  std::vector<DrawItem> items;
  std::vector<ShadedItem> opaque;  // these three in the order of drawing
  std::vector<ShadedItem> transparent;
  std::vector<ShadedItem> effects;

  float farDepth() const { return conventions.reversedZ ? 0 : 1; }
  /// Whether a variant that shades anything reads the resource.
  bool reads(std::string_view resource) const;
  Result<gpu::Texture> screenTarget(const std::string& name, gpu::Format format = gpu::Format::Rgba16F) const;

  Result<Key> pick(FrameMaterial& material, size_t pass, const KeywordRequest& request);
  /// For a pass other than those that shade.
  Result<gpu::Program> programFor(const DrawItem& item, size_t pass, std::vector<std::string> wished = {});
  /// Draws three vertices with one of the renderer's own shaders.
  Result<> drawWithOwnShader(const std::string& file, std::vector<std::string> keywords,
                             const gpu::Inputs& own, const RenderState& state = fullScreenState);
  gpu::Draw drawOf(const DrawItem& item, gpu::Program program) const;

  static constexpr RenderState fullScreenState{
      .cull = CullMode::Off, .depthTest = Comparison::Always, .depthWrite = false};
};

bool readsResource(const gpu::Program& program, std::string_view resource);
/// The user's keywords, and what the mesh needs.
KeywordRequest baseRequest(const FrameMaterial& material, bool skinned);
void addFilterKeyword(ShadowFilter filter, std::vector<std::string>& keywords);

Result<FrameMaterial*> addMaterial(Frame& frame, const SceneMaterial& description,
                                   std::optional<size_t> index);
/// An image that a material is given and never reads mostly lacks its keyword.
void warnOfUnreadImages(Frame& frame);
/// Fills in materials, items and conventions.
Result<> collectItems(Frame& frame);
/// Fills in the lights, and the frame's buffers that do not depend on the variants.
Result<> collectLights(Frame& frame);
/// Picks the variant of everything that the camera sees, and sorts.
Result<> chooseShading(Frame& frame);
/// Gives the items their buffers, and bins the lights if a variant needs that.
Result<> feedItems(Frame& frame);

Result<> drawLights2D(Frame& frame);
/// Depth, normals and screen-space shadows.
Result<> drawPrepass(Frame& frame);
Result<gpu::Texture> drawColor(Frame& frame);
/// Effects, then supersampling and exposure.
Result<gpu::Texture> finishPicture(Frame& frame, const gpu::Texture& color);

}  // namespace shadetrim
