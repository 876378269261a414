#pragma once

#include "compiler/driver/programs.h"

// The text targets read programs that still have the source's names.
namespace shadetrim {

/// The same pack with those names. It must come from the compiler: a pack's file does not hold them.
Result<Pack> withNames(const Pack& pack);

/// Visits each of the distinct programs of a pass with its names, on all cores. Variants with equal programs
/// may differ in their names, so the first of them lends its own, whatever the threads do.
Result<> visitWithNames(const Pack& pack, size_t pass, const PassPrograms& programs,
                        const ProgramVisitor& visit, const ProgressVisitor& progress);

/// Ends a text with a comment that ties it to its program, so that `verify` can pick out a changed or
/// misplaced file.
void signText(std::string& text, const Hash& program);
bool isTextOf(std::string_view signedText, const Hash& program);

}  // namespace shadetrim
