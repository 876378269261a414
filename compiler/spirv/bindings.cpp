#include "compiler/spirv/bindings.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "base/error.h"
#include "base/text.h"
#include "compiler/spirv/declarations.h"
#include "runtime/pack/pack_contents.h"
#include "runtime/pack/program_scanner.h"
#include "runtime/pack/specializer/template.h"

namespace shadetrim {
namespace {

using Place = std::pair<uint32_t, uint32_t>;

Place placeOf(const Resource& resource) {
  return {resource.set, resource.binding};
}

bool isSameLayout(const BufferMember& a, const BufferMember& b) {
  const auto layout = [](const BufferMember& m) {
    return std::tie(m.name, m.type, m.rows, m.columns, m.offset, m.arrayLength, m.arrayStride, m.matrixStride,
                    m.rowMajor);
  };
  return layout(a) == layout(b);
}

// Two buffers of one name with different members, as in two passes, are two resources.
bool isSameResource(const Resource& a, const Resource& b) {
  if (a.placedBySource && b.placedBySource && placeOf(a) != placeOf(b)) return false;
  if (!a.sourceRegister.empty() && !b.sourceRegister.empty() &&
      std::tie(a.sourceRegister, a.sourceSpace) != std::tie(b.sourceRegister, b.sourceSpace))
    return false;
  if (a.kind == ResourceKind::Sampler && a.comparison != b.comparison) return false;
  return std::tie(a.name, a.kind, a.shape, a.texelType, a.count) ==
             std::tie(b.name, b.kind, b.shape, b.texelType, b.count) &&
         std::ranges::equal(a.members, b.members, isSameLayout);
}

auto findResource(auto& resources, const Resource& wanted) {
  return std::ranges::find_if(resources,
                              [&](const Resource& other) { return isSameResource(other, wanted); });
}

/// How firmly a resource holds the place that it comes with.
enum class Claim { Source, Library, None };

Claim settlePlace(Resource& resource, const RegisterShifts& shifts, std::span<const Resource> ofVertexStage) {
  if (resource.placedBySource || resource.kind == ResourceKind::PushConstants) return Claim::Source;
  if (resource.sourceRegister.empty())
    return placeOf(resource) == Place{materialSet, 0} ? Claim::None : Claim::Library;
  const char letter = resource.sourceRegister[0];
  const uint32_t shift = letter == 'b'   ? shifts.b
                         : letter == 's' ? shifts.s
                         : letter == 'u' ? shifts.u
                                         : shifts.t;
  const std::optional<int64_t> number = parseInteger(resource.sourceRegister.substr(1));
  resource.set = resource.sourceSpace;
  resource.binding = static_cast<uint32_t>(std::clamp<int64_t>(number.value_or(0), 0, maxBindings)) + shift;
  if (findResource(ofVertexStage, resource) == ofVertexStage.end()) resource.binding += shifts.fragment;
  return number ? Claim::Source : Claim::None;
}

Result<> checkBindingLimits(const Resource& resource, const std::string& file) {
  if (resource.kind == ResourceKind::PushConstants) return {};
  if (resource.set < maxDescriptorSets && resource.binding < maxBindings &&
      resource.count <= maxDescriptorsInArray)
    return {};
  return fail({file},
              "'{}' passes the limit of {} descriptor sets, {} bindings or {} descriptors in an array",
              resource.name, maxDescriptorSets, maxBindings, maxDescriptorsInArray);
}

bool isOfOurFrontEnds(uint32_t op, std::span<const uint32_t> operands) {
  if (op == SpvOpExtension) return literalString(operands).starts_with("SPV_GOOGLE_");
  return (op >= SpvOpSourceContinued && op <= SpvOpSourceExtension) || op == SpvOpModuleProcessed ||
         op == SpvOpDecorateString || op == SpvOpMemberDecorateString || op == SpvOpDecorateId;
}

bool standsBeforeNames(uint32_t op) {
  return op == SpvOpCapability || op == SpvOpExtension || op == SpvOpExtInstImport ||
         op == SpvOpMemoryModel || op == SpvOpEntryPoint || op == SpvOpExecutionMode || op == SpvOpString;
}

uint32_t finalConstantId(uint32_t id, const PassReflection& pass) {
  const uint32_t index = id - keywordConstantBase;
  const bool isEngines =
      index < pass.keywords.size() && pass.keywords[index].form == KeywordForm::SpecializationConstant;
  return isEngines ? pass.keywords[index].constantId : id;
}

}  // namespace

Result<> assignBindings(std::vector<Resource> wanted, std::vector<Resource>& assigned,
                        const std::string& file, const RegisterShifts& shifts,
                        std::span<const Resource> ofVertexStage) {
  std::vector<std::pair<Claim, Resource*>> claims;
  claims.reserve(wanted.size());
  for (Resource& resource : wanted)
    claims.emplace_back(settlePlace(resource, shifts, ofVertexStage), &resource);
  std::ranges::stable_sort(claims, {}, [](const auto& claim) {
    const Resource& r = *claim.second;
    return std::tuple(claim.first, r.kind, std::string_view(r.name), r.set, r.binding);
  });
  std::set<Place> taken;
  for (const Resource& resource : assigned) taken.insert(placeOf(resource));

  std::map<Place, std::string> claimedBySource;
  std::vector<size_t> displaced;
  for (const auto& [claim, resource] : claims) {
    TRY(checkBindingLimits(*resource, file));
    if (const auto known = findResource(assigned, *resource); known != assigned.end()) {
      known->comparison = known->comparison || resource->comparison;
      known->writable = known->writable || resource->writable;
      continue;
    }
    const Place place = placeOf(*resource);
    if (claim == Claim::Source) claimedBySource.emplace(place, resource->name);
    if (claim == Claim::Library && claimedBySource.contains(place)) {
      return fail({file},
                  "'{}' and the library's '{}' are both at set {}, binding {}; move the first, or shift its "
                  "register with --b-shift and its kin",
                  claimedBySource[place], resource->name, place.first, place.second);
    }
    if (!taken.insert(place).second && claim != Claim::Source) displaced.push_back(assigned.size());
    assigned.push_back(*resource);
  }
  for (const size_t index : displaced) {
    Resource& resource = assigned[index];
    for (resource.binding = 0; !taken.insert(placeOf(resource)).second;) ++resource.binding;
  }
  std::ranges::stable_sort(assigned, {}, placeOf);
  return {};
}

Words applyBindingsWithNames(std::span<const uint32_t> words, const Interface& interface, Language language,
                             const std::vector<Resource>& resources, const PassReflection& pass) {
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> values;  // by target and decoration
  std::set<uint32_t> renamed;
  Words newNames;
  for (const auto& [id, resource] : interface.resources) {
    const auto assigned = findResource(resources, resource);
    values[{id, SpvDecorationDescriptorSet}] = assigned->set;
    values[{id, SpvDecorationBinding}] = assigned->binding;
    if (std::ranges::count(resources, placeOf(*assigned), placeOf) == 1) continue;
    Words operands = {id};
    appendString(operands,
                 fmt::format("{}{}{}", resource.name, resourceIndexMark, assigned - resources.begin()));
    appendInstruction(newNames, SpvOpName, operands);
    renamed.insert(id);
  }
  for (const auto& [id, location] : assignedLocations(interface, language, pass))
    values[{id, SpvDecorationLocation}] = location;

  return rewriteModule(words, [&](uint32_t op, std::span<const uint32_t> operands, Words& copy) {
    if (isOfOurFrontEnds(op, operands) || (op == SpvOpName && renamed.contains(operands[0]))) return;
    if (!standsBeforeNames(op)) {
      copy.insert(copy.end(), newNames.begin(), newNames.end());
      newNames.clear();
    }
    const bool decorates = op == SpvOpDecorate;
    const auto found = decorates ? values.find({operands[0], operands[1]}) : values.end();
    const bool isOfPushConstants = found != values.end() && operands[1] != SpvDecorationLocation &&
                                   values[{operands[0], SpvDecorationDescriptorSet}] == noSet;
    if (isOfPushConstants) return;
    appendInstruction(copy, op, operands);
    if (found != values.end()) copy.back() = found->second;
    if (decorates && operands[1] == SpvDecorationSpecId) copy.back() = finalConstantId(operands[2], pass);
  });
}

Words withoutDebugInfo(std::span<const uint32_t> words) {
  bool codeUsesStrings = false;  // as debugPrintfEXT does for its format
  return rewriteModule(words, [&](uint32_t op, std::span<const uint32_t> operands, Words& copy) {
    if (op == SpvOpExtInstImport && literalString(operands.subspan(1)).starts_with("NonSemantic."))
      codeUsesStrings = true;
    const bool isNeeded = (op == SpvOpString && codeUsesStrings) ||
                          (op == SpvOpName && resourceIndexInName(literalString(operands.subspan(1))));
    if (isNeeded || !((op >= SpvOpName && op <= SpvOpLine) || op == SpvOpNoLine))
      appendInstruction(copy, op, operands);
  });
}

Words applyBindings(std::span<const uint32_t> words, const Interface& interface, Language language,
                    const std::vector<Resource>& resources, const PassReflection& pass) {
  return withoutDebugInfo(applyBindingsWithNames(words, interface, language, resources, pass));
}

}  // namespace shadetrim
