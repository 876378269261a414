#pragma once

#include "compiler/driver/variant_error.h"
#include "compiler/hlsl/compile/compile_pass.h"
#include "compiler/spirv/declarations.h"
#include "runtime/pack/pack_contents.h"

namespace shadetrim {

/// The most templates of a stage, and the most combinations of keywords that choose among them.
constexpr size_t maxTemplates = 4096;
constexpr size_t maxTemplateChoices = size_t{1} << 20;

/// An optimized and validated module that still has its names and its own bindings.
struct NamedModule {
  Words words;
  Words declarations;     // also of the resources that nothing uses
  bool finished = false;  // the specializer cannot take it, and it has no keyword left to decide
};

struct StageTemplates {
  StageModules chosen;  // indices into `modules`, in the order of the keys
  std::vector<NamedModule> modules;
};

struct PassTemplates {
  std::array<StageTemplates, 2> stages;  // by Stage; incomplete if there are errors
  std::vector<VariantError> errors;
  Diagnostics notes;  // which keywords split a template, and why; and warnings
};

/// The templates of the kept variants. `pass` is what preprocessVariants gave for them. Where they pass a
/// limit together, they are compiled in parts. It fails only for what is no error of single variants.
Result<PassTemplates> buildPassTemplates(const PassInput& input, const KeptSet& kept, PreprocessedPass& pass);

/// Unity's compiler for Vulkan shows every keyword to both stages, and some shaders rely on that for a
/// varying. This is the pass read in that way, if the error is an unwritten varying and a keyword is for one
/// stage.
std::optional<PassInput> withKeywordsInBothStages(const PassInput& input, ProblemKind error);

hlsl::CompileOptions compileOptionsOf(const PassInput& input);

// The two ways to build them. Either may leave an overflow in `pass`.
Result<PassTemplates> buildHlslTemplates(const PassInput& input, const KeptSet& kept, PreprocessedPass& pass);
Result<PassTemplates> buildForeignTemplates(const PassInput& input, const KeptSet& kept,
                                            PreprocessedPass& pass);

/// The distinct values of `key & mask`, sorted. It fails if they are more than `most`.
Result<std::vector<Key>> maskedKeys(const PassInput& input, const KeptSet& kept, const Key& mask,
                                    size_t most);
/// `the fragment stage of pass 'Main'`
std::string describeStage(const PassInput& input, Stage stage);

}  // namespace shadetrim
