#include "preview/renderer/variant_picking.h"

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/text.h"
#include "runtime/pack/pack_contents.h"

namespace shadetrim {
namespace {

// No number of lesser differences outweighs one of the next kind.
constexpr uint64_t costOfWish = maxKeywords;
constexpr uint64_t costOfNamed = costOfWish * maxKeywords;

Key keyOfNames(const PassReflection& pass, std::span<const std::string> names) {
  Key key;
  for (size_t i = 0; i < pass.keywords.size(); ++i)
    key.set(i, std::ranges::count(names, pass.keywords[i].name) > 0);
  return key;
}

/// Keywords that give much the same picture, best first.
std::vector<std::string> withStandIns(const std::string& keyword) {
  static const std::map<std::string, std::vector<std::string>> standIns = {
      {"_MAIN_LIGHT_SHADOWS", {"_MAIN_LIGHT_SHADOWS_CASCADE"}},
      {"_MAIN_LIGHT_SHADOWS_SCREEN", {"_MAIN_LIGHT_SHADOWS_CASCADE"}},
      {"_SHADOWS_SOFT_LOW", {"_SHADOWS_SOFT"}},
      {"_SHADOWS_SOFT_MEDIUM", {"_SHADOWS_SOFT"}},
      {"_SHADOWS_SOFT_HIGH", {"_SHADOWS_SOFT"}},
      {"_FORWARD_PLUS", {"_CLUSTER_LIGHT_LOOP", "_ADDITIONAL_LIGHTS", "_ADDITIONAL_LIGHTS_VERTEX"}},
      {"_ADDITIONAL_LIGHTS", {"_FORWARD_PLUS", "_CLUSTER_LIGHT_LOOP", "_ADDITIONAL_LIGHTS_VERTEX"}},
      {"_ADDITIONAL_LIGHTS_VERTEX", {"_ADDITIONAL_LIGHTS"}}};
  std::vector<std::string> names = {keyword};
  if (const auto found = standIns.find(keyword); found != standIns.end())
    names.insert(names.end(), found->second.begin(), found->second.end());
  return names;
}

Key wishesOnOffer(const PassOffer& offer, std::span<const std::string> wished) {
  const Key onOffer =
      offer.kept ? offer.kept->keywordsEver(true) | ~variantKeywords(offer.pass.keywords) : ~Key{};
  Key key;
  for (const std::string& wish : wished) {
    for (const std::string& name : withStandIns(wish)) {
      const Key found = keyOfNames(offer.pass, {&name, 1}) & onOffer;
      key = key | found;
      if (!found.empty()) break;
    }
  }
  return key;
}

Result<Key> oneEntryOfEachSet(const PassOffer& offer, const Key& on, const Key& off, const Key& wished,
                              bool defaults, const Location& where) {
  const PassReflection& pass = offer.pass;
  const auto& saved = offer.shader->materialKeywords;
  const Key ofMaterial = saved ? keyOfNames(pass, *saved) : Key{};
  Key key;
  for (const KeywordSet& set : offer.source->keywordSets) {
    if (set.entries.empty()) continue;
    const Key inSet = keyOfNames(pass, set.entries) & ~off;
    if (const auto named = keywordNames(pass.keywords, inSet & on); named.size() > 1)
      return fail(where, "{} and {} are entries of one keyword set, so only one can be on", named[0],
                  named[1]);
    const bool mayBeOff = std::ranges::count(set.entries, "") > 0;
    const bool takesDefault = !mayBeOff || (defaults && !saved);
    const Key usual = takesDefault ? keyOfNames(pass, {&set.entries[set.defaultEntry], 1}) : Key{};
    for (const Key& candidates : {on, wished, ofMaterial, usual, mayBeOff ? Key{} : inSet}) {
      const std::vector<std::string> names = keywordNames(pass.keywords, candidates & inSet);
      if (names.empty()) continue;
      key = key | keyOfNames(pass, {names.data(), 1});
      break;
    }
  }
  return key;
}

}  // namespace

Key nearestKeptKey(const KeptSet& kept, Key wanted, std::span<const uint64_t> costs) {
  std::vector<uint64_t> least(kept.nodes.size());
  least[KeptSet::dropped] = UINT64_MAX / 2;
  const auto costVia = [&](const KeptSet::Node& node, bool on) {
    return least[on ? node.on : node.off] + (wanted.has(node.keyword) == on ? 0 : costs[node.keyword]);
  };
  for (size_t i = KeptSet::kept + 1; i < least.size(); ++i)
    least[i] = std::min(costVia(kept.nodes[i], false), costVia(kept.nodes[i], true));
  for (uint32_t at = kept.root; at > KeptSet::kept;) {
    const KeptSet::Node& node = kept.nodes[at];
    const bool on = costVia(node, true) < costVia(node, false);
    wanted.set(node.keyword, on);
    at = on ? node.on : node.off;
  }
  return wanted;
}

Result<Key> pickVariant(const PassOffer& offer, const KeywordRequest& request, const Location& where,
                        Diagnostics& warnings) {
  const PassReflection& pass = offer.pass;
  const auto text = [&](const Key& key) { return join(keywordNames(pass.keywords, key), " "); };
  std::vector<std::string> refused;
  for (const std::string& name : request.named) {
    if (name.starts_with('-')) refused.push_back(name.substr(1));
  }
  const Key off = keyOfNames(pass, refused);
  const Key on = keyOfNames(pass, request.named) & ~off;
  const Key wished = wishesOnOffer(offer, request.wished) & ~off;
  Key wanted = on | wished;
  if (offer.source) {
    TRY_ASSIGN(wanted, oneEntryOfEachSet(offer, on, off, wished, request.defaults, where));
  }
  if (!offer.kept) return wanted;

  std::vector<uint64_t> costs(maxKeywords);
  for (size_t i = 0; i < costs.size(); ++i)
    costs[i] = (on | off).has(i) ? costOfNamed : wanted.has(i) ? costOfWish : 1;
  const Key chooses = variantKeywords(pass.keywords);
  const Key key = nearestKeptKey(*offer.kept, wanted & chooses, costs) | (wanted & ~chooses);
  if ((key & (on | off)) != on || (request.nothingElse && !(key & ~wanted).empty())) {
    return fail(where, "pass {} keeps no variant \"{}\"; the nearest is \"{}\"", pass.name,
                request.nothingElse ? text(wanted) : join(request.named, " "), text(key));
  }
  // A draw for each slice gives the same map, _SHADOWS_SOFT gives any filter, and cascades may number one.
  std::vector<std::string> visible = request.wished;
  std::erase(visible, "_SHADOW_SLICES_INSTANCED");
  const std::vector<std::string> drawn = keywordNames(pass.keywords, key);
  const auto namesFilter = [](const std::string& name) { return name.starts_with("_SHADOWS_SOFT_"); };
  if (std::ranges::count(drawn, "_SHADOWS_SOFT") > 0) std::erase_if(visible, namesFilter);
  if (std::ranges::count(drawn, "_MAIN_LIGHT_SHADOWS_CASCADE") > 0)
    std::erase(visible, "_MAIN_LIGHT_SHADOWS");
  if (const Key lost = keyOfNames(pass, visible) & ~off & ~key; !lost.empty()) {
    warn(warnings, where, "pass {} keeps no variant with {}, which the scene asks for; \"{}\" is drawn",
         pass.name, text(lost), text(key));
  }
  return key;
}

}  // namespace shadetrim
