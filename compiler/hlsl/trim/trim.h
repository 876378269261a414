#pragma once

#include "compiler/hlsl/preprocess/expansion.h"

namespace shadetrim::hlsl::trim {

enum class Extent { Functions, FunctionsWithCallees, WholeVariant };

struct Goal {
  std::vector<std::string> functions;  // none: all that the input's own file declares
  Extent extent = Extent::WholeVariant;
  std::set<std::string> runtimeKeywords;  // they stay in the code; the others that are not on are false
  bool isGlsl = false;
};

struct TrimmedCode {
  std::string text;
  std::set<uint32_t> files;  // that its code comes from
};

/// The source of one variant as a person would have trimmed it. `expansion` must have its lexemes. Code that
/// does not parse is printed as it is, and its errors join `expansion.problems`.
Result<TrimmedCode> trimVariant(Expansion& expansion, const Goal& goal);

}  // namespace shadetrim::hlsl::trim
