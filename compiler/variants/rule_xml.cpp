#include "compiler/variants/rule_xml.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace shadetrim {
namespace {

struct RuleReader {
  const XmlElement& element;
  Rule common;
  std::vector<Rule>& rules;

  Result<> allow(std::vector<std::string> attributes) const {
    attributes.insert(attributes.end(), {"pass", "shader", "for", "reason"});
    TRY(element.allowChildren({}));
    if (!trimSpace(element.text).empty())
      return fail(element.where, "<{}> takes attributes, not text between its tags", element.name);
    return element.allowAttributes(attributes);
  }

  Result<std::vector<std::string>> keywordList(std::string_view attribute) const {
    TRY_ASSIGN(const std::string text, element.require(attribute));
    std::vector<std::string> names = splitWords(text, " \t\n,");
    for (const std::string& name : names) {
      if (!isKeywordName(name))
        return fail(element.where, "'{}' of <{}> holds '{}', which is no keyword", attribute, element.name,
                    name);
    }
    if (names.empty() && element.name != "variant")
      return fail(element.where, "'{}' of <{}> names no keyword", attribute, element.name);
    return names;
  }

  /// `keyword` reads better for one name, and `keywords` for several.
  Result<std::vector<std::string>> subjects() const {
    if (element.find("keyword") && element.find("keywords"))
      return fail(element.where, "<{}> takes 'keyword' or 'keywords', not both", element.name);
    return keywordList(element.find("keyword") ? "keyword" : "keywords");
  }

  Rule& add(Rule::Kind kind, const std::string& text, std::vector<std::string> keywords = {}) {
    Rule& rule = rules.emplace_back(common);
    rule.kind = kind;
    rule.keywords = std::move(keywords);
    rule.text = element.find("reason") ? fmt::format("{} ({})", text, element.get("reason")) : text;
    return rule;
  }

  Result<> addCondition(const std::string& expression, const std::string& text) {
    TRY_ASSIGN(add(Rule::Kind::Condition, text).condition, parseKeywordExpression(expression, element.where));
    return {};
  }

  Result<> fix(bool on) {
    TRY_ASSIGN(const std::vector<std::string> names, subjects());
    for (const std::string& name : names) {
      TRY(addCondition(on ? name : "not " + name, fmt::format("{} is fixed {}", name, on ? "on" : "off")));
      rules.back().keywords = {name};  // which frees it from being held
    }
    return {};
  }

  Result<> readFix() {
    TRY(allow({"keyword", "keywords", "value"}));
    TRY(element.require("value"));
    TRY_ASSIGN(const bool on, element.flag("value", true));
    return fix(on);
  }

  Result<> readLimit() {
    if (element.find("to")) {
      TRY(allow({"to"}));
      TRY_ASSIGN(std::vector<std::string> entries, keywordList("to"));
      const std::string text = "the set is limited to " + join(entries, " ");
      for (std::string& entry : entries) {
        if (entry.find_first_not_of('_') == std::string::npos) entry.clear();
      }
      if (add(Rule::Kind::Entries, text, entries).keywordsNamed().empty())
        return fail(element.where,
                    "'to' of <limit> must name a keyword of the set; <forbid> switches a set off");
      return {};
    }
    TRY(allow({"keywords", "min", "max"}));
    TRY_ASSIGN(std::vector<std::string> names, keywordList("keywords"));
    if (!element.find("min") && !element.find("max"))
      return fail(element.where, "<limit> needs 'min', 'max' or 'to'");
    const int64_t least = parseInteger(element.get("min", "0")).value_or(-1);
    const int64_t most = parseInteger(element.get("max", std::to_string(names.size()))).value_or(-1);
    if (least < 0 || most < least)
      return fail(element.where, "'min' and 'max' of <limit> must be whole numbers, with 0 <= min <= max");
    const std::string text = fmt::format("{} to {} of {} are on", least, most, join(names, " "));
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    Rule& rule = add(Rule::Kind::HowMany, text, names);
    rule.least = least;
    rule.most = most;
    return {};
  }

  /// `requires` and `excludes` hold a list of keywords, or one expression.
  Result<> relate(const std::string& keyword, const std::string& relation) {
    if (!element.find(relation)) return {};
    std::vector<std::string> others{element.get(relation)};
    const Result<std::vector<std::string>> list = keywordList(relation);
    const auto isOperator = [](const std::string& word) {
      return word == "and" || word == "or" || word == "not" || word == "xor" || word == "implies";
    };
    if (list && std::ranges::none_of(*list, isOperator)) {
      others = *list;
    } else {
      TRY(parseKeywordExpression(others[0], element.where));
    }
    for (const std::string& other : others) {
      TRY(addCondition(fmt::format("{} implies {}({})", keyword, relation == "excludes" ? "not " : "", other),
                       fmt::format("{} {} {}", keyword, relation, join(splitWords(other), " "))));
    }
    return {};
  }

  Result<> readRule() {
    TRY_ASSIGN(common.undeclaredAreOff, element.choice("undeclared", {"skip", "off"}, 0));
    if (const std::string* expression = element.find("expression")) {
      TRY(allow({"expression", "undeclared"}));
      return addCondition(*expression, join(splitWords(*expression), " "));
    }
    TRY(allow({"keyword", "keywords", "requires", "excludes", "expression", "undeclared"}));
    if (!element.find("requires") && !element.find("excludes"))
      return fail(element.where, "<rule> needs 'requires', 'excludes' or 'expression'");
    TRY_ASSIGN(const std::vector<std::string> names, subjects());
    for (const std::string& name : names) {
      TRY(relate(name, "requires"));
      TRY(relate(name, "excludes"));
    }
    return {};
  }

  Result<> readForm() {
    TRY(allow({"name", "form"}));
    TRY(element.require("form"));
    TRY_ASSIGN(const size_t form, element.choice("form", {"specialization_constant", "uniform_branch"}, 0));
    TRY_ASSIGN(const std::vector<std::string> names, keywordList("name"));
    for (const std::string& name : names) {
      add(form == 0 ? Rule::Kind::AsConstant : Rule::Kind::AsBranch,
          name + (form == 0 ? " is left as a specialization constant" : " is a uniform branch"), {name});
    }
    return {};
  }

  Result<> readSkip() {
    TRY(allow({}));
    TRY(element.require("pass"));
    add(Rule::Kind::SkipPass, "the pass is skipped");
    return {};
  }

  Result<> read() {
    TRY_ASSIGN(const size_t scope, element.choice("for", {"both", "kept", "emitted"}, 0));
    common.scope = static_cast<Rule::Scope>(scope);
    if (element.name == "skip") return readSkip();
    if (element.name == "fix") return readFix();
    if (element.name == "limit") return readLimit();
    if (element.name == "rule") return readRule();
    if (element.name == "keyword") return readForm();
    TRY(allow({"keyword", "keywords"}));
    if (element.name == "forbid") return fix(false);
    TRY_ASSIGN(const std::vector<std::string> names, subjects());
    if (element.name == "variant") {
      add(Rule::Kind::Variant, fmt::format("the variant \"{}\" is listed", join(names, " ")), names);
      return {};
    }
    for (const std::string& name : names) {
      if (element.name == "vary") add(Rule::Kind::Vary, name + " varies", {name});
      if (element.name == "runtime") add(Rule::Kind::SetByGame, "the running game sets " + name, {name});
    }
    return {};
  }
};

// Names of passes and shaders may hold spaces, and even commas, so the whole text counts as a name too.
std::vector<std::string> commaList(std::string_view text) {
  std::vector<std::string> names = splitWords(text, ",");
  for (std::string& name : names) name = std::string(trimSpace(name));
  if (names.size() > 1) names.emplace_back(text);
  return names;
}

}  // namespace

std::vector<std::string> ruleElementNames() {
  return {"fix", "forbid", "limit", "rule", "variant", "vary", "runtime", "keyword", "skip"};
}

Result<> readRules(const XmlElement& element, bool builtIn, std::vector<Rule>& rules) {
  const Rule common{.passes = commaList(element.get("pass")),
                    .shaders = commaList(element.get("shader")),
                    .where = element.where,
                    .builtIn = builtIn};
  return RuleReader{element, common, rules}.read();
}

}  // namespace shadetrim
