#include "compiler/spirv/zeroed_variables.h"

#include <algorithm>
#include <set>

namespace shadetrim {

Words withVariablesZeroed(std::span<const uint32_t> module) {
  std::set<uint32_t> typesOfNumbers;
  std::map<uint32_t, uint32_t> zeros;  // by the type of the pointer
  uint32_t nextId = module[spirvBoundWord];
  const auto holdsNumbers = [&](uint32_t type) { return typesOfNumbers.contains(type); };
  Words zeroed = rewriteModule(module, [&](uint32_t op, std::span<const uint32_t> x, Words& copy) {
    if (op == SpvOpVariable && x.size() == 3 && zeros.contains(x[0]))
      return appendInstruction(copy, op, std::array{x[0], x[1], x[2], zeros[x[0]]});
    appendInstruction(copy, op, x);
    if ((op >= SpvOpTypeBool && op <= SpvOpTypeMatrix) || (op == SpvOpTypeArray && holdsNumbers(x[1])) ||
        (op == SpvOpTypeStruct && std::ranges::all_of(x.subspan(1), holdsNumbers)))
      typesOfNumbers.insert(x[0]);
    if (op == SpvOpTypePointer && (x[1] == SpvStorageClassFunction || x[1] == SpvStorageClassPrivate) &&
        holdsNumbers(x[2])) {
      zeros[x[0]] = nextId;
      appendInstruction(copy, SpvOpConstantNull, std::array{x[2], nextId++});
    }
  });
  zeroed[spirvBoundWord] = nextId;
  return zeroed;
}

}  // namespace shadetrim
