#pragma once

#include <imgui.h>

#include <span>
#include <string>

// Rows with the label on the left. Each returns whether the user changed it.
namespace shadetrim::viewer {

inline const ImVec4 editedColor(1, 0.78F, 0.35F, 1);
inline const ImVec4 goodColor(0.45F, 0.85F, 0.55F, 1);
inline const ImVec4 badColor(1, 0.5F, 0.45F, 1);

/// In multiples of the font's height, so that it follows the display's scale.
float em(float size);

/// Opens a window that stays where it is put. Close it with ImGui::End().
void beginPanel(const char* name, ImVec2 position, ImVec2 size, ImGuiWindowFlags flags = 0);
void wrappedText(const std::string& text, const ImVec4& color);
void hint(const std::string& text);
/// For the item before.
void tooltip(const std::string& text);

/// Starts a row, and returns an id for the widget that fills the rest of it.
std::string row(const std::string& label, bool edited = false);
bool choose(const std::string& id, size_t& chosen, std::span<const std::string> names);
bool slider(const std::string& label, float& value, float least, float most, ImGuiSliderFlags flags = 0);
/// Shows a linear colour in sRGB. With `hdr`, the part above 1 is an intensity beside it.
bool editColor(const std::string& id, std::span<float> linear, bool hdr);

/// For an enumeration, or a number that counts from `first`.
template <class T>
bool chooseValue(const std::string& label, T& value, std::initializer_list<std::string> names,
                 size_t first = 0) {
  size_t chosen = static_cast<size_t>(value) - first;
  if (!choose(row(label), chosen, names)) return false;
  value = static_cast<T>(chosen + first);
  return true;
}

}  // namespace shadetrim::viewer
