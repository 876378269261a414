#include "compiler/report/summary_text.h"

#include <algorithm>
#include <map>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "compiler/report/build_section.h"
#include "compiler/report/text_table.h"

namespace shadetrim {
namespace {

constexpr size_t shadersInBrief = 3;  // with more, each pass gets one line instead of its funnel

std::string rankingText(const std::vector<KeywordCost>& ranking, std::string_view indent, bool inFull) {
  TextRows rows{{"variants saved by fixing a keyword", "off", "on"}};
  for (const KeywordCost& cost : ranking)
    rows.push_back({"  " + cost.keyword, cost.savedIfOff.grouped(), cost.savedIfOn.grouped()});
  return listText(std::move(rows), indent, inFull);
}

std::string funnelText(const PassCounts& pass, bool inFull) {
  TextRows rows{{pass.name, "variants", "vertex", "fragment"}};
  for (const StepCount& step : pass.steps)
    rows.push_back(
        {"  " + step.label, step.variants.grouped(), step.programs[0].grouped(), step.programs[1].grouped()});
  rows.push_back({"  kept", pass.kept().grouped()});
  if (pass.built) rows.push_back({"  built, over all stages and APIs", pass.built->grouped()});
  if (pass.emitted != pass.kept()) rows.push_back({"  emitted by compile", pass.emitted.grouped()});
  if (pass.distinct) {
    rows.push_back({"  programs that differ", "", groupDigits(std::to_string((*pass.distinct)[0])),
                    groupDigits(std::to_string((*pass.distinct)[1]))});
  }
  for (const std::string& remark : remarksOn(pass)) rows.push_back({"  " + remark});
  constexpr double worthRanking = 16;
  const bool ranks = inFull || pass.kept().approximately() > worthRanking;
  return alignedText(rows, "  ") + (ranks ? rankingText(pass.ranking, "    ", inFull) : "");
}

std::string titleOf(const ShaderCounts& shader) {
  std::string title = fmt::format("{} ({}", shader.name, shader.path);
  if (shader.materials) title += ", " + counted(*shader.materials, "material");
  return title + ")";
}

std::string shaderText(const ShaderCounts& shader, bool inFull) {
  std::string text = titleOf(shader) + "\n";
  for (const std::string& note : shader.notes) text += "  note: " + note + "\n";
  for (const PassCounts& pass : shader.passes) text += "\n" + funnelText(pass, inFull);
  return text + "\n";
}

// The steps that a pass does not have leave its count as it was.
std::string overviewText(const std::vector<ShaderCounts>& shaders) {
  const std::vector<std::vector<std::string>> columns{
      {"declared"}, {"valid"}, {"settings", "engine", "profile"}, {"materials", "collections"}};
  TextRows rows{{"", "declared", "valid", "allowed", "used", "kept", "emitted"}};
  std::vector<std::string> lacking;
  for (const ShaderCounts& shader : shaders) {
    rows.push_back({titleOf(shader)});
    for (const std::string& note : shader.notes) rows.push_back({"  note: " + note});
    for (const PassCounts& pass : shader.passes) {
      std::vector<std::string> row{"  " + pass.name};
      for (const std::vector<std::string>& steps : columns) {
        row.push_back(row.back());
        for (const StepCount& step : pass.steps) {
          if (std::ranges::count(steps, step.name) > 0) row.back() = step.variants.grouped();
        }
      }
      row.insert(row.end(), {pass.kept().grouped(), pass.emitted.grouped()});
      if (pass.distinct)
        row.push_back(groupDigits(std::to_string((*pass.distinct)[0] + (*pass.distinct)[1])));
      if (row.size() > rows[0].size()) rows[0].emplace_back("programs");
      rows.push_back(std::move(row));
      for (const std::string& keyword : pass.lacking) {
        if (std::ranges::count(lacking, keyword) == 0) lacking.push_back(keyword);
      }
    }
  }
  if (!lacking.empty())
    rows.push_back({"\nnot emitted where our library's pass lacks them: " + join(lacking, ", ")});
  return alignedText(rows, "") + "--full shows each pass by stage, with its keywords ranked\n\n";
}

std::string largestPassesText(const std::vector<ShaderCounts>& shaders) {
  std::multimap<double, std::vector<std::string>, std::greater<>> bySize;
  for (const ShaderCounts& shader : shaders) {
    for (const PassCounts& pass : shader.passes) {
      bySize.emplace(pass.kept().approximately(),
                     std::vector{fmt::format("  {}, {}", shader.name, pass.name), pass.kept().grouped()});
    }
  }
  TextRows rows{{"the largest passes", "kept"}};
  for (const auto& [size, row] : bySize) {
    if (rows.size() <= linesInBrief) rows.push_back(row);
  }
  return alignedText(rows, "") + "\n";
}

std::string findingsText(const std::string& heading, const Diagnostics& findings, bool inFull) {
  TextRows rows{{fmt::format("{} ({})", heading, findings.size())}};
  for (const Diagnostic& finding : findings) rows.push_back({"  " + describeFinding(finding)});
  return findings.empty() ? "" : listText(std::move(rows), "", inFull) + "\n";
}

std::string projectText(const ProjectSummary& project, bool inFull) {
  std::string text;
  if (inFull) {
    text = "pipeline assets and their renderers\n";
    for (const std::string& pipeline : project.pipelines) text += "  " + pipeline + "\n";
    text += "\n" + rankingText(project.keywords, "", inFull) + "\n";
  }
  if (!project.unsettled.empty()) text += "what the files do not settle\n";
  for (const std::string& note : project.unsettled) text += "  " + note + "\n";
  if (!project.unsettled.empty()) text += "\n";
  return text + findingsText("unresolved shaders", project.unresolved, true) +
         findingsText("missing assets", project.missing, true) +
         findingsText("recorded variants that the settings strip", project.stale, inFull);
}

}  // namespace

std::vector<std::string> remarksOn(const PassCounts& pass) {
  if (!pass.removedBecause.empty()) return {pass.removedBecause};
  std::vector<std::string> remarks;
  if (pass.materialSets && pass.materialSets->digits != "1") {
    remarks.push_back(fmt::format("{} combinations of pipeline keywords, {} sets of material keywords",
                                  pass.combinations->grouped(), pass.materialSets->grouped()));
  }
  if (pass.withStale)
    remarks.push_back(fmt::format("{} with the material keywords of stale entries, which Unity may take too",
                                  pass.withStale->grouped()));
  if (!pass.lacking.empty()) remarks.push_back("in this pass our library lacks " + join(pass.lacking, ", "));
  if (!pass.emittedAs.empty() && pass.emittedAs != pass.name)
    remarks.push_back("compile writes it as " + pass.emittedAs);
  return remarks;
}

std::string describeProject(const ProjectSummary& project) {
  return fmt::format("{}: URP {}, for {} with {}{}", project.folder,
                     project.urpVersion.empty() ? "unknown" : project.urpVersion, project.platform,
                     join(project.apis, " and "), project.stereo ? ", in stereo" : "");
}

std::string describeFinding(const Diagnostic& finding) {
  return replaceAll(toString(finding), ": warning: ", ": ");
}

std::string summaryText(const Summary& summary, bool inFull) {
  std::string text = summary.project ? buildText(summary, inFull) : "";
  const auto hasPasses = [](const ShaderCounts& shader) { return !shader.passes.empty(); };
  if (inFull || std::cmp_less_equal(std::ranges::count_if(summary.shaders, hasPasses), shadersInBrief)) {
    for (const ShaderCounts& shader : summary.shaders)
      text += hasPasses(shader) ? shaderText(shader, inFull) : "";
  } else {
    text += (summary.wholeProject ? "" : overviewText(summary.shaders)) + largestPassesText(summary.shaders);
  }
  if (summary.project) text += projectText(*summary.project, inFull);
  if (summary.shaders.empty()) return text;
  const Totals totals = totalsOf(summary.shaders);
  return text + fmt::format("in all: {} declared, {} kept, {} emitted\n", totals.declared.grouped(),
                            totals.kept.grouped(), totals.emitted.grouped());
}

}  // namespace shadetrim
