#include <algorithm>
#include <array>
#include <set>

#include "base/error.h"
#include "base/formats/json.h"
#include "base/text.h"
#include "cli/input_options.h"
#include "compiler/driver/check/check_shader.h"
#include "compiler/driver/parallel.h"
#include "compiler/driver/prune/project_check.h"
#include "compiler/report/places.h"

namespace shadetrim {
namespace {

Json::Value jsonOfError(const ShaderError& error) {
  Json::Value json = findingJson(error.diagnostics[0].where, error.diagnostics[0].message);
  for (const ShaderError::InPass& reach : error.passes) {
    Json::Value& pass = json["passes"].append(Json::objectValue);
    pass["name"] = reach.pass;
    pass["condition"] = reach.condition;
    pass["broken"] = reach.broken.digits;
    pass["example"] = jsonArray(reach.example);
  }
  return json;
}

Json::Value jsonOfKeywordAdvice(const KeywordAdvice& advice) {
  constexpr std::array kinds = {"unused", "same_code", "one_stage"};
  Json::Value json = findingJson(advice.where, describeAdvice(advice));
  json["kind"] = kinds[static_cast<size_t>(advice.kind)];
  json["keywords"] = jsonArray(advice.keywords);
  json["passes"] = jsonArray(advice.passes);
  json["saved"] = advice.saved.digits;
  if (advice.kind == KeywordAdvice::Kind::SameCode) json["same_as"] = advice.sameAs;
  if (advice.replacement)
    json["replacement"] = *advice.replacement;
  else
    json["addition"] = advice.addition;
  return json;
}

Json::Value jsonOfCheck(const ShaderCheck& check) {
  Json::Value json;
  json["name"] = check.name;
  json["input"] = check.path;
  json["passes"] = json["errors"] = json["advice"] = json["undeclared"] = Json::arrayValue;
  for (const CheckedPass& pass : check.passes) {
    Json::Value& entry = json["passes"].append(Json::objectValue);
    entry["name"] = pass.name;
    entry["variants"] = countOf(pass.kept).digits;
    entry["broken"] = countOf(pass.broken).digits;
  }
  for (const ShaderError& error : check.errors) json["errors"].append(jsonOfError(error));
  for (const KeywordAdvice& advice : check.advice) json["advice"].append(jsonOfKeywordAdvice(advice));
  for (const UndeclaredMacro& macro : check.undeclared) {
    Json::Value& entry =
        json["undeclared"].append(findingJson(macro.where, describeUndeclared(macro).message));
    entry["name"] = macro.name;
    if (!macro.nearKeyword.empty()) entry["near"] = macro.nearKeyword;
  }
  return json;
}

class CheckCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.example("Find the errors of every variant, and keywords that could go", "Water.shader");
    arguments.example("Check what a Unity project builds, in CI", "--project MyGame --json");
    arguments.option("INPUT", inputs_,
                     "Graphs, shader files, materials, stock shaders or folders; none: the whole --project");
    options_.declare(arguments);
    arguments.option("-j,--jobs", threads_, "Threads (default: one for each core)").atLeast(1);
  }

  Result<> run(Session& session) override {
    TRY(options_.requireInputs(inputs_, session));
    if (inputs_.empty()) {
      TRY_ASSIGN(inputs_, projectInputs(options_.choice.project, session.sources));
    }
    Diagnostics diagnostics;
    std::vector<ShaderCheck> checks;
    withThreads(threads_, [&] {
      checks = checkInputs(inputs_, options_.loadOptions(), options_.choice, session.sources, diagnostics);
    });
    reportOnce(diagnostics, session);
    session.document["shaders"] = Json::arrayValue;
    Count kept;
    Count broken;
    for (const ShaderCheck& check : checks) {
      reportOnce(check.diagnostics, session);
      session.document["shaders"].append(jsonOfCheck(check));
      for (const KeywordAdvice& advice : check.advice) {
        const Location where = advice.where.file.empty() ? Location{check.path} : advice.where;
        session.print(fmt::format("{}: advice: {}\n", placeText(where), describeAdvice(advice)));
      }
      for (const CheckedPass& pass : check.passes) {
        kept = kept + countOf(pass.kept);
        broken = broken + countOf(pass.broken);
      }
    }
    const auto errors = std::ranges::count(session.reported, Severity::Error, &Diagnostic::severity);
    session.print(fmt::format("checked {} variant{} of {}: {}{}\n", kept.grouped(),
                              kept == Count{"1"} ? "" : "s", counted(checks.size(), "shader"),
                              errors == 0 ? "no errors" : counted(static_cast<uint64_t>(errors), "error"),
                              broken == Count{} ? "" : fmt::format(", in {} of them", broken.grouped())));
    return {};
  }

 private:
  // Shaders share includes, and a bad profile is every shader's error.
  void reportOnce(const Diagnostics& diagnostics, Session& session) {
    for (const Diagnostic& diagnostic : diagnostics) {
      if (diagnostic.severity == Severity::Note || reported_.insert(toString(diagnostic)).second)
        session.report({diagnostic});
    }
  }

  std::vector<std::string> inputs_;
  InputOptions options_;
  uint64_t threads_ = 0;
  std::set<std::string> reported_;
};

const bool checkAdded =
    addCommand<CheckCommand>("check", "Find the errors of all variants at once, and keywords that could go");

}  // namespace
}  // namespace shadetrim
