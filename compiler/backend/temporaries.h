#pragma once

#include <cstdint>
#include <span>
#include <unordered_set>

namespace shadetrim {

/// The results that the text will need a variable for: those that it reads more than once, or in another
/// block.
std::unordered_set<uint32_t> expectedTemporaries(std::span<const uint32_t> program);

/// SPIRV-Cross writes the whole program again each time it finds that an expression needs a variable. Naming
/// those beforehand saves about half of its time. Any that this misses, it still finds.
template <class Compiler>
class WithTemporaries : public Compiler {
 public:
  explicit WithTemporaries(std::span<const uint32_t> program) : Compiler(program.data(), program.size()) {
    this->forced_temporaries = expectedTemporaries(program);
  }
};

}  // namespace shadetrim
