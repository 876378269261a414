#include "compiler/report/summary_json.h"

#include <algorithm>

#include "base/formats/json.h"
#include "compiler/report/places.h"

namespace shadetrim {
namespace {

Json::Value rankingJson(const std::vector<KeywordCost>& ranking) {
  Json::Value list(Json::arrayValue);
  for (const KeywordCost& cost : ranking) {
    Json::Value& entry = list.append(Json::objectValue);
    entry["keyword"] = cost.keyword;
    entry["saved_if_off"] = cost.savedIfOff.digits;
    entry["saved_if_on"] = cost.savedIfOn.digits;
    if (cost.instructions) entry["instructions"] = *cost.instructions;
  }
  return list;
}

Json::Value findingsJson(const Diagnostics& findings) {
  Json::Value list(Json::arrayValue);
  for (const Diagnostic& finding : findings) list.append(findingJson(finding.where, finding.message));
  return list;
}

Json::Value passJson(const PassCounts& pass) {
  Json::Value json;
  json["name"] = pass.name;
  json["declared"] = pass.declared().digits;
  json["kept"] = pass.kept().digits;
  json["emitted"] = pass.emitted.digits;
  if (!pass.emittedAs.empty()) json["emitted_as"] = pass.emittedAs;
  for (const StepCount& step : pass.steps) {
    Json::Value& entry = json["funnel"].append(Json::objectValue);
    entry["step"] = step.name;
    entry["variants"] = step.variants.digits;
    entry["vertex"] = step.programs[0].digits;
    entry["fragment"] = step.programs[1].digits;
  }
  json["ranking"] = rankingJson(pass.ranking);
  json["lacking"] = jsonArray(pass.lacking);
  if (!pass.removedBecause.empty()) json["removed"] = pass.removedBecause;
  if (pass.materialSets) json["material_sets"] = pass.materialSets->digits;
  if (pass.combinations) json["combinations"] = pass.combinations->digits;
  if (pass.withStale) json["with_stale"] = pass.withStale->digits;
  if (pass.built) json["built"] = pass.built->digits;
  if (pass.distinct) {
    json["distinct"]["vertex"] = std::to_string((*pass.distinct)[0]);
    json["distinct"]["fragment"] = std::to_string((*pass.distinct)[1]);
  }
  return json;
}

Json::Value causesJson(const std::map<std::string, std::string>& causes) {
  Json::Value json(Json::objectValue);
  for (const auto& [name, value] : causes) json[name] = value;
  return json;
}

Json::Value adviceJson(const Advice& advice) {
  const Suggestion& suggestion = advice.suggestion;
  Json::Value json;
  json["kind"] = suggestion.kind;
  json["change"] = suggestion.change;
  json["saved"] = advice.saved.digits;
  json["field"] = suggestion.field;
  json["value"] = suggestion.value;
  json["gives_up"] = suggestion.givesUp;
  json["places"] = Json::arrayValue;
  for (const Location& place : suggestion.places) json["places"].append(placeJson(place));
  return json;
}

void addBuildJson(const ShaderCounts& shader, Json::Value& json) {
  if (!shader.built) return;
  json["built"] = shader.built->digits;
  json["causes"] = causesJson(shader.causes);
  if (shader.recorded > 0) json["recorded"] = Json::UInt64{shader.recorded};
  if (!shader.actual) return;
  json["actual"] = std::to_string(shader.actual->variants);
  if (shader.actual->seconds) json["seconds"] = *shader.actual->seconds;
}

Json::Value projectJson(const ProjectSummary& project) {
  Json::Value json;
  json["folder"] = project.folder;
  json["urp"] = project.urpVersion;
  json["rules"] = project.rules;
  json["platform"] = project.platform;
  json["pipelines"] = jsonArray(project.pipelines);
  json["graphics_apis"] = jsonArray(project.apis);
  json["stereo"] = project.stereo;
  json["upper_bound"] = project.isBound;
  json["causes"] = causesJson(project.causes);
  json["advice"] = Json::arrayValue;
  json["settings"] = Json::arrayValue;
  for (const Advice& advice : project.advice) {
    const Json::Value& entry = json["advice"].append(adviceJson(advice));
    if (advice.suggestion.kind == "setting") json["settings"].append(entry);
  }
  json["ranking"] = rankingJson(project.keywords);
  json["unsettled"] = jsonArray(project.unsettled);
  json["unresolved"] = findingsJson(project.unresolved);
  json["missing"] = findingsJson(project.missing);
  json["stale"] = findingsJson(project.stale);
  return json;
}

void addTotals(const Totals& totals, Json::Value& json) {
  json["declared"] = totals.declared.digits;
  json["kept"] = totals.kept.digits;
  json["emitted"] = totals.emitted.digits;
}

}  // namespace

Json::Value summaryJson(const Summary& summary) {
  Json::Value json;
  json["shaders"] = Json::arrayValue;
  for (const ShaderCounts& shader : summary.shaders) {
    Json::Value& entry = json["shaders"].append(Json::objectValue);
    entry["name"] = shader.name;
    entry["path"] = shader.path;
    if (shader.materials) entry["materials"] = Json::UInt64{*shader.materials};
    entry["notes"] = jsonArray(shader.notes);
    addTotals(totalsOf({&shader, 1}), entry);
    addBuildJson(shader, entry);
    entry["passes"] = Json::arrayValue;
    for (const PassCounts& pass : shader.passes) entry["passes"].append(passJson(pass));
  }
  addTotals(totalsOf(summary.shaders), json["total"]);
  if (summary.project) {
    json["total"]["built"] = totalsOf(summary.shaders).built.digits;
    json["project"] = projectJson(*summary.project);
  }
  return json;
}

}  // namespace shadetrim
