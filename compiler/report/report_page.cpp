#include "compiler/report/report_page.h"

#include <algorithm>
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <cmath>

#include "base/error.h"
#include "base/text.h"
#include "compiler/report/build_section.h"
#include "compiler/report/html.h"
#include "compiler/report/page_assets.h"
#include "compiler/report/summary_text.h"

namespace shadetrim {
namespace {

std::string base64Of(std::string_view bytes) {
  namespace iterators = boost::archive::iterators;
  using Encoder = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
  std::string text(Encoder(bytes.data()), Encoder(bytes.data() + bytes.size()));
  return text.append((3 - bytes.size() % 3) % 3, '=');
}

// Counts fall by many orders of magnitude, so a bar is as long as its count has digits.
std::string funnelHtml(const PassCounts& pass) {
  const auto length = [](const Count& count) { return std::log10(count.approximately() + 1); };
  const double longest = length(std::max(pass.declared(), pass.emitted));
  const auto row = [&](const std::string& label, const Count& count, std::string_view kind) {
    return fmt::format("<tr><td>{}{}<td>{}", html(label), barCell(length(count), longest, kind),
                       count.grouped());
  };
  std::string rows;
  for (const StepCount& step : pass.steps) {
    rows += row(step.label, step.variants, &step == &pass.steps.back() ? "kept" : "") +
            fmt::format("<td>{}<td>{}\n", step.programs[0].grouped(), step.programs[1].grouped());
  }
  if (pass.emitted != pass.kept()) rows += row("emitted by compile", pass.emitted, "kept") + "\n";
  if (pass.distinct) {
    rows += fmt::format("<tr><td>programs that differ<td><td><td>{}<td>{}\n",
                        groupDigits(std::to_string((*pass.distinct)[0])),
                        groupDigits(std::to_string((*pass.distinct)[1])));
  }
  return tableHtml(
      "<th>step<th class=chart>logarithmic scale<th>variants<th>vertex programs<th>fragment programs", rows);
}

std::string rankingHtml(const std::vector<KeywordCost>& ranking) {
  double mostInstructions = 0;
  for (const KeywordCost& cost : ranking)
    mostInstructions = std::max(mostInstructions, cost.instructions.value_or(0));
  std::string rows;
  for (const KeywordCost& cost : ranking) {
    rows += fmt::format("<tr><td><code>{}</code><td>{}{}", html(cost.keyword), cost.savedIfOff.grouped(),
                        barCell(cost.savedIfOff.approximately(), ranking[0].savedIfOff.approximately(), ""));
    if (mostInstructions > 0) {
      rows += "<td>" +
              (cost.instructions ? fmt::format("{:+}", std::lround(*cost.instructions)) : "not measured") +
              barCell(cost.instructions.value_or(0), mostInstructions, "cost");
    }
    rows += "\n";
  }
  return sortableTableHtml(mostInstructions > 0
                               ? "<th>keyword<th>variants it adds<th><th>instructions it adds<th>"
                               : "<th>keyword<th>variants it adds<th>",
                           rows);
}

std::string shaderHtml(const ShaderCounts& shader, size_t number) {
  std::string text = fmt::format("<h2 id=shader{}>{}</h2><p class=soft>{}</p>\n{}", number, html(shader.name),
                                 html(shader.path), listHtml("", shader.notes));
  const auto largest = std::ranges::max_element(shader.passes, {}, &PassCounts::kept);
  for (const PassCounts& pass : shader.passes) {
    text += fmt::format("<details{}><summary><b>{}</b> keeps {} of {}</summary>\n{}{}{}</details>\n",
                        &pass == &*largest ? " open" : "", html(pass.name), pass.kept().grouped(),
                        pass.declared().grouped(), funnelHtml(pass), listHtml("", remarksOn(pass)),
                        rankingHtml(pass.ranking));
  }
  return text;
}

/// The overview, if there are several, and then each; those that keep most come first.
std::string shadersHtml(const std::vector<ShaderCounts>& shaders) {
  std::vector<std::pair<Totals, size_t>> bySize;
  for (size_t i = 0; i < shaders.size(); ++i) {
    if (!shaders[i].passes.empty()) bySize.emplace_back(totalsOf({&shaders[i], 1}), i);
  }
  std::ranges::sort(bySize, [](const auto& a, const auto& b) {
    return a.first.kept != b.first.kept ? a.first.kept > b.first.kept : a.second < b.second;
  });
  std::string rows;
  std::string sections;
  for (const auto& [totals, i] : bySize) {
    sections += shaderHtml(shaders[i], i);
    rows += fmt::format("<tr><td><a href=#shader{}>{}</a><td>{}{}<td>{}<td>{}\n", i, html(shaders[i].name),
                        totals.kept.grouped(),
                        barCell(totals.kept.approximately(), bySize[0].first.kept.approximately(), "kept"),
                        totals.emitted.grouped(), totals.declared.grouped());
  }
  if (bySize.size() < 2) return sections;
  return "<h2>Shaders</h2>\n" + sortableTableHtml("<th>shader<th>kept<th><th>emitted<th>declared", rows) +
         sections;
}

std::string findingsHtml(const std::string& heading, const Diagnostics& findings) {
  std::vector<std::string> items;
  for (const Diagnostic& finding : findings) items.push_back(describeFinding(finding));
  if (items.empty()) return {};
  return fmt::format("<details><summary><b>{}</b> ({})</summary>{}</details>\n", heading, items.size(),
                     listHtml("", items));
}

std::string projectHtml(const ProjectSummary& project) {
  return "<h2>Project</h2>\n" + listHtml("Pipeline assets and their renderers", project.pipelines) +
         listHtml("What the files do not settle", project.unsettled) +
         "<details><summary><b>Keywords of all shaders</b></summary>" + rankingHtml(project.keywords) +
         "</details>\n" + findingsHtml("Unresolved shaders", project.unresolved) +
         findingsHtml("Missing assets", project.missing) +
         findingsHtml("Recorded variants that the settings strip", project.stale);
}

std::string tileHtml(const ReportTile& tile) {
  std::string pictures;
  for (const ReportTile::Picture& picture : tile.pictures) {
    pictures += fmt::format(
        "<figure><img alt=\"{0}\" src=\"data:image/png;base64,{1}\"><figcaption>{0}</figcaption></figure>",
        html(picture.label), base64Of(picture.png));
  }
  return fmt::format(
      "<div class='tile{}'><div class=pictures>{}</div><b>{}{}, {}</b><code>{}</code>{}</div>\n",
      tile.failed                ? " failed"
      : tile.pictures.size() > 1 ? " wide"
                                 : "",
      pictures, tile.failed ? "Failed: " : "", html(tile.shader), html(tile.pass),
      tile.keywords.empty() ? "no keywords" : html(join(tile.keywords, " ")),
      tile.details.empty() ? "" : "<pre>" + html(tile.details) + "</pre>");
}

std::string sheetHtml(std::span<const ReportTile> tiles) {
  std::string sheet;
  for (const bool failed : {true, false}) {
    for (const ReportTile& tile : tiles) sheet += tile.failed == failed ? tileHtml(tile) : "";
  }
  return sheet.empty()
             ? ""
             : "<h2>Variants</h2><p class=soft>Each draws a ball before a wall, with seeded textures and "
               "values. The checkerboard is where it draws nothing. A difference is black where two builds "
               "agree, then red to yellow; NaN is magenta.</p>"
               "<div class=sheet>\n" +
                   sheet + "</div>\n";
}

std::string totalsHtml(const Summary& summary, std::span<const ReportTile> tiles) {
  std::string cards;
  const auto add = [&](const std::string& number, std::string_view label, std::string_view kind = "") {
    cards += fmt::format("<div class='{}'><b>{}</b>{}</div>", kind, number, label);
  };
  if (!summary.shaders.empty()) {
    const Totals totals = totalsOf(summary.shaders);
    if (summary.project)
      add(totals.built.grouped(), summary.project->isBound ? "variants built, at most" : "variants built");
    if (totals.declared != totals.kept) add(totals.declared.grouped(), "variants declared");
    add(totals.kept.grouped(), "variants kept");
    if (totals.emitted != totals.kept) add(totals.emitted.grouped(), "emitted by compile");
  }
  if (!tiles.empty()) {
    const auto failed = std::ranges::count_if(tiles, &ReportTile::failed);
    add(groupDigits(std::to_string(tiles.size())), "checked");
    add(groupDigits(std::to_string(failed)), "failed", failed > 0 ? "bad" : "good");
  }
  return "<div class=totals>" + cards + "</div>\n";
}

}  // namespace

std::string reportPage(const std::string& title, std::span<const std::string> errors, const Summary& summary,
                       std::span<const ReportTile> tiles, std::string_view verdict) {
  std::string page = fmt::format(
      "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n"
      "<meta name=viewport content='width=device-width, initial-scale=1'>\n"
      "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; img-src data:; style-src "
      "'unsafe-inline'; script-src 'unsafe-inline'\">\n"
      "<title>{0}</title>\n<style>{1}</style>\n<h1>{0}</h1>\n",
      html(title), pageStyle);
  page += totalsHtml(summary, tiles);
  if (!errors.empty()) page += "<div class=errors>" + listHtml("", errors) + "</div>\n";
  if (!verdict.empty())
    page += "<details open><summary><b>What was checked</b></summary><pre>" + html(verdict) +
            "</pre></details>\n";
  const bool anyFailed = std::ranges::any_of(tiles, &ReportTile::failed);
  if (anyFailed) page += sheetHtml(tiles);
  if (summary.project) page += buildHtml(summary) + projectHtml(*summary.project);
  page += shadersHtml(summary.shaders);
  return page + (anyFailed ? "" : sheetHtml(tiles)) +
         fmt::format("<script>{}</script>\n</html>\n", pageScript);
}

}  // namespace shadetrim
