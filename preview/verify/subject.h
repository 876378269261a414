#pragma once

#include <functional>

#include "compiler/variants/selection.h"
#include "preview/gl/gl_link.h"

namespace shadetrim {

/// A form in which a variant is drawn and compared with the plain build.
enum class Form : uint8_t {
  Pack,   // specialized by the runtime
  Spirv,  // the .spv files of compiled output; for a source, the same as Pack
  Hlsl,
  Glsl,
  Essl,
  Webgl2,
  Half,  // in true 16-bit arithmetic: measured, and wrong only if it overflows
};

/// By Form.
const std::vector<std::string>& formNames();
std::optional<TextTarget> textTargetOf(Form form);

/// Who makes the plain build of HLSL. That of GLSL always comes from shaderc.
enum class ReferenceCompiler : uint8_t { Shadetrim, Shaderc };

/// One compiled shader, with the ways to get each form of its variants. They can be called from any thread.
struct VerifySubject {
  struct Pass {
    size_t index = 0;  // in the pack
    KeptSet kept;
    std::vector<Key> changedOnDisk;  // whose files are not what the pack gives
  };

  Pack pack;
  std::vector<Pass> passes;
  std::vector<Form> forms;  // those that it has
  std::function<Result<Variant>(size_t pass, const Key&)> plain;
  std::function<Result<Variant>(size_t pass, const Key&)> spirv;
  std::function<Result<TextPair>(size_t pass, const Key&, TextTarget)> text;
  ReferenceCompiler reference = ReferenceCompiler::Shadetrim;
  bool glClipRange = false;  // of its desktop GLSL
  bool onDisk = false;       // compiled output, not a source
  /// No target was asked for, so one whose limits a variant passes is no fault.
  bool mayLackTextTargets = false;
  /// The shader's own keywords that have one value in all kept variants.
  std::vector<std::string> fixedKeywords;

  /// Through the runtime's public interface.
  Result<Variant> load(size_t pass, const Key& key) const;
};

struct SubjectOptions {
  std::vector<Form> forms;     // empty: all
  bool fullPrecision = false;  // a profile's 16-bit arithmetic is left out
  ReferenceCompiler reference = ReferenceCompiler::Shadetrim;
  bool skipsBroken = false;
};

/// Compiles as `compile` would for those forms. `sources` must outlive the subject.
Result<VerifySubject> compileSubject(const Shader& shader, const VariantChoice& choice,
                                     const SubjectOptions& options, Sources& sources, Diagnostics& warnings);

/// One shader's output. Of `choice`, the passes, the variants and the sample apply.
Result<VerifySubject> openSubject(const std::string& compiledOutput, const VariantChoice& choice,
                                  const LoadOptions& load, const std::string& cacheFolder);

/// Leaves out the other passes.
Result<> keepPasses(VerifySubject& subject, const std::vector<std::string>& names);
/// Leaves each pass only those of the variants, each written as "K1 K2", that it has.
Result<> keepOnly(VerifySubject& subject, const std::vector<std::string>& variants);

}  // namespace shadetrim
