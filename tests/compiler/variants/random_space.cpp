#include "tests/compiler/variants/random_space.h"

#include "base/error.h"

namespace shadetrim::test {
namespace {

using Judge = std::function<bool(const Keywords&)>;

struct Written {
  std::string text;
  Judge holds;
};

struct SpaceMaker {
  std::mt19937 random;
  std::vector<std::string> names{};

  size_t below(size_t count) { return random() % count; }
  std::string anyName() { return names[below(names.size())]; }

  KeywordSet set() {
    KeywordSet made{.kind = below(2) == 0 ? KeywordKind::MultiCompile : KeywordKind::ShaderFeature};
    const size_t keywords = 1 + below(3);
    if (keywords == 1 || below(4) != 0) made.entries.emplace_back();
    if (!names.empty() && below(8) == 0) made.entries.push_back(anyName());  // sets may overlap
    for (size_t i = 0; i < keywords; ++i)
      made.entries.push_back(names.emplace_back(fmt::format("K{}", names.size())));
    if (below(3) == 0) made.onlyStage = static_cast<Stage>(below(2));
    return made;
  }

  Written expression(int depth) {
    if (depth == 0 || below(4) == 0) {
      const std::string name = anyName();
      const bool wanted = below(2) == 0;
      return {wanted ? name : "not " + name, [=](const Keywords& on) { return on.contains(name) == wanted; }};
    }
    const Written a = expression(depth - 1);
    const Written b = expression(depth - 1);
    const size_t operation = below(5);
    return {
        fmt::format("({} {} {})", a.text, std::array{"and", "or", "implies", "==", "!="}[operation], b.text),
        [=](const Keywords& on) {
          const bool left = a.holds(on);
          const bool right = b.holds(on);
          return std::array{left && right, left || right, !left || right, left == right,
                            left != right}[operation];
        }};
  }

  Written rule() {
    const std::string a = anyName();
    const std::string b = anyName();
    const std::string c = anyName();
    switch (below(8)) {
      case 0:
        return {fmt::format("<forbid keyword='{}'/>", a),
                [=](const Keywords& on) { return !on.contains(a); }};
      case 1:
        return {fmt::format("<fix keyword='{}' value='on'/>", a),
                [=](const Keywords& on) { return on.contains(a); }};
      case 2:
        return {fmt::format("<rule keyword='{}' requires='{} NOT_DECLARED'/>", a, b),
                [=](const Keywords& on) { return !on.contains(a) || on.contains(b); }};
      case 3:
        return {fmt::format("<rule keyword='{}' excludes='{} {}'/>", a, b, c),
                [=](const Keywords& on) { return !on.contains(a) || (!on.contains(b) && !on.contains(c)); }};
      case 4:
        return {fmt::format("<limit keywords='{} {} {}' max='1'/>", a, b, c), [=](const Keywords& on) {
                  return std::ranges::count_if(Keywords{a, b, c}, [&](const std::string& name) {
                           return on.contains(name);
                         }) <= 1;
                }};
      default: {
        const Written condition = expression(3);
        return {fmt::format("<rule expression='{}'/>", condition.text), condition.holds};
      }
    }
  }

  Written rules(size_t count) {
    Written all{"", [](const Keywords&) { return true; }};
    for (size_t i = 0; i < count; ++i) {
      const Written next = rule();
      all = {all.text + next.text + "\n",
             [before = all.holds, next](const Keywords& on) { return before(on) && next.holds(on); }};
    }
    return all;
  }
};

std::set<Keywords> everyVariant(const Pass& pass) {
  std::set<Keywords> variants{{}};
  for (const KeywordSet& set : pass.keywordSets) {
    std::set<Keywords> longer;
    for (const Keywords& variant : variants) {
      for (const std::string& entry : set.entries) {
        Keywords next = variant;
        if (!entry.empty()) next.insert(entry);
        longer.insert(next);
      }
    }
    variants = longer;
  }
  return variants;
}

}  // namespace

Keywords RandomSpace::inStage(const Keywords& variant, Stage stage) const {
  Keywords seen;
  for (const KeywordSet& set : shader.passes[0].keywordSets) {
    for (const std::string& entry : set.entries) {
      if (variant.contains(entry) && set.onlyStage.value_or(stage) == stage) seen.insert(entry);
    }
  }
  return seen;
}

RandomSpace randomSpace(uint32_t seed) {
  SpaceMaker maker{std::mt19937(seed)};
  RandomSpace space{shaderOf({})};
  for (size_t sets = 2 + maker.below(4); sets > 0; --sets)
    space.shader.passes[0].keywordSets.push_back(maker.set());
  space.declared = everyVariant(space.shader.passes[0]);
  const Written common = maker.rules(1 + maker.below(3));
  space.profile = common.text;
  for (size_t tiers = maker.below(3); tiers > 0 || space.profile == common.text; tiers -= tiers > 0) {
    const Written tier = maker.rules(tiers > 0 ? 1 + maker.below(2) : 0);
    space.profile += tiers > 0 ? fmt::format("<tier name='t{}'>{}</tier>\n", tiers, tier.text) : "\n";
    size_t accepted = 0;
    for (const Keywords& variant : space.declared) {
      if (!common.holds(variant) || !tier.holds(variant)) continue;
      space.kept.insert(variant);
      ++accepted;
    }
    if (accepted > 0) continue;
    space.kept.clear();  // a tier that accepts nothing is an error
    break;
  }
  return space;
}

std::string spelled(const Keywords& keywords) {
  return join(std::vector(keywords.begin(), keywords.end()), " ");
}

Variants spelled(const std::set<Keywords>& variants) {
  Variants texts;
  for (const Keywords& variant : variants) texts.insert(spelled(variant));
  return texts;
}

std::string pragmasOf(const Shader& shader) {
  std::string text = "#pragma vertex vert\n#pragma fragment frag\n";
  for (const KeywordSet& set : shader.passes[0].keywordSets) {
    text += set.kind == KeywordKind::MultiCompile ? "#pragma multi_compile" : "#pragma shader_feature";
    if (set.onlyStage) text += set.onlyStage == Stage::Vertex ? "_vertex" : "_fragment";
    for (const std::string& entry : set.entries) text += " " + (entry.empty() ? "_" : entry);
    text += "\n";
  }
  return text;
}

}  // namespace shadetrim::test
