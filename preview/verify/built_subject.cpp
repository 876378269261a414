#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/hash.h"
#include "compiler/driver/built_shader.h"
#include "compiler/driver/named_programs.h"
#include "compiler/driver/parallel.h"
#include "compiler/variants/counting.h"
#include "preview/verify/subject.h"

namespace shadetrim {
namespace {

constexpr size_t maxChangedVariants = 64;  // of a pass

/// Reading is far quicker than drawing, so the files of every variant are compared with what the pack gives.
class ChangedFileSearch {
 public:
  ChangedFileSearch(const VerifySubject& subject, size_t pass) : subject_(subject), pass_(pass) {}

  /// One variant for each way in which files differ.
  Result<std::vector<Key>> run() {
    std::vector<Key> keys;
    subject_.pack.contents().passes[pass_].kept.forEach([&](const Key& key) {
      keys.push_back(key);
      return true;
    });
    std::vector<std::string> mismatches(keys.size());
    TRY(parallelFor(keys.size(), [&](size_t i) -> Result<> {
      TRY_ASSIGN(const Variant variant, subject_.load(pass_, keys[i]));
      for (const Form form : subject_.forms) {
        const Result<std::string> mismatch = mismatchOf(variant, keys[i], form);
        mismatches[i] += mismatch ? *mismatch : mismatch.failure().message();
      }
      return {};
    }));
    std::map<std::string, Key> first;
    for (size_t i = 0; i < keys.size() && first.size() < maxChangedVariants; ++i) {
      if (!mismatches[i].empty()) first.emplace(mismatches[i], keys[i]);
    }
    keys.clear();
    for (const auto& [mismatch, key] : first) keys.push_back(key);
    return keys;
  }

 private:
  /// Empty if the files are as expected. Otherwise a text that is equal for variants with the same fault.
  Result<std::string> mismatchOf(const Variant& variant, const Key& key, Form form) const {
    if (form == Form::Pack) return std::string();
    const std::optional<TextTarget> target = textTargetOf(form);
    TextPair text;
    Variant files;
    if (target) {
      TRY_ASSIGN(text, subject_.text(pass_, key, *target));
    } else {
      TRY_ASSIGN(files, subject_.spirv(pass_, key));
    }
    std::string mismatch;
    for (size_t stage = 0; stage < text.size(); ++stage) {
      const std::vector<uint32_t>& program = stage == 0 ? variant.vertex : variant.fragment;
      if (program.empty()) continue;
      const Hash expected = hashOf(bytesOf(program));
      const std::string_view stored =
          target ? text[stage]->text : bytesOf(stage == 0 ? files.vertex : files.fragment);
      if (target ? !isTextOf(stored, expected) : hashOf(stored) != expected)
        mismatch += hashOf(stored).hex() + expected.hex();
    }
    return mismatch;
  }

  const VerifySubject& subject_;
  size_t pass_;
};

VerifySubject subjectOf(const std::shared_ptr<const BuiltShader>& built) {
  VerifySubject subject{.pack = built->pack(), .glClipRange = built->glClipRange(), .onDisk = true};
  constexpr std::pair<Target, Form> forms[] = {{Target::Pack, Form::Pack}, {Target::Spirv, Form::Spirv},
                                               {Target::Hlsl, Form::Hlsl}, {Target::Glsl, Form::Glsl},
                                               {Target::Essl, Form::Essl}, {Target::Webgl2, Form::Webgl2}};
  for (const auto& [target, form] : forms) {
    if (built->has(target)) subject.forms.push_back(form);
  }
  subject.plain = [built](size_t pass, const Key& key) { return built->plain(pass, key); };
  subject.spirv = [built](size_t pass, const Key& key) { return built->fromFiles(pass, key); };
  subject.text = [built](size_t pass, const Key& key, TextTarget target) -> Result<TextPair> {
    TRY_ASSIGN(auto programs, built->textFromFiles(pass, key, target));
    TextPair pair;
    for (size_t stage = 0; stage < pair.size(); ++stage) {
      if (!built->pack().contents().passes[pass].stages[stage].choices.empty())
        pair[stage] = std::move(programs[stage]);
    }
    return pair;
  };
  return subject;
}

}  // namespace

Result<VerifySubject> openSubject(const std::string& compiledOutput, const VariantChoice& choice,
                                  const LoadOptions& load, const std::string& cacheFolder) {
  if (!choice.profile.empty() || !choice.project.empty() || !choice.platform.empty()) {
    return fail(
        {compiledOutput},
        "its variants were chosen when it was compiled, so --profile, --project and --platform do not apply");
  }
  TRY_ASSIGN(BuiltShader opened, BuiltShader::open(compiledOutput, {true, cacheFolder, load}));
  const auto built = std::make_shared<const BuiltShader>(std::move(opened));
  VerifySubject subject = subjectOf(built);
  if (subject.forms.empty()) return fail({compiledOutput}, "it holds no target that can be drawn");

  for (const PassContents& pass : subject.pack.contents().passes)
    subject.passes.push_back({subject.passes.size(), pass.kept});
  if (!choice.passes.empty()) TRY(keepPasses(subject, choice.passes));
  for (VerifySubject::Pass& pass : subject.passes) {
    if (choice.sample)
      pass.kept =
          KeptSet::fromKeys(pass.kept.keywordCount, sampleKeys(pass.kept, *choice.sample, choice.seed));
    const bool hasFiles = subject.forms != std::vector{Form::Pack};
    if (hasFiles && !choice.sample && choice.variants.empty()) {
      TRY_ASSIGN(pass.changedOnDisk, ChangedFileSearch(subject, pass.index).run());
    }
  }
  if (!choice.variants.empty()) TRY(keepOnly(subject, choice.variants));
  return subject;
}

}  // namespace shadetrim
