#include "compiler/driver/clashes.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/error.h"
#include "base/text.h"
#include "compiler/spirv/locations.h"
#include "runtime/pack/pack_contents.h"
#include "runtime/pack/specializer/template.h"
#include "shadetrim/variants.h"

namespace shadetrim {
namespace {

constexpr uint64_t mostSearchedVariants = 100'000'000;

/// Vulkan lets several variables view one descriptor. That is meant where they have one name, where they are
/// arrays for bindless access, and in GLSL where each stage has its own name for it.
bool clash(const ResourceUse& one, const ResourceUse& other, Language language) {
  const Resource& a = *one.resource;
  const Resource& b = *other.resource;
  if (a.set != b.set || a.binding != b.binding || a.kind == ResourceKind::PushConstants) return false;
  const bool inOneStage = (one.inVertex && other.inVertex) || (one.inFragment && other.inFragment);
  const bool areViews =
      a.name == b.name || (a.count != 1 && b.count != 1) || (language != Language::Hlsl && !inOneStage);
  return a.kind != b.kind || !areViews;
}

const char* adviceOnClash(const ResourceUse& one, const ResourceUse& other) {
  const std::string& first = one.resource->sourceRegister;
  const std::string& second = other.resource->sourceRegister;
  if (first.empty()) return "";
  if (first != second) return "; --b-shift and its kin set the kinds of register apart";
  const bool areInOtherStages = one.inVertex != other.inVertex && one.inFragment != other.inFragment;
  return areInOtherStages
             ? "; in Vulkan the stages share their bindings, and --fragment-shift 64 sets them apart"
             : "";
}

Result<> checkBindingsDiffer(std::span<const ResourceUse> used, Language language) {
  for (size_t i = 0; i < used.size(); ++i) {
    const Resource& first = *used[i].resource;
    for (size_t j = i + 1; j < used.size() && used[j].resource->binding == first.binding; ++j) {
      if (!clash(used[i], used[j], language)) continue;
      const Resource& second = *used[j].resource;

      return fail({}, "'{}' and '{}' are both at set {}, binding {}{}", first.name, second.name, first.set,
                  first.binding, adviceOnClash(used[i], used[j]));
    }
  }
  return {};
}

// The components of one location may go to several variables, but only in GLSL, whose compiler checks them.
Result<> checkLocationsDiffer(std::span<const uint32_t> program, Language language) {
  if (program.empty() || language != Language::Hlsl) return {};
  const Interface interface = readInterface(beforeFirstFunction(program), {});
  for (const auto* side : {&interface.inputs, &interface.outputs}) {
    std::set<std::pair<uint32_t, uint32_t>> taken;
    for (const Interface::StageVariable& variable : *side) {
      if (taken.emplace(variable.slot.location, variable.index).second) continue;
      return fail({}, "two {} of the {} stage are both at location {}",
                  side == &interface.inputs ? "inputs" : "outputs",
                  interface.stage == Stage::Vertex ? "vertex" : "fragment", variable.slot.location);
    }
  }
  return {};
}

// A template has a variable for each type that a semantic takes, but no variant has two of them.
bool givesTwoSemanticsOneLocation(const Interface& interface, const PassReflection& pass) {
  const std::map<uint32_t, uint32_t> locations = assignedLocations(interface, Language::Hlsl, pass);
  for (const auto* side : {&interface.inputs, &interface.outputs}) {
    std::map<std::pair<uint32_t, uint32_t>, std::string_view> semantics;
    for (const Interface::StageVariable& variable : *side) {
      const auto assigned = locations.find(variable.id);
      const uint32_t location = assigned != locations.end() ? assigned->second : variable.slot.location;
      if (semantics.try_emplace({location, variable.index}, variable.slot.semantic).first->second !=
          variable.slot.semantic)
        return true;
    }
  }
  return false;
}

/// Nearly all shaders pass as a whole, and then no variant need be made.
bool mayClash(const PackContents& contents, std::span<const PassModule> modules, Language language) {
  const std::vector<UsedResource> all = resourcesOfAllVariants(contents);
  std::vector<ResourceUse> used;
  used.reserve(all.size());
  for (const auto& [resource, inVertex, inFragment] : all) used.push_back({&resource, inVertex, inFragment});
  return !checkBindingsDiffer(used, language) || std::ranges::any_of(modules, [&](const PassModule& module) {
    return language == Language::Hlsl &&
           givesTwoSemanticsOneLocation(module.used, contents.reflection.passes[module.pass]);
  });
}

Key keywordsThatMatter(const PackContents& contents, const PassContents& pass) {
  Key mask;
  for (const StageModules& stage : pass.stages) {
    mask = mask | stage.macroKeywords;
    for (const StageModules::Choice& choice : stage.choices) {
      if (const auto& indexed = contents.modules[choice.module].indexed) mask = mask | indexed->keywordsUsed;
    }
  }
  return mask;
}

Result<> checkVariantForClashes(VariantLoader& loader, const VariantKey& key, Language language) {
  TRY_ASSIGN(const VariantView variant, loader.load(key));
  TRY(checkBindingsDiffer(variant.resources, language));
  TRY(checkLocationsDiffer(variant.vertex, language));
  return checkLocationsDiffer(variant.fragment, language);
}

}  // namespace

Result<> checkForClashes(const Pack& pack, std::span<const PassModule> modules, const Shader& shader) {
  const PackContents& contents = pack.contents();
  if (!mayClash(contents, modules, shader.language)) return {};
  VariantLoader loader(pack);
  Result<> result;
  for (uint32_t pass = 0; pass < contents.passes.size() && result; ++pass) {
    const PassReflection& described = contents.reflection.passes[pass];
    if (contents.passes[pass].kept.size() > mostSearchedVariants)
      return fail({shader.path},
                  "pass '{}' gives one binding or location to several things, and has too many variants to "
                  "search each for a clash; keep at most {}",
                  described.name, mostSearchedVariants);
    const Key mask = keywordsThatMatter(contents, contents.passes[pass]);
    std::set<Key> seen;
    contents.passes[pass].kept.forEach([&](const Key& key) {
      if (!seen.insert(key & mask).second) return true;
      const Result<> checked = checkVariantForClashes(loader, {pass, key.words}, shader.language);
      if (checked) return true;
      result =
          fail({shader.path}, "pass '{}', variant \"{}\": {}", described.name,
               join(keywordNames(described.keywords, key), " "), checked.failure().diagnostics[0].message);
      return false;
    });
  }
  return result;
}

}  // namespace shadetrim
