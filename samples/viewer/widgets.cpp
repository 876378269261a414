#include "samples/viewer/widgets.h"

#include <algorithm>

#include "preview/gpu/image.h"

namespace shadetrim::viewer {

float em(float size) {
  return size * ImGui::GetFontSize();
}

void beginPanel(const char* name, ImVec2 position, ImVec2 size, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(position);
  ImGui::SetNextWindowSize(size);
  ImGui::Begin(name, nullptr,
               flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoFocusOnAppearing);
}

void wrappedText(const std::string& text, const ImVec4& color) {
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::TextWrapped("%s", text.c_str());
  ImGui::PopStyleColor();
}

void hint(const std::string& text) {
  wrappedText(text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
}

void tooltip(const std::string& text) {
  if (ImGui::IsItemHovered() && !ImGui::IsAnyItemActive()) ImGui::SetTooltip("%s", text.c_str());
}

std::string row(const std::string& label, bool edited) {
  const float width = em(10);
  const float column = ImGui::GetCursorPosX() + width;
  ImGui::AlignTextToFramePadding();
  wrappedText(label, edited ? editedColor : ImGui::GetStyleColorVec4(ImGuiCol_Text));
  // A long label has a line to itself.
  if (ImGui::GetItemRectSize().x < width - em(0.3F)) ImGui::SameLine();
  ImGui::SetCursorPosX(column);
  ImGui::SetNextItemWidth(-1);
  return "##" + label;
}

bool choose(const std::string& id, size_t& chosen, std::span<const std::string> names) {
  if (!ImGui::BeginCombo(id.c_str(), chosen < names.size() ? names[chosen].c_str() : "",
                         ImGuiComboFlags_HeightLarge))
    return false;
  const size_t before = chosen;
  for (size_t i = 0; i < names.size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    if (ImGui::Selectable(names[i].c_str(), i == before)) chosen = i;
    ImGui::PopID();
  }
  ImGui::EndCombo();
  return chosen != before;
}

bool slider(const std::string& label, float& value, float least, float most, ImGuiSliderFlags flags) {
  return ImGui::SliderFloat(row(label).c_str(), &value, least, most, "%.2f",
                            flags | ImGuiSliderFlags_AlwaysClamp);
}

bool editColor(const std::string& id, std::span<float> linear, bool hdr) {
  float intensity = hdr ? std::max({linear[0], linear[1], linear[2], 1.F}) : 1;
  Float4 shown = {0, 0, 0, linear.size() > 3 ? linear[3] : 1};
  for (size_t i = 0; i < 3; ++i) shown[i] = linearToSrgb(linear[i] / intensity);
  if (hdr) ImGui::SetNextItemWidth(-em(5));
  const ImGuiColorEditFlags alpha = linear.size() > 3
                                        ? ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_AlphaPreviewHalf
                                        : ImGuiColorEditFlags_NoAlpha;
  bool changed = ImGui::ColorEdit4(id.c_str(), shown.data(), ImGuiColorEditFlags_DisplayHex | alpha);
  if (hdr) {
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    changed |= ImGui::DragFloat((id + " intensity").c_str(), &intensity, 0.02F, 1, 1000, "x %.2f",
                                ImGuiSliderFlags_AlwaysClamp);
  }
  if (!changed) return false;
  for (size_t i = 0; i < linear.size(); ++i)
    linear[i] = i < 3 ? srgbToLinear(shown[i]) * intensity : shown[i];
  return true;
}

}  // namespace shadetrim::viewer
