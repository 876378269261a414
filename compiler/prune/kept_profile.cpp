#include <algorithm>

#include "base/error.h"
#include "base/formats/xml.h"
#include "base/text.h"
#include "compiler/prune/kept_files.h"
#include "compiler/prune/wanted_passes.h"

namespace shadetrim {
namespace {

constexpr uint64_t mostVariantsListed = 1000;

/// Writes a large set as rules. Its diagram falls into independent parts wherever all paths meet in one node,
/// and each part is the choice among its paths.
struct RuleWriter {
  const KeptSet& set;
  const KeywordSpace& space;
  uint64_t pathsLeft;
  std::vector<std::string> path{};
  std::vector<std::string> paths{};

  uint32_t levelOf(uint32_t node) const {
    return node <= KeptSet::kept ? set.keywordCount : set.nodes[node].keyword;
  }

  uint32_t nextMeeting(uint32_t start) const {
    std::set<std::pair<uint32_t, uint32_t>> frontier{{levelOf(start), start}};
    do {
      const KeptSet::Node node = set.nodes[frontier.extract(frontier.begin()).value().second];
      for (const uint32_t child : {node.off, node.on}) {
        if (child != KeptSet::dropped) frontier.emplace(levelOf(child), child);
      }
    } while (frontier.size() > 1);
    return frontier.begin()->second;
  }

  void walk(uint32_t node, uint32_t end) {
    if (node == KeptSet::dropped || pathsLeft == 0) return;
    if (node == end) {
      paths.push_back(join(path, " and "));
      --pathsLeft;
      return;
    }
    const std::string& keyword = space.keywords[set.nodes[node].keyword].name;
    path.push_back("not " + keyword);
    walk(set.nodes[node].off, end);
    path.back() = keyword;
    walk(set.nodes[node].on, end);
    path.pop_back();
  }

  std::vector<std::string> expressions() {
    std::vector<std::string> parts;
    for (uint32_t start = set.root; start != KeptSet::kept;) {
      const uint32_t end = nextMeeting(start);
      paths.clear();
      walk(start, end);
      parts.push_back(join(paths, "\n    or "));
      start = end;
    }
    return parts;
  }
};

// Some parts only repeat that a set has one entry.
bool dropsSomething(const std::string& expression, Funnel& funnel) {
  const Rule rule{.condition = *parseKeywordExpression(expression, {})};
  const std::vector<Clause> clauses = clausesOf(std::array{&rule}, funnel.space, funnel.diagram);
  return !funnel.diagram.isWithin(funnel.steps[0].left, allowedByAll(clauses, funnel.diagram));
}

Result<> addPassRules(const WantedPass& pass, const std::string& shaderName, uint64_t limit,
                      XmlElement& profile) {
  const Funnel& funnel = *pass.funnel;
  const auto add = [&](const char* element, const char* attribute, const std::string& value) -> XmlElement& {
    profile.children.push_back(
        {.name = element, .attributes = {{"shader", shaderName}, {"pass", funnel.pass}, {attribute, value}}});
    return profile.children.back();
  };
  const KeptSet set = funnel.diagram.extract(pass.wanted);
  if (set.size() <= mostVariantsListed) {
    set.forEach([&](const Key& key) {
      add("variant", "keywords", join(funnel.space.namesOf(key), " "));
      return true;
    });
  } else {
    RuleWriter writer{set, funnel.space, std::max(limit, limit + 1)};
    const std::vector<std::string> expressions = writer.expressions();
    if (writer.pathsLeft == 0)
      return checkVariantLimit(shaderName, funnel.pass, funnel.space.keywords, set, limit);
    for (const std::string& expression : expressions) {
      if (dropsSomething(expression, *pass.funnel)) add("rule", "expression", expression);
    }
    TRY(checkDiagramSize(funnel, {shaderName}));
  }
  for (size_t i = 0; i < funnel.space.keywords.size(); ++i) {
    if (!funnel.leftToRunTime.has(i)) continue;
    const Keyword& keyword = funnel.space.keywords[i];
    add("keyword", "name", keyword.name)
        .attributes.emplace_back("form", keyword.form == KeywordForm::UniformBranch
                                             ? "uniform_branch"
                                             : "specialization_constant");
  }
  return {};
}

XmlElement codeElement(const CodeOptions& options) {
  XmlElement code{.name = "code"};
  for (const Define& define : options.defines) {
    if (define.name == "MAX_VISIBLE_LIGHTS") code.attributes.emplace_back("max_visible_lights", define.value);
    if (define.name == "UNITY_REVERSED_Z")
      code.attributes.emplace_back("reversed_z", options.reversedZ ? "true" : "false");
  }
  if (options.glClipRange) code.attributes.emplace_back("gl_clip_range", "true");
  if (options.halfArithmetic) code.attributes.emplace_back("half_arithmetic", "true");
  return code;
}

}  // namespace

Result<std::string> keptProfile(Survey& survey) {
  XmlElement profile{.name = "profile", .attributes = {{"format", "1"}}};
  if (XmlElement code = codeElement(survey.pruner->profile.options); !code.attributes.empty())
    profile.children.push_back(std::move(code));
  TRY_ASSIGN(const std::vector<WantedPass> passes, wantedPasses(survey, false));
  for (const WantedPass& pass : passes) {
    const Shader& shader = pass.shader->subject.counted();
    const bool nameIsShared = std::ranges::any_of(survey.shaders, [&](const PrunedShader& other) {
      return other.subject.counted().path != shader.path &&
             shaderIsCalled(other.subject.counted(), shader.name);
    });
    TRY(addPassRules(pass, nameIsShared ? shader.path : shader.name, survey.pruner->choice.maxVariants,
                     profile));
  }
  return toXml(profile);
}

}  // namespace shadetrim
