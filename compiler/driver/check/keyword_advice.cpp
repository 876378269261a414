#include "compiler/driver/check/keyword_advice.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "base/text.h"
#include "runtime/pack/pack_contents.h"

namespace shadetrim {
namespace {

const char* wordForStage(Stage stage) {
  return stage == Stage::Vertex ? "vertex" : "fragment";
}

Stage otherStageThan(Stage stage) {
  return stage == Stage::Vertex ? Stage::Fragment : Stage::Vertex;
}

bool isSameLine(const Location& a, const Location& b) {
  return a.file == b.file && a.line == b.line;
}

std::vector<std::string> keywordsAmong(std::vector<std::string> entries) {
  std::erase(entries, "");
  return entries;
}

/// The name of the set's pragma, if that stands in the shader's own file, alone on one line.
std::string nameOfPragma(const KeywordSet& set, const Shader& shader, Sources& sources) {
  if (set.where.file != shader.path || set.where.line < 1) return {};
  const Result<std::string_view> text = sources.read(shader.path);
  if (!text) return {};
  std::string_view line = *text;
  for (int i = 1; i < set.where.line; ++i) line.remove_prefix(std::min(line.find('\n'), line.size() - 1) + 1);
  line = line.substr(0, line.find('\n'));
  line = trimSpace(line.substr(0, line.find("//")));
  const std::vector<std::string> words = splitWords(line, "# \t");
  const bool isPlain = line.starts_with('#') && line.find_first_of("\\/") == std::string_view::npos;
  return isPlain && words.size() > 1 && words[0] == "pragma" ? words[1] : "";
}

class SetAdviser {
 public:
  SetAdviser(const Pass& pass, const KeywordSet& set, std::string pragma, const PassSelection& selected,
             KeywordEffects& effects)
      : pass_(pass),
        set_(set),
        pragma_(std::move(pragma)),
        selected_(selected),
        effects_(effects),
        mask_(keyOfEntries(set.entries, selected.keywords)) {}

  void addTo(std::vector<KeywordAdvice>& advice) {
    const std::vector<std::vector<std::string>> groups = groupEntries();
    for (const std::vector<std::string>& group : groups) {
      if (group.size() > 1) advice.push_back(mergeEntries(group));
    }
    if (groups.size() == 1 || set_.onlyStage || !listsEntries() || pass_.entryPoints[0].empty() ||
        pass_.entryPoints[1].empty())
      return;
    for (const Stage stage : {Stage::Vertex, Stage::Fragment}) {
      if (isIgnoredBy(otherStageThan(stage))) advice.push_back(giveToStage(stage));
    }
  }

 private:
  Key keyOf(const std::string& entry) const { return keyOfEntries({&entry, 1}, selected_.keywords); }

  // False for a shortcut such as multi_compile_fog, and for the pragma of a stage that we do not compile.
  bool listsEntries() const {
    std::string plain = pragma_;
    for (const char* suffix : {"_local", "_vertex", "_fragment"}) plain = replaceAll(plain, suffix, "");
    return plain == "multi_compile" || plain == "shader_feature";
  }

  bool isIgnoredBy(Stage stage) {
    return std::ranges::all_of(set_.entries, [&](const std::string& entry) {
      return effects_.areAlike(stage, mask_, keyOf(entry), {});
    });
  }

  /// Groups the entries that give the same code. The first of each group is the one to keep.
  std::vector<std::vector<std::string>> groupEntries() {
    std::vector<std::string> entries = set_.entries;
    std::ranges::stable_partition(entries, &std::string::empty);
    std::vector<std::vector<std::string>> groups;
    for (const std::string& entry : entries) {
      const auto group = std::ranges::find_if(groups, [&](const std::vector<std::string>& known) {
        return effects_.areAlike(Stage::Vertex, mask_, keyOf(known[0]), keyOf(entry)) &&
               effects_.areAlike(Stage::Fragment, mask_, keyOf(known[0]), keyOf(entry));
      });
      if (group == groups.end())
        groups.push_back({entry});
      else
        group->push_back(entry);
    }
    return groups;
  }

  static std::string pragmaLine(std::string name, std::vector<std::string> entries) {
    // A shader_feature that names one keyword also has a variant without it, which this set must not get.
    if (entries.size() == 1) name = replaceAll(name, "shader_feature", "multi_compile");
    std::ranges::replace(entries, std::string(), std::string("_"));
    return fmt::format("#pragma {} {}", name, join(entries, " "));
  }

  KeywordAdvice mergeEntries(const std::vector<std::string>& group) {
    KeywordAdvice advice{
        .kind = group[0].empty() ? KeywordAdvice::Kind::Unused : KeywordAdvice::Kind::SameCode,
        .where = set_.where,
        .passes = {pass_.name},
        .keywords = {group.begin() + 1, group.end()},
        .sameAs = group[0]};
    advice.saved = savedByMerging(keyOfEntries(advice.keywords, selected_.keywords), keyOf(group[0]));
    advice.addition = "#pragma skip_variants " + join(advice.keywords, " ");
    const auto needsDeclaration = [&](const std::string& entry) { return effects_.needsDeclaration(entry); };
    if (std::ranges::any_of(advice.keywords, needsDeclaration)) return advice;

    const bool isWhollyUnused = group.size() == set_.entries.size() && isIgnoredBy(Stage::Vertex) &&
                                isIgnoredBy(Stage::Fragment) && !needsDeclaration(group[0]);
    if (isWhollyUnused && (listsEntries() || pragma_ == "multi_compile_fog")) {
      advice.kind = KeywordAdvice::Kind::Unused;
      advice.replacement = "";
    } else if (listsEntries()) {
      std::vector<std::string> rest = set_.entries;
      for (const std::string& keyword : advice.keywords) std::erase(rest, keyword);
      advice.replacement = pragmaLine(pragma_, rest);
    }
    return advice;
  }

  Count savedByMerging(const Key& removed, const Key& standIn) const {
    Diagram diagram(selected_.kept.keywordCount);
    const Diagram::Set kept = diagram.adopt(selected_.kept);
    const Diagram::Set stays = diagram.allOff(removed);
    const Diagram::Set moved =
        diagram.both(diagram.ignoring(diagram.both(kept, diagram.complement(stays)), mask_),
                     diagram.matching({standIn}, mask_));
    return countOf(selected_.kept) -
           countOf(diagram.extract(diagram.either(diagram.both(kept, stays), moved)));
  }

  KeywordAdvice giveToStage(Stage stage) const {
    Key seenByOther;
    for (const KeywordSet& set : pass_.keywordSets) {
      if (set.onlyStage != stage) seenByOther = seenByOther | keyOfEntries(set.entries, selected_.keywords);
    }
    Diagram diagram(selected_.kept.keywordCount);
    const Diagram::Set before = diagram.clearing(diagram.adopt(selected_.kept), ~seenByOther);
    return {
        .kind = KeywordAdvice::Kind::OneStage,
        .where = set_.where,
        .passes = {pass_.name},
        .keywords = keywordsAmong(set_.entries),
        .stage = stage,
        .saved = countOf(diagram.extract(before)) - countOf(diagram.extract(diagram.clearing(before, mask_))),
        .replacement = pragmaLine(pragma_ + "_" + wordForStage(stage), set_.entries)};
  }

  const Pass& pass_;
  const KeywordSet& set_;
  std::string pragma_;
  const PassSelection& selected_;
  KeywordEffects& effects_;
  Key mask_;
};

bool mayBeAdvisedOn(const KeywordSet& set, const Pass& pass, std::span<const Keyword> keywords) {
  const Key mask = keyOfEntries(set.entries, keywords);
  const auto overlaps = [&](const KeywordSet& other) {
    return &other != &set && !(keyOfEntries(other.entries, keywords) & mask).empty();
  };
  // Unity decides how to draw from whether a shader declares these.
  const auto steersEngine = [](const std::string& entry) { return entry.ends_with("INSTANCING_ON"); };
  return !set.fromPipeline && (mask & ~variantKeywords(keywords)).empty() &&
         std::ranges::none_of(pass.keywordSets, overlaps) && std::ranges::none_of(set.entries, steersEngine);
}

std::string listInWords(std::vector<std::string> words) {
  if (words.size() < 2) return join(words, "");
  const std::string last = words.back();
  words.pop_back();
  return join(words, ", ") + " and " + last;
}

}  // namespace

std::vector<KeywordAdvice> adviseOnPass(const Shader& shader, const PassSelection& selected,
                                        KeywordEffects& effects, Sources& sources) {
  const Pass& pass = shader.passes[selected.pass];
  std::vector<KeywordAdvice> advice;
  for (const KeywordSet& set : pass.keywordSets) {
    if (mayBeAdvisedOn(set, pass, selected.keywords))
      SetAdviser(pass, set, nameOfPragma(set, shader, sources), selected, effects).addTo(advice);
  }
  return advice;
}

std::vector<KeywordAdvice> joinAdvice(const Shader& shader, const std::vector<KeywordAdvice>& ofPasses) {
  const auto changeOf = [](const KeywordAdvice& one) {
    return std::tie(one.where.file, one.where.line, one.kind, one.keywords, one.sameAs, one.stage,
                    one.replacement);
  };
  std::vector<KeywordAdvice> joined;
  for (const KeywordAdvice& one : ofPasses) {
    const auto known = std::ranges::find(joined, changeOf(one), changeOf);
    if (known == joined.end()) {
      joined.push_back(one);
    } else {
      known->passes.push_back(one.passes[0]);
      known->saved = known->saved + one.saved;
    }
  }
  for (KeywordAdvice& advice : joined) {
    const auto hasPragma = [&](const Pass& pass) {
      return std::ranges::any_of(pass.keywordSets,
                                 [&](const KeywordSet& set) { return isSameLine(set.where, advice.where); });
    };
    if (static_cast<size_t>(std::ranges::count_if(shader.passes, hasPragma)) > advice.passes.size())
      advice.replacement.reset();
    if (advice.replacement) advice.addition.clear();
  }
  std::erase_if(joined, [](const KeywordAdvice& advice) {
    return advice.saved == Count{} || (!advice.replacement && advice.addition.empty());
  });
  std::ranges::stable_sort(joined, std::greater(), &KeywordAdvice::saved);
  return joined;
}

std::string describeAdvice(const KeywordAdvice& advice) {
  std::vector<std::string> quoted;
  for (const std::string& pass : advice.passes) quoted.push_back("'" + pass + "'");
  const std::string passes = (quoted.size() == 1 ? "pass " : "passes ") + listInWords(quoted);
  std::vector<std::string> named = advice.keywords;
  if (advice.kind == KeywordAdvice::Kind::Unused && !advice.sameAs.empty())
    named.insert(named.begin(), advice.sameAs);
  const std::string keywords = listInWords(named);
  const char* ending = named.size() == 1 ? "s" : "";

  std::string change = fmt::format("add `{}` there", advice.addition);
  if (advice.replacement)
    change =
        advice.replacement->empty() ? "remove this line" : fmt::format("write `{}`", *advice.replacement);
  std::string finding = fmt::format("{} change{} no code", keywords, ending);
  std::string noun = advice.saved == Count{"1"} ? "variant" : "variants";
  if (advice.kind == KeywordAdvice::Kind::SameCode) {
    finding = fmt::format("{} give{} the same code as {}", keywords, ending, advice.sameAs);
    change = fmt::format("use {} instead, and {}", advice.sameAs, change);
  } else if (advice.kind == KeywordAdvice::Kind::OneStage) {
    finding = fmt::format("only the {} stage reads {}", wordForStage(advice.stage), keywords);
    noun += fmt::format(" of the {} stage", wordForStage(otherStageThan(advice.stage)));
  }
  return fmt::format("{} in {}; {} to save {} {}", finding, passes, change, advice.saved.grouped(), noun);
}

}  // namespace shadetrim
