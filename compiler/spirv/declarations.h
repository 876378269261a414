#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "runtime/pack/spirv_words.h"

namespace shadetrim {

using Words = std::vector<uint32_t>;

/// Looks up the names, decorations, types and global variables of a module that a compiler wrote or the
/// validator passed. It points into the words.
class Declarations {
 public:
  static constexpr uint32_t whole = UINT32_MAX;  // in place of a member's index

  struct Definition {
    uint32_t op = SpvOpNop;
    std::span<const uint32_t> operands;  // after the result id
  };
  struct Variable {
    uint32_t id = 0;
    uint32_t type = 0;  // what it points to
    uint32_t storage = 0;
  };

  explicit Declarations(std::span<const uint32_t> words);

  const std::vector<Variable>& variables() const { return variables_; }
  const Definition& definition(uint32_t id) const;
  std::string_view name(uint32_t id, uint32_t member = whole) const;
  /// Its operands, if the decoration is there.
  std::optional<std::span<const uint32_t>> decoration(uint32_t id, uint32_t kind,
                                                      uint32_t member = whole) const;
  /// Its first operand, or 0.
  uint32_t decorationValue(uint32_t id, uint32_t kind, uint32_t member = whole) const;
  /// The front end notes what the source itself says in a UserTypeGOOGLE string, as in `binding
  /// register=t3,2`. This gives all that follows `word=`, an empty text for the bare word, and nothing if the
  /// word is not there.
  std::optional<std::string> sourceNote(uint32_t id, std::string_view word, uint32_t member = whole) const;
  /// 0 for a runtime array.
  uint32_t arrayLength(uint32_t arrayType) const;
  bool isArray(uint32_t type) const;
  /// HLSL's rows are SPIR-V's columns.
  bool isFromHlsl() const { return fromHlsl_; }

 private:
  std::unordered_map<uint32_t, Definition> definitions_;
  std::map<std::pair<uint32_t, uint32_t>, std::string_view> names_;
  std::map<std::array<uint32_t, 3>, std::span<const uint32_t>> decorations_;
  std::vector<Variable> variables_;
  bool fromHlsl_ = false;
};

std::vector<uint32_t> wordsOf(std::string_view bytes);
void appendInstruction(std::vector<uint32_t>& words, uint32_t op, std::span<const uint32_t> operands);

/// A copy of a module in which `rewrite(op, operands, copy)` appends whatever stands for each instruction.
template <class Rewrite>
std::vector<uint32_t> rewriteModule(std::span<const uint32_t> words, Rewrite&& rewrite) {
  std::vector<uint32_t> copy(words.begin(), words.begin() + spirvHeaderWords);
  copy.reserve(words.size());
  forEachInstruction(words,
                     [&](uint32_t op, std::span<const uint32_t> operands) { rewrite(op, operands, copy); });
  return copy;
}

}  // namespace shadetrim
