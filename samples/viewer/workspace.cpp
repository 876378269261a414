#include "samples/viewer/workspace.h"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "preview/assets/model.h"
#include "preview/assets/shapes.h"
#include "samples/viewer/pixels.h"
#include "samples/viewer/save_edits.h"

namespace shadetrim::viewer {
namespace {

constexpr double noticeSeconds = 4;

void addOnce(std::vector<std::string>& list, const std::string& item) {
  if (std::ranges::count(list, item) == 0) list.push_back(item);
}

size_t instructionsOf(const Frame& frame) {
  return frame.material.instructions[0] + frame.material.instructions[1];
}

}  // namespace

Workspace::Workspace(const ViewerOptions& options, const gpu::DeviceInfo& device)
    : meshes_(shapeNames()),
      scenes_({""}),
      screenshotFolder_(options.screenshotFolder),
      load_(options.renderer.load),
      device_(device),
      settings_{.stage = {options.input, options.mesh, options.scene, std::nullopt, options.environment},
                .showGraph = options.showGraph,
                .smoothEdges = !device.software} {
  std::erase(meshes_, "ball");
  meshes_.insert(meshes_.begin(), "");  // the ball, or a sprite's quad
  addOnce(meshes_, options.mesh);
  addOnce(scenes_, options.scene);
  for (const std::string& scene : options.otherScenes) addOnce(scenes_, scene);
}

std::optional<ViewSettings> Workspace::takeChange() {
  return std::exchange(changed_, false) ? std::optional(settings_) : std::nullopt;
}

std::optional<double> Workspace::idleTimeout() const {
  if (playing_) return 0.01;
  return busySince_ || !notice_.empty() ? std::optional(0.5) : std::nullopt;
}

std::string Workspace::title() const {
  return fmt::format("{}{} - shadetrim", stemOf(settings_.stage.input),
                     shown_.error.empty() ? "" : " (error)");
}

void Workspace::notify(const std::string& text, bool good) {
  notice_ = text;
  noticeIsGood_ = good;
  noticeEnd_ = ImGui::GetTime() + noticeSeconds;
}

void Workspace::changeStage(const StageChoice& stage) {
  if (stage.input != settings_.stage.input || stage.scene != settings_.stage.scene) {
    settings_.orbit.reset();
    settings_.lighting.reset();
    settings_.probed.reset();
  }
  if (stage.environment != settings_.stage.environment) settings_.lighting.reset();
  settings_.inspected.reset();
  settings_.stage = stage;
  changed_ = true;
}

void Workspace::openDropped(const std::string& path) {
  StageChoice stage = settings_.stage;
  if (isPanoramaFile(path)) {
    stage.environment = path;
  } else if (isModelFile(path)) {
    addOnce(meshes_, path);
    stage = {.input = stage.input, .mesh = path, .environment = stage.environment};
  } else {
    stage = {.input = path, .mesh = stage.mesh, .environment = stage.environment};
  }
  changeStage(stage);
}

void Workspace::saveProperties() {
  if (!shown_.frame) return;
  const ShownMaterial& material = shown_.frame->material;
  const Result<SavedEdits> saved = saveEdits(material, settings_.edits[material.key], load_);
  if (!saved) {
    notify(saved.failure().message(), false);
    return;
  }
  std::string text =
      saved->count == 0 ? "Nothing to save" : fmt::format("Saved {}", counted(saved->count, "value"));
  if (!saved->unsaved.empty())
    text += fmt::format("; not {}, which the graph's file does not decide", join(saved->unsaved, ", "));
  notify(text, saved->unsaved.empty());
  ++settings_.reloadsAsked;
  changed_ = true;
}

void Workspace::takeScreenshot() {
  if (!shown_.frame) return;
  const std::string name = replaceAll(stemOf(settings_.stage.input), ":", "-");
  std::string stem;
  for (int number = 1; stem.empty() || isFile(stem + ".png"); ++number)
    stem = joinPath(screenshotFolder_, fmt::format("{}-{:03}", name, number));
  constexpr const char* endings[] = {".png", "-reference.png", "-difference.png"};
  for (size_t i = 0; i < shown_.frame->pictures.size(); ++i) {
    if (const Result<> saved = savePixels(stem + endings[i], shown_.frame->pictures[i]); !saved) {
      notify(saved.failure().message(), false);
      return;
    }
    screenshots_.push_back(stem + endings[i]);
  }
  notify("Saved " + stem + ".png");
}

void Workspace::press(int key) {
  const auto nextMesh = [&] {
    return meshes_[(std::ranges::find(meshes_, settings_.stage.mesh) - meshes_.begin() + 1) % meshes_.size()];
  };
  switch (key) {
    case GLFW_KEY_C: settings_.compare = !settings_.compare; break;
    case GLFW_KEY_S: settings_.showSource = !settings_.showSource; break;
    case GLFW_KEY_G: settings_.showGraph = !settings_.showGraph; break;
    case GLFW_KEY_A: graph_.fit(); return;
    case GLFW_KEY_ESCAPE: settings_.probed.reset(); break;
    case GLFW_KEY_F: settings_.orbit.reset(); break;
    case GLFW_KEY_R: ++settings_.reloadsAsked; break;
    case GLFW_KEY_M:
      if (shown_.frame && !shown_.frame->inputIsScene && settings_.stage.scene.empty())
        changeStage(
            {.input = settings_.stage.input, .mesh = nextMesh(), .environment = settings_.stage.environment});
      break;
    case GLFW_KEY_D:
      settings_.debugView = settings_.debugView ? *settings_.debugView + 1 : 0;
      if (settings_.debugView == debugViews().size()) settings_.debugView.reset();
      break;
    case GLFW_KEY_SPACE: playing_ = !playing_; return;
    case GLFW_KEY_P:
    case GLFW_KEY_F12: takeScreenshot(); return;
    case GLFW_KEY_H:
    case GLFW_KEY_F1: helpOpen_ = !helpOpen_; return;
    case GLFW_KEY_Q: quit_ = true; return;
    default:
      if (key < GLFW_KEY_1 || key > GLFW_KEY_9 || !shown_.frame) return;
      cycleKeywordSet(shown_.frame->material, settings_.edits[shown_.frame->material.key], key - GLFW_KEY_1);
  }
  changed_ = true;
}

void Workspace::followShown(const Shown& shown) {
  if (shown.frame && shown_.frame) {
    if ((shown.frame->orbit.orthographicSize > 0) != (shown_.frame->orbit.orthographicSize > 0)) {
      settings_.orbit.reset();
      settings_.lighting.reset();
      changed_ = true;
    }
    const ShownMaterial& before = shown_.frame->material;
    const ShownMaterial& now = shown.frame->material;
    if (now.key != before.key || now.pass != before.pass) {
      instructionsBefore_ = 0;
    } else if (now.keywords != before.keywords || shown.reloads != shown_.reloads) {
      instructionsBefore_ = instructionsOf(*shown_.frame);
    }
  }
  if (shown.reloads != shown_.reloads && notice_.empty()) notify("Reloaded");
  if (ImGui::GetTime() > noticeEnd_) notice_.clear();
  shown_ = shown;
}

float Workspace::graphArea(float left, float bottom) {
  if (!settings_.showGraph) {
    changed_ |= std::exchange(settings_.probed, std::nullopt).has_value();
    return 0;
  }
  const ImGuiIO& io = ImGui::GetIO();
  const ImVec2 size(io.DisplaySize.x - left, std::floor(bottom * graphShare_));
  beginPanel("graph", {left, bottom - size.y}, size,
             ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  // The panel's upper margin is a handle for its height.
  const ImVec2 start = ImGui::GetCursorScreenPos();
  ImGui::SetCursorScreenPos({left, bottom - size.y});
  ImGui::InvisibleButton("height", {size.x, ImGui::GetStyle().WindowPadding.y});
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNS);
  if (ImGui::IsItemActive()) graphShare_ = std::clamp(1 - io.MousePos.y / bottom, 0.2F, 0.9F);
  ImGui::SetCursorScreenPos(start);
  changed_ |= graph_.show(shown_, settings_.probed);
  ImGui::End();
  return size.y;
}

std::vector<PlacedPixels> Workspace::update(const Shown& shown, const WindowEvents& events, bool busy) {
  followShown(shown);
  const ImGuiIO& io = ImGui::GetIO();
  for (const int key : events.keys) {
    if (!io.WantTextInput) press(key);
  }
  if (events.savePressed) saveProperties();
  for (const std::string& path : events.droppedFiles) openDropped(path);
  if (playing_) {
    settings_.time += std::min(io.DeltaTime, 0.25F);
    changed_ = true;
  }

  const float side = std::floor(std::min(em(27), io.DisplaySize.x / 2));
  const float statusHeight =
      std::ceil(std::max(em(1) + 2 * ImGui::GetStyle().WindowPadding.y, ImGui::GetStyle().WindowMinSize.y));
  const float height = std::max(io.DisplaySize.y - statusHeight, 1.F);
  const float sourceWidth = settings_.showSource ? std::floor((io.DisplaySize.x - side) * 0.6F) : 0;

  beginPanel("side", {}, {side, height});
  stageControls();
  viewControls();
  if (shown_.frame) editorTabs();
  ImGui::End();
  const ImVec2 pictureSize(std::max(io.DisplaySize.x - side - sourceWidth, 1.F),
                           height - graphArea(side, height));
  if (sourceWidth > 0) {
    beginPanel("source", {side + pictureSize.x, 0}, {sourceWidth, pictureSize.y});
    source_.show(shown_.frame ? shown_.frame->material.source : "");
    ImGui::End();
  }
  std::vector<PlacedPixels> pictures = pictureArea({side, 0}, pictureSize);
  messages({side, 0}, {io.DisplaySize.x - side, pictureSize.y});
  beginPanel("status", {0, height}, {io.DisplaySize.x, statusHeight}, ImGuiWindowFlags_NoScrollbar);
  statusBar(busy);
  ImGui::End();

  // A software device keeps up with a drag at half the resolution.
  const bool dragging = ImGui::IsAnyItemActive() && ImGui::IsAnyMouseDown() && (changed_ || settings_.draft);
  const bool draft = device_.software && (dragging || playing_);
  changed_ |= std::exchange(settings_.draft, draft) != draft;
  return pictures;
}

}  // namespace shadetrim::viewer
