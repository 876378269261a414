#include "compiler/shader/syntax/edits.h"

#include <algorithm>

namespace shadetrim {

void Edits::remove(uint32_t begin, uint32_t end, Fate fate) {
  for (uint32_t i = begin; i < end; ++i) {
    fates_[i] = std::max(fates_[i], fate);
    if (!changes_.empty()) changes_.erase(i);
  }
}

void Edits::replace(uint32_t token, std::string text) {
  changes_[token].text = std::move(text);
}

void Edits::replace(const Syntax& node, std::string text) {
  remove(node.begin + 1, node.end);
  changes_[node.begin] = {.text = std::move(text)};
}

void Edits::wrap(uint32_t begin, uint32_t end, std::string_view before, std::string_view after) {
  if (!before.empty()) changes_[begin].before.insert(0, before);
  if (!after.empty()) changes_[end - 1].after += after;
}

bool Edits::isRemoved(const Syntax& node) const {
  return std::find(fates_.begin() + node.begin, fates_.begin() + node.end, Fate::Kept) ==
         fates_.begin() + node.end;
}

std::string Edits::textOf(uint32_t token) const {
  std::string own(fates_[token] == Fate::Kept ? tokens_[token].spelling() : "");
  const auto found = changes_.find(token);
  if (found == changes_.end()) return own;
  return found->second.before + found->second.text.value_or(own) + found->second.after;
}

std::string Edits::textOf(uint32_t begin, uint32_t end) const {
  std::string text;
  const Token* previous = nullptr;
  for (uint32_t i = begin; i < end; ++i) {
    if (!isVisible(i)) continue;
    if (previous && (tokens_[i].spaceBefore || needsSpace(*previous, tokens_[i]))) text += ' ';
    text += textOf(i);
    previous = &tokens_[i];
  }
  return text;
}

}  // namespace shadetrim
