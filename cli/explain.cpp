#include <utility>

#include "base/error.h"
#include "base/formats/json.h"
#include "base/text.h"
#include "cli/input_options.h"
#include "compiler/driver/prune/explanation.h"
#include "compiler/report/places.h"

namespace shadetrim {
namespace {

std::string lineWithPlace(const std::string& text, const Location& where) {
  return fmt::format("  {}{}\n", text, where.file.empty() ? "" : "  [" + placeText(where) + "]");
}

void showReasons(const std::vector<Reason>& reasons, Json::Value& json, const Session& session) {
  constexpr size_t materialsShown = 5;
  size_t materials = 0;
  for (const Reason& reason : reasons) {
    json.append(findingJson(reason.where, reason.text))["step"] = nameOf(reason.step);
    if (reason.step == StepKind::Materials && ++materials > materialsShown) continue;
    session.print(lineWithPlace(reason.text, reason.where));
  }
  if (materials > materialsShown)
    session.print(fmt::format("  ({} in all)\n", counted(materials, "material")));
}

void showExplanation(const std::string& variant, const Explanation& explanation, Session& session) {
  Json::Value& json = session.document["explanations"].append(Json::objectValue);
  json["variant"] = variant;
  json["shader"] = explanation.shader;
  json["pass"] = explanation.pass;
  json["keywords"] = jsonArray(explanation.keywords);
  json["ignored"] = jsonArray(explanation.ignored);
  json["kept"] = explanation.kept;
  session.print(fmt::format("{}, pass {}: \"{}\" is {}\n", explanation.shader, explanation.pass,
                            join(explanation.keywords, " "), explanation.kept ? "kept" : "dropped"));
  if (!explanation.ignored.empty())
    session.print(fmt::format("  the pass does not declare {}, so that plays no part\n",
                              join(explanation.ignored, ", ")));
  showReasons(explanation.reasons, json["reasons"], session);
}

void showWay(const WayIntoBuild& way, Session& session) {
  Json::Value& json = session.document["chains"].append(Json::objectValue);
  json["subject"] = way.subject;
  json["built"] = !way.steps.empty();
  json["steps"] = Json::arrayValue;
  session.print(way.subject + (way.steps.empty()
                                   ? " is not in the build: nothing that is built refers to it\n"
                                   : " is in the build:\n"));
  for (const ChainStep& step : way.steps) {
    json["steps"].append(findingJson(step.where, step.text));
    session.print(lineWithPlace(step.text, step.where));
  }
}

class ExplainCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.example("Find the setting or material that keeps or drops a variant",
                      "Water.shader --project MyGame --variant \"_FOAM FOG_EXP2\"");
    arguments.example("Find how a material gets into the build", "--project Game Assets/Glass.mat");
    arguments.example("Find the rule of a profile that does",
                      "urp:Lit --pass ForwardLit --profile mobile --variant \"_FORWARD_PLUS\"");
    arguments.option("INPUT", inputs_,
                     "Graphs, shader files, materials, stock shaders or folders; none: the whole --project");
    options_.declare(arguments);
  }

  Result<> run(Session& session) override {
    TRY(options_.requireInputs(inputs_, session));
    const std::vector<std::string> variants = std::exchange(options_.choice.variants, {});
    if (variants.empty()) return explainInclusions(session);
    Diagnostics diagnostics;
    const Result<Survey> survey =
        surveyInputs(inputs_, options_.choice, options_.loadOptions(), session.sources, diagnostics);
    session.report(diagnostics);
    TRY(survey);
    session.document["explanations"] = Json::arrayValue;
    for (const std::string& variant : variants) {
      TRY_ASSIGN(const std::vector<Explanation> explanations, explainVariant(*survey, variant));
      for (const Explanation& explanation : explanations) showExplanation(variant, explanation, session);
    }
    return {};
  }

 private:
  Result<> explainInclusions(Session& session) const {
    if (inputs_.empty() || options_.choice.project.empty()) {
      return session.wrongUsage(
          "name the --variant to explain (\"\" is all off), or a --project and the shader or material whose "
          "way into its build is wanted");
    }
    Diagnostics diagnostics;
    const auto pruner = Pruner::open(options_.choice, session.sources, diagnostics);
    session.report(diagnostics);
    TRY(pruner);
    for (const std::string& input : inputs_) {
      TRY_ASSIGN(const WayIntoBuild way, explainInclusion(**pruner, input));
      showWay(way, session);
    }
    return {};
  }

  std::vector<std::string> inputs_;
  InputOptions options_;
};

const bool explainAdded = addCommand<ExplainCommand>(
    "explain", "Say why a variant is kept or dropped, or how a shader gets into a build");

}  // namespace
}  // namespace shadetrim
