#pragma once

#include "base/hash.h"
#include "compiler/hlsl/preprocess/preprocessor.h"
#include "compiler/variants/selection.h"

namespace shadetrim {

/// All that is needed to compile any variants of one pass, with or without the shader that it came from.
struct PassInput {
  struct KeywordUse {
    std::array<bool, 2> isSeen{};  // by Stage
    bool onlyInCode = false;
  };

  std::string name;
  Language language = Language::Hlsl;
  std::array<std::string, 2> entryPoints;
  std::vector<Keyword> keywords;
  std::vector<KeywordUse> uses;
  std::vector<Key> exclusiveSets;  // of keywords that the engine sets, of which at most one is on
  bool hlsl2021 = false;
  bool packsAsDirect3D = true;
  bool halfArithmetic = false;
  bool writesLines = false;
  PreprocessorInput source;  // without its keywords
  Sources* sources = nullptr;
  std::shared_ptr<void> storage;  // of what the above points to, where there is no shader

  const std::string& file() const { return source.file.path; }
  bool hasStage(Stage stage) const { return !entryPoints[static_cast<size_t>(stage)].empty(); }
};

/// It refers to the shader and the sources.
PassInput inputOfPass(const Shader& shader, const PassSelection& selection, const CodeOptions& options,
                      Sources& sources);

/// A limit that the work on many variants at once has passed.
struct Overflow {
  Diagnostics diagnostics;
  Key keywords;  // those of the condition under which it did
};

struct PreprocessedPass {
  struct Include {
    SourceFile from;
    std::string name;
    SourceFile found;
  };

  explicit PreprocessedPass(const KeptSet& universe) : conditions(universe) {}

  /// Runs work that may throw OverBudget or ConditionsOverflow. False if it, or earlier work, did.
  bool withinBudget(const std::function<void()>& work);

  Conditions conditions;
  Expansion expansion;
  std::vector<Include> includes;
  std::optional<Overflow> overflow;
  std::set<std::string, std::less<>> fragmentOnlyFunctions;  // known only if the vertex stage runs such code
};

/// For the variants of `kept`, with every value of the keywords that the engine sets.
std::unique_ptr<PreprocessedPass> preprocessVariants(const PassInput& input, const KeptSet& kept);
/// For one variant, in which those keywords have their values too.
std::unique_ptr<PreprocessedPass> preprocessAlone(const PassInput& input, const Key& key);

/// Of all that the templates depend on but the kept set. Comments and file names are no part of it.
Hash hashOfCode(const PassInput& input, PreprocessedPass& pass);

/// The pass with the files that it includes, compressed, and without their names so that it is the same
/// wherever it was built. It lets compiled output be verified without its input.
std::string encodePassInput(const PassInput& input, std::span<const PreprocessedPass::Include> includes);
Result<PassInput> decodePassInput(std::string_view bytes, const std::string& file);

}  // namespace shadetrim
