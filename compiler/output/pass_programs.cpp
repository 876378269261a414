#include "compiler/output/pass_programs.h"

#include "runtime/pack/spirv_words.h"

namespace shadetrim {

size_t countInstructions(std::span<const uint32_t> program) {
  size_t count = 0;
  forEachInstruction(program, [&](uint32_t op, std::span<const uint32_t>) {
    count += count > 0 || op == SpvOpFunction ? 1 : 0;
  });
  return count;
}

}  // namespace shadetrim
