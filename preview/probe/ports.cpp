#include <algorithm>
#include <map>
#include <spirv/unified1/spirv.hpp>

#include "base/error.h"
#include "preview/probe/stages.h"

namespace shadetrim {

Result<Ports> portsOf(std::span<const uint32_t> program) {
  constexpr size_t headerWords = 5;
  std::map<uint32_t, uint32_t> locations;
  std::map<uint32_t, uint32_t> constants;
  std::map<uint32_t, Port> types;  // those that a port can have, and pointers to them
  Ports ports;
  for (size_t at = headerWords, length = 0; at < program.size(); at += length) {
    length = program[at] >> spv::WordCountShift;
    if (length == 0 || length > program.size() - at) return fail({}, "a program is not valid SPIR-V");
    const auto word = [&](size_t i) { return i < length ? program[at + i] : 0; };
    const auto derive = [&](uint32_t from, uint32_t Port::* count, uint32_t value) {
      if (types.contains(from)) (types[word(1)] = types[from]).*count = value;
    };
    switch (word(0) & spv::OpCodeMask) {
      case spv::OpDecorate:
        if (word(2) == spv::DecorationLocation) locations[word(1)] = word(3);
        break;
      case spv::OpConstant: constants[word(2)] = word(3); break;
      case spv::OpTypeFloat: types[word(1)] = {}; break;
      case spv::OpTypeInt: types[word(1)].type = word(3) ? ScalarType::Int : ScalarType::Uint; break;
      case spv::OpTypeVector: derive(word(2), &Port::components, word(3)); break;
      case spv::OpTypeMatrix: derive(word(2), &Port::columns, word(3)); break;
      case spv::OpTypeArray: derive(word(2), &Port::arrayLength, constants[word(3)]); break;
      case spv::OpTypePointer: derive(word(3), &Port::location, 0); break;
      case spv::OpVariable:
        if (!locations.contains(word(2)) || !types.contains(word(1))) break;
        (word(3) == spv::StorageClassInput ? ports.inputs : ports.outputs)
            .emplace_back(types[word(1)])
            .location = locations[word(2)];
        break;
      default: break;
    }
  }
  std::ranges::sort(ports.inputs, {}, &Port::location);
  std::ranges::sort(ports.outputs, {}, &Port::location);
  return ports;
}

}  // namespace shadetrim
