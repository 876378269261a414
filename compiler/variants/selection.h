#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/formats/sources.h"
#include "compiler/shader/shader.h"
#include "runtime/pack/kept_set.h"

namespace shadetrim {

/// The most variants of a pass that are listed or compiled one by one, unless the user allows more.
constexpr uint64_t usualVariantLimit = 1'000'000;

/// How the user chose variants; the same for every command.
struct VariantChoice {
  std::string profile;  // a built-in name or a file; empty: the input's usual one
  std::string project;
  std::string platform;
  std::vector<std::string> logs;  // what Unity or a player wrote about the project's builds
  std::vector<std::string> passes;
  std::vector<std::string> variants;  // each holds the keywords of one variant, separated by spaces
  std::optional<uint64_t> sample;
  uint64_t seed = 0;
  uint64_t maxVariants = usualVariantLimit;  // a pass with more is refused, with the keywords to blame
};

struct PassSelection {
  size_t pass = 0;                // in Shader::passes
  std::vector<Keyword> keywords;  // all that the pass declares, each once; they number a key's bits
  KeptSet kept;                   // a keyword that is not of KeywordForm::Variant is off in every key
  KeptSet possible;               // every key that the pass's sets allow, before any profile or sampling
};

/// What a profile says about the code itself.
struct CodeOptions {
  std::vector<Define> defines;  // for the library: the depth convention, the most lights
  bool reversedZ = true;
  bool glClipRange = false;     // GLSL and ESSL map clip z from 0..w to -w..w
  bool halfArithmetic = false;  // RelaxedPrecision becomes true 16-bit arithmetic
};

/// What to compile of a shader.
struct Selection {
  std::vector<PassSelection> passes;
  CodeOptions options;
};

}  // namespace shadetrim
