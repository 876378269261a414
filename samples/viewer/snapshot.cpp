#include "samples/viewer/snapshot.h"

#include <algorithm>

#include "base/error.h"

#include "preview/verify/compare.h"
#include "samples/viewer/pixels.h"

namespace shadetrim::viewer {
namespace {

constexpr double viewTolerance = 2e-3;  // two steps of the renderer's 16-bit target

RendererOptions asPlainBuild(RendererOptions options) {
  options.plainBuild = true;
  return options;
}

/// Scenes name their floor first, so the last surface is likelier to be what they are about.
size_t lastSurface(const Scene& scene) {
  size_t last = 0;
  for (const SceneObject& object : scene.objects) last = object.material.value_or(last);
  return last;
}

size_t placeMaterial(Scene& scene, const StageChoice& choice) {
  const size_t place =
      choice.replaced && *choice.replaced < scene.materials.size() ? *choice.replaced : lastSurface(scene);
  if (scene.materials.empty()) {
    scene.materials.emplace_back();
    for (SceneObject& object : scene.objects) object.material = 0;
  }
  scene.materials[place] = {.name = scene.materials[place].name, .source = choice.input};
  return place;
}

bool declares(const Shader& shader, const std::string& keyword) {
  return std::ranges::any_of(shader.passes, [&](const Pass& pass) {
    return std::ranges::any_of(pass.keywordSets, [&](const KeywordSet& set) {
      return std::ranges::count(set.entries, keyword) > 0;
    });
  });
}

/// An edit of something that the file no longer has waits for it to come back.
void applyEdits(SceneMaterial& material, const MaterialEdits& edits, const MaterialOutline& outline) {
  for (const auto& [name, on] : edits.keywords) {
    if (outline.shader && !declares(*outline.shader, name)) continue;
    std::erase(material.keywords, name);
    std::erase(material.keywords, "-" + name);
    material.keywords.push_back(on ? name : "-" + name);
  }
  for (const auto& [name, values] : edits.values) material.overrides.values[name] = values;
  for (const auto& [name, path] : edits.images) {
    if (std::ranges::count(outline.properties, name, &Property::name) == 0) continue;
    std::erase_if(material.properties,
                  [&, &name = name](const PropertyText& typed) { return typed.name == name; });
    material.properties.push_back({name, path});
  }
}

Result<Pictures> asProbePicture(const gpu::Texture& texture) {
  TRY_ASSIGN(Image color, gpu::readTexture(texture));
  Pictures pictures(1);
  pictures[0].depth = Image(color.width, color.height);
  pictures[0].drawn.assign(color.pixels.size(), true);
  pictures[0].colors.push_back(std::move(color));
  return pictures;
}

}  // namespace

Snapshot::Snapshot(const gpu::Device& device, const std::string& dataFolder, const RendererOptions& options)
    : device_(device),
      load_(options.load),
      sources_(dataFolder),
      renderer_(device, sources_, options),
      plainRenderer_(device, sources_, asPlainBuild(options)) {}

Result<Snapshot::Arranged> Snapshot::arrange(const StageChoice& choice, Diagnostics& warnings) {
  Arranged arranged{.choice = choice, .inputIsScene = isSceneFile(choice.input, sources_)};
  if (arranged.inputIsScene || !choice.scene.empty()) {
    TRY_ASSIGN(arranged.scene, readScene(choice.scene.empty() ? choice.input : choice.scene, sources_));
    arranged.subject =
        arranged.inputIsScene ? lastSurface(arranged.scene) : placeMaterial(arranged.scene, choice);
  } else {
    TRY_ASSIGN(arranged.scene, standardStage(renderer_, {.source = choice.input},
                                             {choice.mesh, choice.environment}, warnings));
  }
  if (!choice.environment.empty()) arranged.scene.sky.panorama = choice.environment;
  for (const SceneMaterial& material : arranged.scene.materials) {
    TRY_ASSIGN(const std::vector<MaterialOutline> members, renderer_.outline(material.source, warnings));
    const auto named = std::ranges::find(members, material.member, &MaterialOutline::name);
    const MaterialOutline& outline =
        arranged.outlines.emplace_back(named == members.end() ? members.at(0) : *named);
    // The input keeps its edits from one stage to the next.
    const bool isInput = material.source == choice.input;
    arranged.keys.push_back(
        fmt::format("{}\n{}\n{}", material.source, outline.name, isInput ? "" : material.name));
  }
  return arranged;
}

Scene Snapshot::editedScene(const ViewSettings& settings) const {
  Scene scene = arranged_->scene;
  for (size_t i = 0; i < scene.materials.size(); ++i) {
    const auto edits = settings.edits.find(arranged_->keys[i]);
    if (edits != settings.edits.end()) applyEdits(scene.materials[i], edits->second, arranged_->outlines[i]);
  }
  if (const std::optional<SceneLighting>& edited = settings.lighting) {
    scene.lights = edited->lights;
    scene.lights2D = edited->lights2D;
    scene.shadows = edited->shadows;
    scene.additionalLighting = edited->additional;
    scene.sky = edited->sky;
    scene.fogMode = edited->fogMode;
    scene.fog = edited->fog;
    scene.exposure = edited->exposure;
  }
  if (settings.orbit) settings.orbit->aim(scene.camera);
  if (settings.debugView) scene.debug = debugViews().at(*settings.debugView).second;
  scene.time += settings.time;
  const uint32_t divisor = settings.draft ? 2 : 1;
  scene.camera.width = std::max(settings.width / divisor, 1U);
  scene.camera.height = std::max(settings.height / divisor, 1U);
  fitNarrowPicture(scene.camera);
  const bool fitsTwice = 2 * std::max(settings.width, settings.height) <= maxPictureSide;
  scene.supersampling = settings.smoothEdges && !settings.draft && fitsTwice ? 2 : 1;
  return scene;
}

Result<> Snapshot::compare(const Scene& scene, const RenderedFrame& drawn, Frame& frame,
                           Diagnostics& warnings) {
  const uint32_t width = frame.pictures[0].width;
  const uint32_t height = frame.pictures[0].height;
  TRY_ASSIGN(const RenderedFrame plain, plainRenderer_.draw(scene, warnings));
  TRY_ASSIGN(const Pictures result, asProbePicture(drawn.picture));
  TRY_ASSIGN(const Pictures reference, asProbePicture(plain.picture));
  TRY_ASSIGN(const gpu::Texture marked,
             gpu::makeTexture(device_, differenceToShow(reference[0], result[0], viewTolerance)));
  TRY_ASSIGN(frame.pictures.emplace_back(), readPixels(plain.picture, width, height));
  TRY_ASSIGN(frame.pictures.emplace_back(), readPixels(marked, width, height));
  const Difference difference = comparePictures(reference, result, viewTolerance);
  frame.comparison = {difference.pixels + difference.nonFinite, difference.largestError};
  if (const Variant* variant = variantIn(plain, frame.material.index)) {
    const auto [vertex, fragment] = instructionsIn(*variant);
    frame.comparison->plainInstructions = vertex + fragment;
  }
  return {};
}

Result<Frame> Snapshot::draw(const ViewSettings& settings, Diagnostics& warnings) {
  if (!arranged_ || arranged_->choice != settings.stage) {
    TRY_ASSIGN(arranged_, arrange(settings.stage, warnings));
  }
  Scene scene = editedScene(settings);
  TRY_ASSIGN(RenderedFrame drawn, renderer_.draw(scene, warnings));
  const Scene& written = arranged_->scene;
  Frame frame{.inputIsScene = arranged_->inputIsScene,
              .replaced = arranged_->subject,
              .orbit = Orbit::of(written),
              .lighting = {written.lights, written.lights2D, written.shadows, written.additionalLighting,
                           written.sky, written.fogMode, written.fog, written.exposure},
              .draws = drawn.draws,
              .gpuMilliseconds = drawn.gpuMilliseconds};
  for (size_t i = 0; i < scene.materials.size(); ++i) {
    const std::string& name = scene.materials[i].name;
    frame.materialNames.push_back(name.empty() ? arranged_->outlines[i].name : name);
  }
  if (!scene.materials.empty()) {
    frame.material =
        describe(std::min(settings.inspected.value_or(arranged_->subject), scene.materials.size() - 1), drawn,
                 settings);
  }
  // The material itself was drawn first, which told its variant.
  if (std::optional<Scene> showing =
          settings.probed ? sceneShowing(scene, frame.material, *settings.probed) : std::nullopt) {
    scene = std::move(*showing);
    Diagnostics ofUnusedNodes;
    TRY_ASSIGN(drawn, renderer_.draw(scene, ofUnusedNodes));
    frame.showsProbed = true;
  }
  TRY_ASSIGN(frame.pictures.emplace_back(), readPixels(drawn.picture, settings.width, settings.height));
  if (settings.compare) TRY(compare(scene, drawn, frame, warnings));
  return frame;
}

}  // namespace shadetrim::viewer
