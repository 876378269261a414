#include "compiler/unity/table_facts.h"

#include "base/text.h"
#include "compiler/shader/project_folders.h"

namespace shadetrim {

EditorVersion parseVersion(std::string_view text) {
  std::vector<int64_t> numbers = versionNumbers(text);
  numbers.resize(3);
  return {numbers[0], numbers[1], numbers[2]};
}

EditorVersion usualEditorOf(UrpRelease release) {
  constexpr std::array<EditorVersion, 3> editors{{{2022, 3, 4}, {6000, 0, 31}, {6000, 1, 5}}};
  return editors[static_cast<size_t>(release)];
}

TableFacts::TableFacts(UrpRelease release, EditorVersion editor) : editor_(editor) {
  add(release == UrpRelease::Urp14 ? "urp14" : "urp17");
  add("urp17_1", release == UrpRelease::Urp17_1);
}

void TableFacts::add(const std::string& name, bool holds) {
  if (holds) names_.insert(name);
}

bool TableFacts::meet(const KeywordExpression& condition) const {
  std::set<std::string> holding;
  for (const std::string& name : condition.keywords()) {
    const bool isVersion = name.starts_with("v20") || name.starts_with("v60");
    if (isVersion ? parseVersion(replaceAll(name.substr(1), "_", ".")) <= editor_ : names_.contains(name))
      holding.insert(name);
  }
  return condition.holds(holding);
}

}  // namespace shadetrim
