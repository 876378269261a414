#include <algorithm>

#include "base/error.h"
#include "base/formats/xml.h"
#include "base/text.h"
#include "compiler/driver/prune/kept_files.h"
#include "compiler/driver/prune/wanted_passes.h"

namespace shadetrim {
namespace {

constexpr uint64_t mostVariantsListed = 1000;

/// Writes a large set as rules. Its diagram falls into independent parts wherever all paths meet in one node,
/// and each part is the choice among its paths.
struct PathRuleWriter {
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
Result<bool> dropsSomething(const std::string& expression, Funnel& funnel) {
  Rule rule;
  TRY_ASSIGN(rule.condition, parseKeywordExpression(expression, {}));
  const std::vector<Clause> clauses = clausesOf(std::array{&rule}, funnel.space, funnel.diagram);
  return !funnel.diagram.isWithin(funnel.steps[0].left, allowedByAll(clauses, funnel.diagram));
}

/// Adds the elements about one pass.
struct PassElements {
  XmlElement& profile;
  std::string shaderName;
  std::string pass;
  const char* scope = nullptr;

  XmlElement& add(const char* name) const {
    XmlElement& element = profile.children.emplace_back();
    element = {.name = name, .attributes = {{"shader", shaderName}, {"pass", pass}}};
    if (scope) element.attributes.emplace_back("for", scope);
    return element;
  }
};

Result<> addPassRules(Funnel& funnel, Diagram::Set wanted, uint64_t limit, const PassElements& elements) {
  const std::string& shaderName = elements.shaderName;
  const auto add = [&](const char* name, const char* attribute, const std::string& value) -> XmlElement& {
    XmlElement& element = elements.add(name);
    element.attributes.emplace_back(attribute, value);
    return element;
  };
  if (wanted == Diagram::nothing) {
    elements.add("skip");
    return {};
  }
  const KeptSet set = funnel.diagram.extract(wanted);
  if (set.size() <= mostVariantsListed) {
    set.forEach([&](const Key& key) {
      add("variant", "keywords", join(funnel.space.namesOf(key), " "));
      return true;
    });
  } else {
    // One path more than the limit shows that it was passed.
    PathRuleWriter writer{set, funnel.space, std::min(limit, UINT64_MAX - 1) + 1};
    const std::vector<std::string> expressions = writer.expressions();
    if (writer.pathsLeft == 0)
      return checkVariantLimit(shaderName, funnel.pass, funnel.space.keywords, set, limit);
    for (const std::string& expression : expressions) {
      TRY_ASSIGN(const bool isNeeded, dropsSomething(expression, funnel));
      if (isNeeded) add("rule", "expression", expression);
    }
    TRY(checkDiagramSize(funnel, {shaderName}));
    // Beside a project, keywords that only our pass has stay off unless they are named.
    if (elements.scope) add("vary", "keywords", join(funnel.space.namesOf(set.keywordsEver(true)), " "));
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

/// `inputs` all stand for one shader.
Result<> addEmittedRules(std::span<const PrunedShader* const> inputs, size_t ownPass, const Pruner& pruner,
                         const PassElements& elements) {
  std::vector<const KeptSet*> emitted;
  for (const PrunedShader* shader : inputs) {
    for (const PrunedPass& pass : shader->passes) {
      if (pass.emitted && pass.emitted->pass == ownPass) emitted.push_back(&pass.emitted->kept);
    }
  }
  if (emitted.empty()) {
    if (pruner.choice.passes.empty()) elements.add("skip");
    return {};
  }
  // With the same profile, the keywords get the numbers that they have in the emitted sets.
  const Shader& ours = *inputs[0]->subject.ours;
  TRY_ASSIGN(Funnel funnel, buildFunnel(ours, ours.passes[ownPass],
                                        {.aliases = pruner.urpRules.aliases,
                                         .profile = pruner.choice.profile.empty() ? nullptr : &pruner.profile,
                                         .mayHold = false}));
  Diagram& diagram = funnel.diagram;
  Diagram::Set wanted = Diagram::nothing;
  for (const KeptSet* set : emitted) wanted = diagram.either(wanted, diagram.adopt(*set));
  wanted = diagram.both(funnel.steps[0].left, diagram.ignoring(wanted, funnel.leftToRunTime));
  TRY(checkDiagramSize(funnel, {ours.path}));
  return addPassRules(funnel, wanted, pruner.choice.maxVariants, elements);
}

bool hasTwoForms(const PrunedShader& shader) {
  return shader.subject.ours && shader.subject.unity;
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
    TRY(addPassRules(*pass.funnel, pass.wanted, survey.pruner->choice.maxVariants,
                     {profile, nameInProfile(pass.shader->subject.counted(), survey), pass.funnel->pass,
                      hasTwoForms(*pass.shader) ? "kept" : nullptr}));
  }
  std::map<std::string, std::vector<const PrunedShader*>> byName;
  for (const PrunedShader& shader : survey.shaders) {
    if (hasTwoForms(shader)) byName[nameInProfile(shader.subject.counted(), survey)].push_back(&shader);
  }
  for (const auto& [name, inputs] : byName) {
    const std::vector<Pass>& own = inputs[0]->subject.ours->passes;
    for (size_t i = 0; i < own.size(); ++i)
      TRY(addEmittedRules(inputs, i, *survey.pruner, {profile, name, own[i].name, "emitted"}));
  }
  return toXml(profile);
}

}  // namespace shadetrim
