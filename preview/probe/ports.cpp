#include <algorithm>
#include <map>

#include "base/error.h"
#include "preview/probe/stages.h"
#include "runtime/pack/spirv_words.h"

namespace shadetrim {

Result<StagePorts> portsOf(std::span<const uint32_t> program) {
  std::map<uint32_t, uint32_t> locations;
  std::map<uint32_t, uint32_t> constants;
  std::map<uint32_t, StagePort> types;  // those that a port can have, and pointers to them
  StagePorts ports;
  const bool whole = forEachInstruction(program, [&](uint32_t op, std::span<const uint32_t> operands) {
    const auto word = [&](size_t i) { return i < operands.size() ? operands[i] : 0; };
    const auto derive = [&](uint32_t from, uint32_t StagePort::* count, uint32_t value) {
      if (types.contains(from)) (types[word(0)] = types[from]).*count = value;
    };
    switch (op) {
      case SpvOpDecorate:
        if (word(1) == SpvDecorationLocation) locations[word(0)] = word(2);
        break;
      case SpvOpConstant: constants[word(1)] = word(2); break;
      case SpvOpTypeFloat: types[word(0)] = {}; break;
      case SpvOpTypeInt: types[word(0)].type = word(2) ? ScalarType::Int : ScalarType::Uint; break;
      case SpvOpTypeVector: derive(word(1), &StagePort::components, word(2)); break;
      case SpvOpTypeMatrix: derive(word(1), &StagePort::columns, word(2)); break;
      case SpvOpTypeArray: derive(word(1), &StagePort::arrayLength, constants[word(2)]); break;
      case SpvOpTypePointer: derive(word(2), &StagePort::location, 0); break;
      case SpvOpVariable:
        if (locations.contains(word(1)) && types.contains(word(0))) {
          std::vector<StagePort>& side = word(2) == SpvStorageClassInput ? ports.inputs : ports.outputs;
          side.emplace_back(types[word(0)]).location = locations[word(1)];
        }
        break;
      default: break;
    }
  });
  if (!whole) return fail({}, "a program is not valid SPIR-V");
  std::ranges::sort(ports.inputs, {}, &StagePort::location);
  std::ranges::sort(ports.outputs, {}, &StagePort::location);
  return ports;
}

}  // namespace shadetrim
