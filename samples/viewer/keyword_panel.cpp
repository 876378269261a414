#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "samples/viewer/panels.h"
#include "samples/viewer/widgets.h"
// After imgui.h, which it needs.
#include <imgui_stdlib.h>

namespace shadetrim::viewer {
namespace {

constexpr size_t numberKeys = 9;

/// What the user chose, even while it is still being compiled; or else what was drawn.
size_t currentEntry(const KeywordSet& set, const ShownMaterial& material, const MaterialEdits& edits) {
  const auto on = std::ranges::find_if(set.entries, [&](const std::string& name) {
    const auto edit = edits.keywords.find(name);
    return edit != edits.keywords.end() ? edit->second : std::ranges::count(material.keywords, name) > 0;
  });
  return (on != set.entries.end() ? on : std::ranges::find(set.entries, "")) - set.entries.begin();
}

void selectEntry(const KeywordSet& set, size_t entry, MaterialEdits& edits) {
  for (size_t i = 0; i < set.entries.size(); ++i) {
    if (!set.entries[i].empty()) edits.keywords[set.entries[i]] = i == entry;
  }
}

/// One box for each keyword, so that all are in sight; ticking one clears the others of its set.
bool editKeywordSet(const KeywordSet& set, const ShownMaterial& material, MaterialEdits& edits,
                    const std::string& shortcut) {
  const size_t current = currentEntry(set, material, edits);
  const size_t none = std::ranges::find(set.entries, "") - set.entries.begin();
  const bool several = set.entries.size() - (none < set.entries.size() ? 1 : 0) > 1;
  bool changed = false;
  ImGui::AlignTextToFramePadding();
  ImGui::TextDisabled("%1s", shortcut.c_str());
  ImGui::SameLine();
  ImGui::BeginGroup();
  for (size_t i = 0; i < set.entries.size(); ++i) {
    const std::string& name = set.entries[i];
    if (name.empty()) continue;
    bool on = i == current;
    ImGui::PushStyleColor(
        ImGuiCol_Text, edits.keywords.contains(name) ? editedColor : ImGui::GetStyleColorVec4(ImGuiCol_Text));
    const bool clicked = several ? ImGui::RadioButton(name.c_str(), on) : ImGui::Checkbox(name.c_str(), &on);
    ImGui::PopStyleColor();
    if (several && on && none < set.entries.size()) tooltip("Click again for none of these");
    if (!clicked) continue;
    selectEntry(set, i == current && none < set.entries.size() ? none : i, edits);
    changed = true;
  }
  ImGui::EndGroup();
  if (several) {
    const float x = ImGui::GetItemRectMin().x - em(0.3F);
    ImGui::GetWindowDrawList()->AddLine({x, ImGui::GetItemRectMin().y}, {x, ImGui::GetItemRectMax().y},
                                        ImGui::GetColorU32(ImGuiCol_TextDisabled));
  }
  return changed;
}

bool editKeywordSets(const ShownMaterial& material, MaterialEdits& edits, bool fromPipeline,
                     const std::string& filter) {
  bool changed = false;
  size_t number = 0;
  for (const KeywordSet& set : material.keywordSets) {
    if (set.fromPipeline != fromPipeline) continue;
    ++number;
    if (toLower(join(set.entries, " ")).find(toLower(filter)) == std::string::npos) continue;
    ImGui::PushID(static_cast<int>(number));
    changed |= editKeywordSet(set, material, edits,
                              !fromPipeline && number <= numberKeys ? std::to_string(number) : "");
    ImGui::PopID();
  }
  return changed;
}

}  // namespace

bool keywordPanel(const ShownMaterial& material, MaterialEdits& edits, std::string& filter) {
  ImGui::BeginDisabled(edits.keywords.empty());
  bool changed = ImGui::Button("Reset");
  ImGui::EndDisabled();
  if (changed) edits.keywords.clear();
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-1);
  ImGui::InputTextWithHint("##filter", "Find a keyword", &filter);

  ImGui::BeginChild("keywords");
  if (material.keywordSets.empty())
    hint(material.pass.empty() ? "Nothing in view has this material." : "This shader has no keywords.");
  for (const bool fromPipeline : {false, true}) {
    if (std::ranges::count(material.keywordSets, fromPipeline, &KeywordSet::fromPipeline) == 0) continue;
    if (!ImGui::CollapsingHeader(fromPipeline ? "Pipeline" : "Material", ImGuiTreeNodeFlags_DefaultOpen))
      continue;
    if (fromPipeline) hint("These follow the lighting until you set them.");
    changed |= editKeywordSets(material, edits, fromPipeline, filter);
  }
  ImGui::EndChild();
  return changed;
}

bool cycleKeywordSet(const ShownMaterial& material, MaterialEdits& edits, size_t number) {
  for (const KeywordSet& set : material.keywordSets) {
    if (set.fromPipeline || number-- > 0) continue;
    selectEntry(set, (currentEntry(set, material, edits) + 1) % set.entries.size(), edits);
    return true;
  }
  return false;
}

}  // namespace shadetrim::viewer
