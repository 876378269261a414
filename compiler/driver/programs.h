#pragma once

#include <functional>
#include <optional>
#include <span>

#include "compiler/output/pass_programs.h"
#include "runtime/pack/pack_contents.h"
#include "runtime/pack/specializer/specializer.h"

namespace shadetrim {

/// Called once for each distinct program, from any thread, with the key of a variant that has it. The words
/// are valid only during the call.
using ProgramVisitor =
    std::function<Result<>(Stage stage, const Hash& hash, const Key& key, std::span<const uint32_t> words)>;
/// Called from any thread as the work goes on.
using ProgressVisitor = std::function<void(uint64_t done, uint64_t total)>;

/// Makes one program after another. It keeps its memory for as long as they come from one module.
class ProgramMaker {
 public:
  /// The words are valid until the next call.
  std::span<const uint32_t> make(const Module& module, const Key& key);

 private:
  const Module* module_ = nullptr;
  std::optional<Specializer> specializer_;
  std::vector<uint32_t> words_;
};

/// Specializes every kept variant of a pass, on all cores. It keeps no program, so memory stays small.
Result<PassPrograms> specializePass(const Pack& pack, size_t pass, const ProgramVisitor& visit = {},
                                    const ProgressVisitor& progress = {});

}  // namespace shadetrim
