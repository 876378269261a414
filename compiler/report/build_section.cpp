#include "compiler/report/build_section.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "compiler/report/html.h"
#include "compiler/report/places.h"
#include "compiler/report/summary_text.h"
#include "compiler/report/text_table.h"

namespace shadetrim {
namespace {

constexpr std::string_view adviceCaveat = "each figure is for that change alone";

/// The positions of the shaders that we or Unity's log have in the build, the largest first.
std::vector<size_t> shadersOfBuild(const std::vector<ShaderCounts>& shaders) {
  std::vector<size_t> order;
  for (size_t i = 0; i < shaders.size(); ++i) {
    if (shaders[i].built != Count{} || (shaders[i].actual && shaders[i].actual->variants > 0))
      order.push_back(i);
  }
  std::ranges::stable_sort(order, std::greater(), [&](size_t i) { return shaders[i].built; });
  return order;
}

std::string blankIfZero(uint64_t number) {
  return number == 0 ? "" : groupDigits(std::to_string(number));
}

/// The headings, and then a row for each shader of `order`. Columns from logs are there if a log fills them.
TextRows buildRows(const std::vector<ShaderCounts>& shaders, const std::vector<size_t>& order) {
  const auto any = [&](auto test) { return std::ranges::any_of(shaders, test); };
  const bool hasActual = any([](const ShaderCounts& shader) { return shader.actual.has_value(); });
  const bool hasSeconds =
      any([](const ShaderCounts& shader) { return shader.actual && shader.actual->seconds; });
  const bool hasRecorded = any([](const ShaderCounts& shader) { return shader.recorded > 0; });
  const double total = std::max(totalsOf(shaders).built.approximately(), 1.0);
  TextRows rows{{"shader", "built", "share", "materials"}};
  if (hasActual) rows[0].emplace_back("Unity's log");
  if (hasSeconds) rows[0].emplace_back("seconds");
  if (hasRecorded) rows[0].emplace_back("recorded");
  for (const size_t i : order) {
    const ShaderCounts& shader = shaders[i];
    const Count built = shader.built.value_or(Count{});
    const ActualShader actual = shader.actual.value_or(ActualShader{});
    std::vector<std::string>& row = rows.emplace_back(
        std::vector{shader.name, built.grouped(), fmt::format("{:.0f}%", 100 * built.approximately() / total),
                    blankIfZero(shader.materials.value_or(0))});
    if (hasActual) row.push_back(shader.actual ? groupDigits(std::to_string(actual.variants)) : "");
    if (hasSeconds) row.push_back(actual.seconds ? fmt::format("{:.2f}", *actual.seconds) : "");
    if (hasRecorded) row.push_back(blankIfZero(shader.recorded));
  }
  return rows;
}

std::string describeBuild(const Summary& summary) {
  const auto isBuilt = [](const ShaderCounts& shader) { return shader.built != Count{}; };
  const Count built = totalsOf(summary.shaders).built;
  const char* qualifier = summary.project->isBound ? "at most " : "";
  if (!summary.project->hasScenes) qualifier = "up to about ";
  std::string text = fmt::format("Unity builds {}{} variant{} of {}", qualifier, built.grouped(),
                                 built.digits == "1" ? "" : "s",
                                 counted(std::ranges::count_if(summary.shaders, isBuilt), "shader"));
  uint64_t actual = 0;
  for (const ShaderCounts& shader : summary.shaders) actual += shader.actual ? shader.actual->variants : 0;
  if (actual > 0) text += "; its log has " + blankIfZero(actual);
  return text;
}

std::vector<std::string> placeNames(const Suggestion& suggestion) {
  std::vector<std::string> names;
  names.reserve(suggestion.places.size());
  for (const Location& place : suggestion.places) names.push_back(placeText(place));
  return names;
}

std::string adviceText(const std::vector<Advice>& advice, bool inFull) {
  constexpr size_t placesInBrief = 3;
  constexpr size_t freeInBrief = 4;
  if (advice.empty()) return {};
  std::string text = fmt::format("what to do ({})\n", adviceCaveat);
  const size_t width = advice[0].saved.grouped().size();
  const std::string indent(width + std::string_view("  saves   ").size(), ' ');
  size_t shown = 0;
  for (const auto& [suggestion, saved] : advice) {
    // The largest savings often cost most, so those that are free are shown too.
    const bool isFree = suggestion.givesUp.starts_with("nothing");
    if (!inFull && shown >= linesInBrief + (isFree ? freeInBrief : 0)) continue;
    ++shown;
    text += fmt::format("  saves {:>{}}  {}\n", saved.grouped(), width, suggestion.change);
    std::vector<std::string> places = placeNames(suggestion);
    if (!inFull && places.size() > placesInBrief + 1) {
      places[placesInBrief] = fmt::format("and {} more", places.size() - placesInBrief);
      places.resize(placesInBrief + 1);
    }
    if (!places.empty()) text += indent + "in " + join(places, ", ") + "\n";
    text += indent + "gives up " + suggestion.givesUp + "\n";
  }
  if (shown < advice.size())
    text += fmt::format("  and {} more (--full lists them)\n", advice.size() - shown);
  return text + "\n";
}

}  // namespace

std::string buildText(const Summary& summary, bool inFull) {
  TextRows rows = buildRows(summary.shaders, shadersOfBuild(summary.shaders));
  for (size_t i = 1; i < rows.size(); ++i) rows[i][0].insert(0, "  ");
  const std::string table = listText(std::move(rows), "", inFull);
  return fmt::format("{}\n{}\n\n{}{}", describeProject(*summary.project), describeBuild(summary),
                     table.empty() ? "" : table + "\n", adviceText(summary.project->advice, inFull));
}

std::string buildHtml(const Summary& summary) {
  const std::vector<size_t> order = shadersOfBuild(summary.shaders);
  const TextRows table = buildRows(summary.shaders, order);
  std::string headings = "<th>shader<th>built<th>";
  for (size_t i = 2; i < table[0].size(); ++i) headings += "<th>" + html(table[0][i]);
  std::string rows;
  for (size_t row = 1; row < table.size(); ++row) {
    const ShaderCounts& shader = summary.shaders[order[row - 1]];
    const std::string name = html(shader.name);
    rows += fmt::format(
        "<tr><td>{}<td>{}{}",
        shader.passes.empty() ? name : fmt::format("<a href=#shader{}>{}</a>", order[row - 1], name),
        table[row][1],
        barCell(shader.built.value_or(Count{}).approximately(),
                summary.shaders[order[0]].built.value_or(Count{}).approximately(), "kept"));
    for (size_t i = 2; i < table[row].size(); ++i) rows += "<td>" + table[row][i];
    rows += "\n";
  }
  std::string advice;
  for (const Advice& one : summary.project->advice) {
    std::string places;
    for (const std::string& place : placeNames(one.suggestion)) places += html(place) + "<br>";
    advice +=
        fmt::format("<tr><td class=prose>{}<td>{}<td class=prose>{}<td class='prose soft'>{}\n",
                    html(one.suggestion.change), one.saved.grouped(), html(one.suggestion.givesUp), places);
  }
  std::string page = fmt::format("<h2>What is built</h2><p class=soft>{}. {}.</p>\n{}",
                                 html(describeProject(*summary.project)), html(describeBuild(summary)),
                                 sortableTableHtml(headings, rows));
  if (advice.empty()) return page;
  return page + fmt::format("<h2>What to do</h2><p class=soft>The savings overlap: {}.</p>\n", adviceCaveat) +
         sortableTableHtml("<th>change<th>saves<th class=prose>the game gives up<th class=prose>where",
                           advice);
}

}  // namespace shadetrim
