#include <algorithm>

#include "base/error.h"
#include "base/files.h"
#include "base/formats/json.h"
#include "base/system.h"
#include "base/text.h"
#include "cli/preview/draw_options.h"
#include "samples/viewer/viewer.h"

namespace shadetrim {
namespace {

/// The sample scenes, whether the tool is installed or runs from its build folder.
std::vector<std::string> sampleScenes() {
  const std::string bin = folderOf(ownProgramPath());
  std::vector<std::string> scenes;
  Sources sources;
  for (const char* place : {"../share/shadetrim/scenes", "../../samples/scenes"}) {
    const Result<std::vector<std::string>> files = listFiles(joinPath(bin, place));
    if (files)
      std::ranges::copy_if(*files, std::back_inserter(scenes),
                           [&](const std::string& file) { return isSceneFile(file, sources); });
  }
  return scenes;
}

class ViewCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.example("Look at a material, which reloads when you save it", "Water.shadergraph");
    arguments.example("Allow only the variants of a profile, on your own model",
                      "Water.shadergraph --profile mobile --mesh boat.gltf");
    arguments.option("INPUT", options_.input, "A graph, a shader, what `compile` wrote, or a scene")
        .required();
    arguments.option("--mesh", options_.mesh, "A shape such as sphere, box or torus, or a glTF file")
        .valueName("NAME|FILE");
    arguments
        .option("--environment", options_.environment,
                "Light from this .hdr or .exr panorama, or from 'studio'")
        .valueName("FILE");
    arguments.flag("--graph", options_.showGraph, "Open the graph panel");
    arguments.option("--scene", options_.scene, "Show the material in this scene").valueName("FILE");
    draw_.declare(arguments);
    arguments
        .option("--variant", draw_.input.choice.variants,
                "Allow exactly this variant, as \"K1 K2\"; repeatable")
        .valueName("KEYWORDS");
    arguments.option("--size", size_, "Of the window (default 1280x800)").valueName("WxH");
    arguments.option("-o,--output", options_.screenshotFolder, "Where screenshots go (default: here)")
        .valueName("DIR");
    arguments.option("--device", options_.device.choice, "Vulkan device, by index or part of its name")
        .valueName("NAME");
    arguments.flag("--validate", validate_, "Switch on Vulkan's validation layers");
  }

  Result<> run(Session& session) override {
    if (!size_.empty()) TRY(readSize(session));
    TRY(draw_.applyTo(options_.renderer, session));
    options_.dataFolder = session.dataFolder;
    options_.device.validation = validate_;
    options_.otherScenes = sampleScenes();
    // Not reported to the session: an error that was mended since is no failure of the command.
    options_.onError = [](const std::string& message) { fmt::print(stderr, "{}\n", trimSpace(message)); };
    TRY_ASSIGN(const std::vector<std::string> screenshots, runViewer(options_));
    session.document["screenshots"] = jsonArray(screenshots);
    for (const std::string& path : screenshots) session.print("wrote " + path + "\n");
    return {};
  }

 private:
  Result<> readSize(Session& session) {
    const auto size = parsePictureSize(size_);
    if (!size) {
      return session.wrongUsage(
          fmt::format("--size is as in 1280x800, with sides of at most {}", maxPictureSide));
    }
    options_.width = (*size)[0];
    options_.height = (*size)[1];
    return {};
  }

  DrawOptions draw_;
  ViewerOptions options_;
  std::string size_;
  bool validate_ = false;
};

const bool viewAdded =
    addCommand<ViewCommand>("view", "Look at a material in a window, and switch its keywords");

}  // namespace
}  // namespace shadetrim
