#include <algorithm>
#include <cctype>
#include <cmath>
#include <utility>

#include "base/text.h"
#include "samples/viewer/panels.h"
#include "samples/viewer/widgets.h"
// After imgui.h, which it needs.
#include <imgui_stdlib.h>

namespace shadetrim::viewer {
namespace {

bool isWordCharacter(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) || c == '_';
}

ImVec4 colorOfWord(std::string_view word, bool isCalled) {
  static const std::vector<std::string> reserved = splitWords(
      "bool break case cbuffer const continue default discard do else false float for half if in inout int "
      "out real return static struct switch true uint void while");
  if (std::isdigit(static_cast<unsigned char>(word[0]))) return {0.7F, 0.85F, 0.6F, 1};
  const std::string_view stem = word.substr(0, word.find_first_of("1234"));
  if (std::ranges::count(reserved, stem) > 0 || word.starts_with("min16")) return {0.45F, 0.7F, 1, 1};
  return isCalled ? ImVec4(0.92F, 0.85F, 0.6F, 1) : ImGui::GetStyleColorVec4(ImGuiCol_Text);
}

void showCodeLine(std::string_view rest) {
  while (!rest.empty()) {
    const bool isWord = isWordCharacter(rest[0]);
    size_t length = std::ranges::find(rest, !isWord, isWordCharacter) - rest.begin();
    ImVec4 color = isWord ? colorOfWord(rest.substr(0, length), rest.substr(length).starts_with('('))
                          : ImGui::GetStyleColorVec4(ImGuiCol_Text);
    if (const size_t comment = rest.substr(0, length).find("//"); comment == 0) {
      length = rest.size();
      color = {0.5F, 0.62F, 0.5F, 1};
    } else {
      length = std::min(length, comment);
    }
    ImGui::SameLine(0, 0);
    ImGui::TextColored(color, "%.*s", static_cast<int>(length), rest.data());
    rest.remove_prefix(length);
  }
}

}  // namespace

void SourcePanel::findNext() {
  const size_t start = found_ ? *found_ + 1 : 0;
  found_.reset();
  for (size_t i = 0; i < lines_.size() && !found_ && !wanted_.empty(); ++i) {
    const size_t line = (start + i) % lines_.size();
    if (toLower(lines_[line]).find(toLower(wanted_)) != std::string::npos) found_ = line;
  }
  if (found_) scrollTo_ = std::max<size_t>(*found_, 3) - 3;
}

void SourcePanel::load(const std::string& text) {
  constexpr std::string_view heading = "// ---- ";
  const bool first = text_.empty();
  text_ = text;
  lines_.clear();
  fileNames_.clear();
  fileStarts_.clear();
  size_t ownLines = 0;
  size_t mostOwnLines = 0;
  for (std::string_view rest = text_; !rest.empty();) {
    const std::string_view line = lines_.emplace_back(rest.substr(0, rest.find('\n')));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    if (line.starts_with(heading)) {
      fileNames_.push_back(replaceAll(line.substr(heading.size()), " ----", ""));
      fileStarts_.push_back(lines_.size() - 1);
      ownLines = 0;
    }
    // It opens at the longest run of the material's own code.
    if (!first || fileNames_.empty() || fileNames_.back().starts_with("shadetrim's") ||
        ++ownLines <= mostOwnLines)
      continue;
    mostOwnLines = ownLines;
    scrollTo_ = fileStarts_.back();
  }
  found_.reset();
  findNext();
}

void SourcePanel::show(const std::string& text) {
  if (text != text_) load(text);
  if (ImGui::Button("Copy")) ImGui::SetClipboardText(text_.c_str());
  ImGui::SameLine();
  ImGui::TextDisabled("%s", counted(lines_.size(), "line").c_str());
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-em(4));
  if (ImGui::InputTextWithHint("##find", "Find", &wanted_)) {
    found_.reset();
    findNext();
  }
  ImGui::SameLine();
  if (ImGui::Button("Next")) findNext();

  size_t file = std::ranges::upper_bound(fileStarts_, topLine_) - fileStarts_.begin() - 1;
  ImGui::SetNextItemWidth(-1);
  if (!fileNames_.empty() && choose("##file", file, fileNames_)) scrollTo_ = fileStarts_[file];

  const float lineHeight = ImGui::GetTextLineHeight() + 2;
  ImGui::SetNextWindowContentSize({0, static_cast<float>(lines_.size()) * lineHeight});
  ImGui::BeginChild("code", {}, false, ImGuiWindowFlags_HorizontalScrollbar);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 2});
  if (scrollTo_) ImGui::SetScrollY(static_cast<float>(*std::exchange(scrollTo_, std::nullopt)) * lineHeight);
  topLine_ = std::lround(ImGui::GetScrollY() / lineHeight);
  ImGuiListClipper visible;
  visible.Begin(static_cast<int>(lines_.size()));
  while (visible.Step()) {
    for (int i = visible.DisplayStart; i < visible.DisplayEnd; ++i) {
      const bool isFound = found_ == static_cast<size_t>(i);
      ImGui::TextColored(isFound ? editedColor : ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled), "%4d%c ",
                         i + 1, isFound ? '>' : ' ');
      showCodeLine(lines_[i]);
    }
  }
  ImGui::PopStyleVar();
  ImGui::EndChild();
}

}  // namespace shadetrim::viewer
