#include "compiler/glsl/top_level.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "base/text.h"

namespace shadetrim {
namespace {

class GlslSplitter {
 public:
  GlslSplitter(std::string_view text, const GlslRenames& renames) : text_(text), renames_(renames) {}

  std::vector<GlslItem> split() {
    while (at_ < text_.size()) {
      const auto next = static_cast<unsigned char>(text_[at_]);
      if (next == '#') {
        readDirective();
      } else if (std::isalnum(next) || next == '_') {
        readWord();
      } else {
        readSymbol();
      }
    }
    finishItem();
    return std::move(items_);
  }

 private:
  void finishItem() {
    items_.push_back(std::exchange(item_, {}));
    assigns_ = false;
  }

  void readDirective() {
    const std::string_view line = text_.substr(at_, text_.find('\n', at_) - at_);
    at_ += line.size();
    const std::vector<std::string> words = splitWords(line);
    if (words.size() > 1 && words[0] == "#line") {
      line_ = parseInteger(words[1]).value_or(1) - 1;
      if (const size_t quote = line.find('"'); quote != std::string_view::npos) file_ = line.substr(quote);
    }
    item_.text += line;
    if (item_.words.empty()) finishItem();
  }

  void readWord() {
    const size_t start = at_;
    while (at_ < text_.size() && (std::isalnum(static_cast<unsigned char>(text_[at_])) || text_[at_] == '_'))
      ++at_;
    const std::string_view word = text_.substr(start, at_ - start);
    if (item_.words.empty()) {
      item_.start = item_.text.size();
      item_.line = line_;
      item_.file = file_;
    }
    const bool isInLayout = depth_ > 0 && !item_.words.empty() && item_.words.back() == "layout";
    if (depth_ == 0) item_.words.push_back(word);
    if (isInLayout) item_.layout.push_back(word);
    const auto renamed = isInLayout ? renames_.end() : renames_.find(word);
    item_.text += renamed == renames_.end() ? word : std::string_view(renamed->second);
  }

  void readSymbol() {
    const char symbol = text_[at_++];
    item_.text += symbol;
    if (symbol == '\n') ++line_;
    if (depth_ == 0 && symbol == '=') assigns_ = true;
    if (depth_ == 0 && symbol == '{') item_.hasBraces = true;
    if (depth_ == 0 && symbol == '(' && !assigns_ && !item_.words.empty() && item_.words.back() != "layout")
      item_.isFunction = true;
    if (symbol == '(' || symbol == '[' || symbol == '{') ++depth_;
    if ((symbol == ')' || symbol == ']' || symbol == '}') && depth_ > 0) --depth_;
    if (depth_ == 0 && (symbol == ';' || (symbol == '}' && item_.isFunction))) finishItem();
  }

  std::string_view text_;
  const GlslRenames& renames_;
  size_t at_ = 0;
  int64_t line_ = 1;
  std::string_view file_;
  uint32_t depth_ = 0;
  bool assigns_ = false;
  GlslItem item_;
  std::vector<GlslItem> items_;
};

}  // namespace

bool GlslItem::has(std::string_view word) const {
  return std::ranges::find(words, word) != words.end();
}

bool GlslItem::hasLayout(std::string_view word) const {
  return std::ranges::find(layout, word) != layout.end();
}

std::string GlslItem::lineDirective() const {
  return fmt::format("\n#line {} {}\n", line, file);
}

std::vector<GlslItem> splitGlsl(std::string_view text, const GlslRenames& renames) {
  return GlslSplitter(text, renames).split();
}

}  // namespace shadetrim
