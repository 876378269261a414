#pragma once

#include "preview/renderer/renderer.h"
#include "samples/viewer/view_state.h"

namespace shadetrim::viewer {

/// Null if nothing in view has that material.
const Variant* variantIn(const RenderedFrame& drawn, size_t material);
/// By Stage.
std::array<size_t, 2> instructionsIn(const Variant& variant);

/// The input's files as they were at one time, and all that was compiled from them. It goes on drawing after
/// the files have changed, which is how the last good version stays in view.
class Snapshot {
 public:
  Snapshot(const gpu::Device& device, const std::string& dataFolder, const RendererOptions& options);

  Result<Frame> draw(const ViewSettings& settings, Diagnostics& warnings);
  Sources& sources() { return sources_; }
  /// The graph of that name, or else the first, even if it does not compile. Null if the file gives none.
  std::shared_ptr<const ShownGraph> graphIn(const std::string& path, const std::string& name);

 private:
  struct Arranged {
    StageChoice choice;
    Scene scene;
    std::vector<MaterialOutline> outlines;  // by material
    std::vector<std::string> keys;
    size_t subject = 0;
    bool inputIsScene = false;
  };

  Result<Arranged> arrange(const StageChoice& choice, Diagnostics& warnings);
  Scene editedScene(const ViewSettings& settings) const;
  ShownMaterial describe(size_t material, const RenderedFrame& drawn, const ViewSettings& settings);
  /// None if the material's graph has no such output.
  std::optional<Scene> sceneShowing(Scene scene, const ShownMaterial& material, const ProbedOutput& probed);
  std::string trimmedSource(const Shader& shader, const Pass& pass, const std::vector<std::string>& keywords);
  Result<> compare(const Scene& scene, const RenderedFrame& drawn, Frame& frame, Diagnostics& warnings);

  gpu::Device device_;
  LoadOptions load_;
  Sources sources_;
  Renderer renderer_;
  Renderer plainRenderer_;
  std::optional<Arranged> arranged_;
  std::map<std::pair<const Pass*, std::vector<std::string>>, std::string> trimmed_;
  std::map<std::pair<std::string, std::string>, std::shared_ptr<const ShownGraph>> graphs_;
  std::map<std::pair<const Shader*, ProbedOutput>, std::string> probeSources_;
};

}  // namespace shadetrim::viewer
