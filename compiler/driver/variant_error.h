#pragma once

#include "compiler/driver/pass_input.h"
#include "compiler/variants/counting.h"

namespace shadetrim {

/// An error that some variants of a pass have.
struct VariantError {
  Diagnostics diagnostics;  // the error, then the macros and includes that lead to it
  KeptSet condition;        // as the source has it; it may hold for keys that are not kept
  ProblemKind kind = ProblemKind::Other;
};

/// Each problem with the variants that have it in either stage. Past a limit, one error stands for the rest.
std::vector<VariantError> errorsOf(std::span<const Problem> problems, PreprocessedPass& pass);

/// The kept variants that have any of the errors, for some value of the keywords that the engine sets.
KeptSet brokenVariants(std::span<const VariantError> errors, std::span<const Keyword> keywords,
                       const KeptSet& kept);
KeptSet withoutVariants(const KeptSet& kept, const KeptSet& removed);

/// An error of a shader. Its passes share most of their code, and so most of their errors.
struct ShaderError {
  struct InPass {
    std::string pass;
    std::string condition;  // empty if every kept variant has the error
    Count broken;
    Count kept;
    std::vector<std::string> example;  // the keywords of a broken variant
  };

  Diagnostics diagnostics;
  std::vector<InPass> passes;
};

/// Adds those that a kept variant has. One that `known` holds already gains this pass.
void addErrorsOfPass(std::span<const VariantError> errors, const std::string& pass,
                     std::span<const Keyword> keywords, const KeptSet& kept, std::vector<ShaderError>& known);

/// Each `#warning` that a kept variant meets, with its condition.
Diagnostics warningDirectivesOf(PreprocessedPass& pass, std::span<const Keyword> keywords,
                                const KeptSet& kept);

/// The diagnostics of each, with a note for each pass on the variants that it breaks.
Diagnostics describeErrors(std::span<const ShaderError> errors, const std::string& file);

}  // namespace shadetrim
