#include "compiler/spirv/declarations.h"

namespace shadetrim {

Declarations::Declarations(std::span<const uint32_t> words) {
  constexpr uint32_t sourceLanguageSlang = 11;
  forEachInstruction(words, [&](uint32_t op, std::span<const uint32_t> x) {
    switch (op) {
      case SpvOpSource: fromHlsl_ = x[0] == SpvSourceLanguageHLSL || x[0] == sourceLanguageSlang; break;
      case SpvOpName: names_[{x[0], whole}] = literalString(x.subspan(1)); break;
      case SpvOpMemberName: names_[{x[0], x[1]}] = literalString(x.subspan(2)); break;
      case SpvOpDecorate:
      case SpvOpDecorateString:
        if (x[1] != SpvDecorationRelaxedPrecision) decorations_[{x[0], x[1], whole}] = x.subspan(2);
        break;
      case SpvOpMemberDecorate:
      case SpvOpMemberDecorateString: decorations_[{x[0], x[2], x[1]}] = x.subspan(3); break;
      case SpvOpConstant:
      case SpvOpSpecConstant: definitions_[x[1]] = {op, x.subspan(2)}; break;
      case SpvOpVariable:
        if (x[2] != SpvStorageClassFunction) variables_.push_back({x[1], definition(x[0]).operands[1], x[2]});
        break;
      default:
        if (op >= SpvOpTypeVoid && op <= SpvOpTypePointer) definitions_[x[0]] = {op, x.subspan(1)};
    }
  });
}

const Declarations::Definition& Declarations::definition(uint32_t id) const {
  static const Definition none;
  const auto found = definitions_.find(id);
  return found == definitions_.end() ? none : found->second;
}

std::string_view Declarations::name(uint32_t id, uint32_t member) const {
  const auto found = names_.find({id, member});
  return found == names_.end() ? std::string_view() : found->second;
}

std::optional<std::span<const uint32_t>> Declarations::decoration(uint32_t id, uint32_t kind,
                                                                  uint32_t member) const {
  const auto found = decorations_.find({id, kind, member});
  return found == decorations_.end() ? std::nullopt : std::optional(found->second);
}

uint32_t Declarations::decorationValue(uint32_t id, uint32_t kind, uint32_t member) const {
  const auto operands = decoration(id, kind, member);
  return operands && !operands->empty() ? operands->front() : 0;
}

uint32_t Declarations::arrayLength(uint32_t arrayType) const {
  const Definition& array = definition(arrayType);
  if (array.op != SpvOpTypeArray) return 0;
  const Definition& length = definition(array.operands[1]);
  return length.operands.empty() ? 1 : length.operands[0];
}

std::optional<std::string> Declarations::sourceNote(uint32_t id, std::string_view word,
                                                    uint32_t member) const {
  const auto operands = decoration(id, SpvDecorationUserTypeGOOGLE, member);
  const std::string notes = " " + std::string(operands ? literalString(*operands) : "") + " ";
  if (notes.find(" " + std::string(word) + " ") != std::string::npos) return "";
  const size_t found = notes.find(" " + std::string(word) + "=");
  if (found == std::string::npos) return std::nullopt;
  return notes.substr(found + word.size() + 2);
}

bool Declarations::isArray(uint32_t type) const {
  return definition(type).op == SpvOpTypeArray || definition(type).op == SpvOpTypeRuntimeArray;
}

std::vector<uint32_t> wordsOf(std::string_view bytes) {
  std::vector<uint32_t> words(bytes.size() / sizeof(uint32_t));
  bytes.copy(reinterpret_cast<char*>(words.data()), words.size() * sizeof(uint32_t));
  return words;
}

void appendInstruction(std::vector<uint32_t>& words, uint32_t op, std::span<const uint32_t> operands) {
  words.push_back(opcodeWord(op, operands.size() + 1));
  words.insert(words.end(), operands.begin(), operands.end());
}

}  // namespace shadetrim
