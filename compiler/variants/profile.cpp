#include "compiler/variants/profile.h"

#include <algorithm>

#include "base/error.h"
#include "base/files.h"
#include "base/formats/xml.h"
#include "base/text.h"
#include "compiler/variants/rule_xml.h"

namespace shadetrim {
namespace {

constexpr const char* profileFolder = "graphs/profiles";
constexpr int mostVisibleLights = 256;

void setDefine(CodeOptions& options, const std::string& name, int value) {
  std::erase_if(options.defines, [&](const Define& define) { return define.name == name; });
  options.defines.push_back({name, std::to_string(value)});
}

Result<> readCodeOptions(const XmlElement& element, CodeOptions& options) {
  TRY(element.allowAttributes({"reversed_z", "gl_clip_range", "half_arithmetic", "max_visible_lights"}));
  TRY_ASSIGN(options.reversedZ, element.flag("reversed_z", options.reversedZ));
  TRY_ASSIGN(options.glClipRange, element.flag("gl_clip_range", options.glClipRange));
  TRY_ASSIGN(options.halfArithmetic, element.flag("half_arithmetic", options.halfArithmetic));
  if (element.find("reversed_z")) setDefine(options, "UNITY_REVERSED_Z", options.reversedZ);
  if (const std::string* text = element.find("max_visible_lights")) {
    const int64_t lights = parseInteger(*text).value_or(0);
    if (lights < 1 || lights > mostVisibleLights) {
      return fail(element.where, "'max_visible_lights' is '{}', but must be a whole number from 1 to {}",
                  *text, mostVisibleLights);
    }
    setDefine(options, "MAX_VISIBLE_LIGHTS", static_cast<int>(lights));
  }
  return {};
}

Result<> readAlias(const XmlElement& element, Profile& profile) {
  TRY(element.allowAttributes({"name", "for"}));
  TRY_ASSIGN(const std::string name, element.require("name"));
  TRY_ASSIGN(const std::string other, element.require("for"));
  profile.aliases[name] = other;
  profile.aliases[other] = name;
  return {};
}

Result<Tier> readTier(const XmlElement& element, bool builtIn) {
  TRY(element.allowAttributes({"name"}));
  std::vector<std::string> children = ruleElementNames();
  std::erase(children, "keyword");  // a keyword has one form in a pack, whatever the tier
  TRY(element.allowChildren(children));
  TRY_ASSIGN(std::string name, element.require("name"));
  Tier tier{"tier '" + name + "'", element.where};
  for (const XmlElement& child : element.children) TRY(readRules(child, builtIn, tier.rules));
  return tier;
}

Result<> readProfileBody(const XmlElement& root, bool builtIn, Profile& profile) {
  std::vector<std::string> children = ruleElementNames();
  children.insert(children.end(), {"tier", "code"});
  if (builtIn) children.emplace_back("alias");
  TRY(root.allowChildren(children));
  std::vector<Tier> tiers;
  for (const XmlElement& child : root.children) {
    if (child.name == "tier") {
      TRY_ASSIGN(tiers.emplace_back(), readTier(child, builtIn));
    } else if (child.name == "code") {
      TRY(readCodeOptions(child, profile.options));
    } else if (child.name == "alias") {
      TRY(readAlias(child, profile));
    } else {
      TRY(readRules(child, builtIn, profile.rules));
    }
  }
  if (!tiers.empty()) profile.tiers = std::move(tiers);
  return {};
}

Failure noSuchProfile(const std::string& name, const Location& where, const Sources& sources) {
  std::vector<std::string> names;
  for (const std::string& file : sources.listBuiltin(profileFolder)) {
    if (folderOf(file) == profileFolder) names.push_back(stemOf(file));
  }
  return fail(where, "the profile '{}' is neither a file nor one of {}{}", name, join(names, ", "),
              didYouMean(name, names));
}

Result<Profile> readNestedProfile(const std::string& name, const Location& from, Sources& sources,
                                  int depth) {
  if (depth > maxProfileNesting) {
    return fail(from, "profiles extend each other in a circle, or more than {} deep", maxProfileNesting);
  }
  const std::string builtInPath = fmt::format("{}/{}.xml", profileFolder, toLower(name));
  const bool builtIn = sources.hasBuiltin(builtInPath);
  const std::string path = builtIn ? builtInPath : joinPath(folderOf(from.file), name);
  const Result<std::string_view> text = builtIn ? sources.readBuiltin(path) : sources.read(path);
  if (!text) return isFile(path) ? text.failure() : noSuchProfile(name, from, sources);

  TRY_ASSIGN(const XmlElement root, parseXml(*text, path));
  if (root.name != "profile") return fail(root.where, "a profile starts with <profile>, not <{}>", root.name);
  TRY(root.allowAttributes({"format", "name", "extends", "unnamed"}));
  if (root.get("format", "1") != "1")
    return fail(root.where, "the profile has format {}, but this version reads format 1", root.get("format"));
  Profile profile;
  if (const std::string* base = root.find("extends")) {
    TRY_ASSIGN(profile, readNestedProfile(*base, root.where, sources, depth + 1));
  }
  profile.name = root.get("name", stemOf(path));
  if (profile.where.file.empty() || root.find("unnamed")) profile.where = root.where;
  TRY_ASSIGN(profile.holdsUnnamed, root.choice("unnamed", {"vary", "hold"}, profile.holdsUnnamed));
  TRY(readProfileBody(root, builtIn, profile));
  return profile;
}

}  // namespace

std::vector<std::string> Rule::keywordsNamed() const {
  std::vector<std::string> names = kind == Kind::Condition ? condition.keywords() : keywords;
  std::erase(names, "");
  return names;
}

Result<Profile> readProfile(const std::string& nameOrFile, Sources& sources) {
  return readNestedProfile(nameOrFile, {}, sources, 0);
}

}  // namespace shadetrim
