#include <algorithm>
#include <iterator>
#include <thread>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/input_options.h"
#include "compiler/driver/built_shader.h"
#include "compiler/driver/input/load.h"
#include "compiler/driver/parallel.h"
#include "preview/gl/gl_link.h"
#include "preview/verify/findings.h"

namespace shadetrim {
namespace {

constexpr unsigned usualVerifyThreads = 8;  // each opens a device

class VerifyCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.example("Check variants in which every pair of keyword values occurs", "Water.shadergraph");
    arguments.example("Check each program that `compile` wrote, and get a page of pictures",
                      "out --all --report verified.html");
    arguments.option("INPUT", inputs_, "Graphs, shader files, folders of them, or what `compile` wrote")
        .required();
    input_.declare(arguments);
    arguments.flag("--skip-broken", skipsBroken_,
                   "Leave out the variants that have errors, before --sample draws");
    arguments.flag("--all", all_, "Check each distinct program, not only all pairs of keyword values");
    arguments.option("--target", targets_, "Which forms to draw, separated by commas (default: all)")
        .commaSeparated()
        .oneOf({formNames().begin(), formNames().end() - 1});
    arguments.flag("--half", options_.half,
                   "Also draw in true 16-bit arithmetic; report overflow and the largest error");
    arguments
        .option("--reference", reference_,
                "Who compiles the plain build; shaderc gives a second opinion on HLSL")
        .oneOf({"default", "shaderc"});
    arguments.option("--tolerance", tolerance_, "The largest error that passes (default 0.0002)");
    arguments.option("--only", only_, "Compile as usual, but check just this variant")
        .valueName("PASS:KEYWORDS");
    arguments.option("-o,--output", pictureFolder_, "Where failures leave pictures (default verify-failures)")
        .valueName("DIR");
    arguments.option("--report", report_, "Write a page with every variant's picture").valueName("FILE.html");
    arguments
        .option("--cache-dir", cacheFolder_, "The cache that `compile` had, which holds its output's source")
        .valueName("DIR");
    arguments.option("--device", device_, "Vulkan device, by index or part of its name").valueName("NAME");
    arguments.option("-j,--jobs", threads_, "Threads (default: one for each core, up to 8)").atLeast(1);
  }

  Result<> run(Session& session) override {
    TRY(readOptions(session));
    TRY(session.requireExtension(report_, ".html"));
    session.document["shaders"] = Json::arrayValue;
    session.document["checked"] = session.document["failed"] = 0;
    TRY_ASSIGN(const std::shared_ptr<DevicePool> devices, DevicePool::open({device_}));
    devices_ = devices.get();
    session.document["device"] = devices_->info().name;
    session.document["validation"] = devices_->info().validation;
    if (!devices_->info().validation) {
      session.report(
          {{Severity::Warning,
            {},
            "Vulkan's validation layers are not installed, so only spirv-val checks the programs"}});
    }
    if (!canLinkWithOpenGl) {
      session.report({{Severity::Note,
                       {},
                       "on this system GLSL is drawn through Vulkan, but no OpenGL driver checks it"}});
    }
    withThreads(threads_, [&] {
      for (const std::string& input : inputs_) attempt(session, verifyInput(session, input));
    });
    session.document["checked"] = Json::UInt64{checked_};
    session.document["failed"] = Json::UInt64{failed_};
    session.document["kept"] = kept_.digits;
    if (checked_ > 0) {
      print(session,
            fmt::format("checked {} of {} variants on {}, {} failed{}\n", checked_, kept_.grouped(),
                        devices_->info().name, failed_,
                        errors_.empty() ? "" : "; " + counted(errors_.size(), "input") + " had errors"));
    }
    if (!report_.empty())
      TRY(writeFile(report_, reportPage("Verification of " + join(inputs_, ", "), errors_, summary_, tiles_,
                                        printed_)));
    if (checked_ == 0) return fail({}, "no variant was checked");
    return {};
  }

 private:
  void attempt(Session& session, const Result<>& result) {
    if (result) return;
    session.report(result.failure().diagnostics);
    errors_.push_back(result.failure().message());
  }

  void print(const Session& session, const std::string& text) {
    session.print(text);
    printed_ += text;
  }

  Result<> readOptions(Session& session) {
    const VariantChoice& choice = input_.choice;
    if (!(tolerance_ > 0) && tolerance_ != unsetTolerance)
      return session.wrongUsage("--tolerance must be above 0");
    if (!only_.empty() && only_.find(':') == std::string::npos)
      return session.wrongUsage("--only is PASS:KEYWORDS, as in 'Main:A B'");
    if (tolerance_ > 0) options_.tolerance = tolerance_;
    if (all_) options_.coverage = Coverage::Programs;
    if (choice.sample || !choice.variants.empty() || !only_.empty()) options_.coverage = Coverage::Variants;
    for (const std::string& name : targets_) {
      options_.forms.push_back(static_cast<Form>(std::ranges::find(formNames(), name) - formNames().begin()));
    }
    options_.progress = [&](uint64_t done, uint64_t total) { session.progress("verifying", done, total); };
    input_.choice.maxVariants = UINT64_MAX;
    return {};
  }

  ReferenceCompiler referenceCompiler() const {
    return reference_ == "shaderc" ? ReferenceCompiler::Shaderc : ReferenceCompiler::Shadetrim;
  }

  /// The words that repeat this run on one input.
  std::vector<std::string> commandFor(const std::string& input, const std::string& dataFolder) const {
    const VariantChoice& choice = input_.choice;
    std::vector<std::string> words = {"shadetrim", "verify", input};
    const auto add = [&](const char* flag, const std::string& value) {
      if (!value.empty()) words.insert(words.end(), {flag, value});
    };
    add("--profile", choice.profile);
    add("--project", choice.project);
    add("--platform", choice.platform);
    for (const std::string& log : choice.logs) add("--log", log);
    std::ranges::move(input_.source.words(), std::back_inserter(words));
    for (const std::string& folder : input_.includeFolders) add("-I", folder);
    for (const std::string& pass : choice.passes) add("--pass", pass);
    for (const std::string& variant : choice.variants) words.insert(words.end(), {"--variant", variant});
    if (choice.sample)
      words.insert(words.end(),
                   {"--sample", std::to_string(*choice.sample), "--seed", std::to_string(choice.seed)});
    if (skipsBroken_) words.emplace_back("--skip-broken");
    add("--data-dir", dataFolder);
    add("--cache-dir", cacheFolder_);
    add("--target", join(targets_, ","));
    add("--reference", reference_);
    add("--tolerance", options_.tolerance ? fmt::format("{}", tolerance_) : "");
    add("--device", device_);
    return words;
  }

  Result<> verifyInput(Session& session, const std::string& input) {
    const std::vector<std::string> outputs = BuiltShader::find(input);
    for (const std::string& output : outputs) attempt(session, verifyOutput(session, output));
    if (!outputs.empty()) return {};
    for (const std::string& file : expandInputs({input})) attempt(session, verifySource(session, file));
    return {};
  }

  Result<> verifyOutput(Session& session, const std::string& output) {
    if (referenceCompiler() == ReferenceCompiler::Shaderc) {
      return fail({output},
                  "--reference shaderc trims the source, which compiled output does not hold; give verify "
                  "the graph or shader itself");
    }
    TRY_ASSIGN(VerifySubject subject,
               openSubject(output, input_.choice, input_.loadOptions(),
                           cacheFolder_.empty() ? Cache::usualFolder() : cacheFolder_));
    if (!report_.empty()) {
      TRY_ASSIGN(summary_.shaders.emplace_back(), summarizePack(subject.pack));
    }
    return verifySubject(session, subject, output);
  }

  Result<> verifySource(Session& session, const std::string& file) {
    Diagnostics warnings;
    const Result<std::vector<Shader>> shaders =
        loadShaders(file, input_.loadOptions(), session.sources, warnings);
    session.report(warnings);
    TRY(shaders);
    for (const Shader& shader : *shaders) {
      warnings.clear();
      Result<VerifySubject> subject = compileSubject(
          shader, input_.choice, {options_.forms, options_.half, referenceCompiler(), skipsBroken_},
          session.sources, warnings);
      session.report(warnings);
      attempt(session, subject ? verifySubject(session, *subject, file) : subject.failure());
    }
    if (report_.empty()) return {};
    // Its diagnostics have been reported above.
    TRY_ASSIGN(const Summary counts, summarizeInputs({file}, input_.choice, input_.loadOptions(),
                                                     {.instructions = true}, session.sources, warnings));
    summary_.shaders.insert(summary_.shaders.end(), counts.shaders.begin(), counts.shaders.end());
    return {};
  }

  Result<> verifySubject(Session& session, VerifySubject& subject, const std::string& input) {
    if (!only_.empty()) {
      const size_t colon = only_.rfind(':');
      TRY(keepPasses(subject, {only_.substr(0, colon)}));
      TRY(keepOnly(subject, {only_.substr(colon + 1)}));
    }
    TRY_ASSIGN(const Verdict verdict, verify(subject, *devices_, options_));
    Findings findings = presentVerdict(verdict, input, commandFor(input, session.dataFolder), pictureFolder_);
    session.report(findings.diagnostics);
    print(session, findings.text);
    session.document["shaders"].append(findings.json);
    checked_ += findings.checked;
    failed_ += findings.failed;
    for (const PassVerdict& pass : verdict.passes) kept_ = kept_ + pass.kept;
    if (!report_.empty()) tiles_.insert(tiles_.end(), findings.tiles.begin(), findings.tiles.end());
    return {};
  }

  static constexpr double unsetTolerance = -1e300;

  std::vector<std::string> inputs_;
  InputOptions input_;
  VerifyOptions options_;
  bool all_ = false;
  bool skipsBroken_ = false;
  std::vector<std::string> targets_;
  double tolerance_ = unsetTolerance;
  std::string reference_;
  std::string only_;
  std::string pictureFolder_ = "verify-failures";
  std::string report_;
  std::string cacheFolder_;
  std::string device_;
  uint64_t threads_ = std::clamp(std::thread::hardware_concurrency(), 1U, usualVerifyThreads);

  DevicePool* devices_ = nullptr;  // during run() only: a command outlives the Vulkan driver
  uint64_t checked_ = 0;
  uint64_t failed_ = 0;
  Count kept_;
  std::vector<std::string> errors_;  // of inputs that could not be checked
  std::string printed_;
  Summary summary_;
  std::vector<ReportTile> tiles_;
};

const bool verifyAdded =
    addCommand<VerifyCommand>("verify", "Draw variants on the GPU and compare them with the plain build");

}  // namespace
}  // namespace shadetrim
