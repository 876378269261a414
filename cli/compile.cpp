#include <algorithm>
#include <chrono>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/input_options.h"
#include "compiler/driver/build.h"
#include "compiler/driver/parallel.h"
#include "compiler/shader/library_choice.h"

namespace shadetrim {
namespace {

std::optional<Shard> parseShard(const std::string& text) {
  const size_t slash = text.find('/');
  if (slash == std::string::npos) return std::nullopt;
  const int64_t index = parseInteger(text.substr(0, slash)).value_or(-1);
  const int64_t count = parseInteger(text.substr(slash + 1)).value_or(0);
  if (index < 0 || index >= count || count > INT32_MAX) return std::nullopt;
  return Shard{static_cast<uint32_t>(index), static_cast<uint32_t>(count)};
}

void showBuiltEntry(const BuiltEntry& entry, Session& session) {
  const WrittenShader& summary = entry.summary;
  Json::Value& json = session.document["shaders"].append(Json::objectValue);
  json["name"] = entry.name;
  json["input"] = entry.input;
  json["manifest"] =
      joinPath(entry.folder, summary.files.contains(manifestFile) ? manifestFile : manifestPartFile);
  json["programs"] = summary.programs;
  json["templates"] = summary.templates;
  json["templates_compiled"] = summary.templatesCompiled;
  json["files_written"] = summary.filesWritten;
  if (entry.library) json["library"] = nameOf(*entry.library);
  session.print(fmt::format("{} -> {}{}\n", entry.name, entry.folder,
                            entry.library ? ", built on " + entry.libraryInWords : ""));
  for (const WrittenPass& pass : summary.passes) {
    Json::Value& passJson = json["passes"].append(Json::objectValue);
    passJson["name"] = pass.name;
    passJson["variants"] = pass.variants;
    passJson["programs"] = pass.programs;
    session.print(fmt::format("  {:<16} {:>17} {:>17}\n", pass.name, counted(pass.variants, "variant"),
                              counted(pass.programs, "program")));
  }
  session.print(summary.filesWritten == 0
                    ? "  up to date\n"
                    : fmt::format("  {} ({} from the cache), {} written\n",
                                  counted(summary.templates, "template"),
                                  summary.templates - std::min(summary.templates, summary.templatesCompiled),
                                  counted(summary.filesWritten, "file")));
}

class CompileCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.example("Compile a graph to SPIR-V and a pack", "Water.shadergraph -o out");
    arguments.example("Build a folder for phones, with a C++ header and a depfile",
                      "Materials -o out --profile mobile --target spirv,essl,header --depfile out.d");
    arguments.example("Write one variant as HLSL",
                      "Water.shader -o one --variant \"_FOAM FOG_EXP2\" --target hlsl");
    std::vector<std::string> names;
    names.reserve(allTargets.size());
    for (const TargetInfo& target : allTargets) names.emplace_back(target.name);
    arguments.option("INPUT", request_.inputs,
                     "Graphs, shader files, materials, stock shaders or folders; none: the whole --project");
    arguments.option("-o,--output", request_.outputFolder, "Each shader gets a folder in here")
        .required()
        .valueName("DIR");
    arguments.option("--target", targets_, "What to write, separated by commas (default spirv,pack)")
        .commaSeparated()
        .oneOf(names);
    options_.declare(arguments);
    arguments.flag("--skip-broken", request_.skipsBroken,
                   "Leave out the variants that have errors, before --sample draws");
    arguments.option("-j,--jobs", threads_, "Threads (default: one for each core)").atLeast(1);
    arguments.option("--validate", validate_, "What spirv-val checks (default templates)")
        .oneOf({"templates", "all"});
    arguments
        .option("--cache-dir", cacheFolder_, "Where the cache is (default: shadetrim in your cache folder)")
        .valueName("DIR");
    arguments
        .option("--cache-size", cacheMebibytes_, "Past this, what was used longest ago goes (default 1024)")
        .atLeast(1)
        .valueName("MIB");
    arguments.flag("--no-cache", noCache_, "Neither read nor write the cache");
    arguments.option("--depfile", request_.depfile, "List the files that were read, for Make or Ninja")
        .valueName("FILE");
    arguments.option("--shard", shard_, "Do only this share of the build, from 0; `merge` joins the shares")
        .valueName("I/N");
  }

  Result<> run(Session& session) override {
    TRY(options_.requireInputs(request_.inputs, session));
    if (!shard_.empty()) request_.shard = parseShard(shard_);
    if (!shard_.empty() && !request_.shard)
      return session.wrongUsage(fmt::format("--shard is I/N with I from 0 to N - 1, not '{}'", shard_));
    if (!targets_.empty()) request_.output.targets.clear();
    for (const TargetInfo& target : allTargets) {
      if (std::ranges::find(targets_, target.name) != targets_.end())
        request_.output.targets.insert(target.target);
    }
    request_.output.validateAll = validate_ == "all";
    request_.load = options_.loadOptions();
    request_.choice = options_.choice;
    if (!noCache_) request_.cacheFolder = cacheFolder_.empty() ? Cache::usualFolder() : cacheFolder_;
    request_.cacheBytes = std::min(cacheMebibytes_, UINT64_MAX >> 20) << 20;
    request_.progress = [&](std::string_view what, uint64_t done, uint64_t total) {
      session.progress(what, done, total);
    };

    const auto start = std::chrono::steady_clock::now();
    BuildReport report;
    withThreads(threads_, [&] { report = runBuild(request_, session.sources); });
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();

    session.report(report.diagnostics);
    session.document["shaders"] = Json::arrayValue;
    session.document["failed"] = Json::UInt64{report.failed};
    session.document["seconds"] = seconds;
    uint64_t variants = 0;
    for (const BuiltEntry& entry : report.shaders) {
      showBuiltEntry(entry, session);
      for (const WrittenPass& pass : entry.summary.passes) variants += pass.variants;
    }
    session.print(fmt::format("{} of {} in {:.2f} s{}\n", counted(variants, "variant"),
                              counted(report.shaders.size(), "shader"), seconds,
                              report.failed == 0 ? "" : fmt::format("; {} failed", report.failed)));
    return {};
  }

 private:
  BuildRequest request_;
  InputOptions options_;
  std::vector<std::string> targets_;
  uint64_t threads_ = 0;
  std::string validate_;
  std::string cacheFolder_;
  uint64_t cacheMebibytes_ = usualCacheBytes >> 20;
  bool noCache_ = false;
  std::string shard_;
};

const bool compileAdded =
    addCommand<CompileCommand>("compile", "Write the kept variants of graphs and shaders");

}  // namespace
}  // namespace shadetrim
