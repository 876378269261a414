#pragma once

#include <spirv/unified1/spirv.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

namespace shadetrim {

constexpr size_t spirvHeaderWords = 5;
constexpr size_t spirvBoundWord = 3;

constexpr uint32_t opcodeWord(uint32_t op, size_t wordCount) {
  return static_cast<uint32_t>(wordCount) << SpvWordCountShift | op;
}

/// Calls `visit(op, operands)` for each instruction. False if the words are not a run of whole instructions
/// after a SPIR-V header. The operands can be changed if the words can.
template <class Word, class Visit>
bool forEachInstruction(std::span<Word> words, Visit&& visit) {
  if (words.size() < spirvHeaderWords || words[0] != SpvMagicNumber) return false;
  for (size_t at = spirvHeaderWords; at < words.size();) {
    const size_t count = words[at] >> SpvWordCountShift;
    if (count == 0 || count > words.size() - at) return false;
    visit(static_cast<uint32_t>(words[at] & SpvOpCodeMask), words.subspan(at + 1, count - 1));
    at += count;
  }
  return true;
}

/// The header, the annotations and the declarations of a module.
inline std::span<const uint32_t> beforeFirstFunction(std::span<const uint32_t> words) {
  size_t end = spirvHeaderWords;
  while (end < words.size() && (words[end] & SpvOpCodeMask) != SpvOpFunction)
    end += std::max(words[end] >> SpvWordCountShift, 1U);
  return words.first(std::min(end, words.size()));
}

/// The string operand that starts at the first of these words.
inline std::string_view literalString(std::span<const uint32_t> words) {
  const auto* text = reinterpret_cast<const char*>(words.data());
  return {text, words.empty() ? 0 : strnlen(text, words.size_bytes())};
}

inline void appendString(std::vector<uint32_t>& words, std::string_view text) {
  const size_t start = words.size();
  words.resize(start + text.size() / sizeof(uint32_t) + 1);
  text.copy(reinterpret_cast<char*>(words.data() + start), text.size());
}

}  // namespace shadetrim
