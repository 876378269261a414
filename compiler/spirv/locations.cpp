#include "compiler/spirv/locations.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "base/error.h"
#include "base/text.h"

namespace shadetrim {
namespace {

using StageVariable = Interface::StageVariable;

// By location.
constexpr std::array<std::string_view, 14> usualSemantics = {
    "POSITION0", "NORMAL0",   "TANGENT0",  "COLOR0",    "TEXCOORD0", "TEXCOORD1",     "TEXCOORD2",
    "TEXCOORD3", "TEXCOORD4", "TEXCOORD5", "TEXCOORD6", "TEXCOORD7", "BLENDWEIGHTS0", "BLENDINDICES0"};
constexpr uint32_t guaranteedAttributes = 16;

bool keepsLocation(const StageVariable& variable, Language language) {
  return variable.placedBySource || language == Language::Spirv;
}

// TEXCOORD2 sorts before TEXCOORD10, and m[1] right after m, so that the rows of a matrix stay together.
auto semanticOrder(const StageVariable& variable) {
  const std::string_view semantic = variable.slot.semantic;
  const std::string_view name = semantic.substr(0, semantic.find('['));
  return std::tuple(name.substr(0, name.find_last_not_of("0123456789") + 1), name.size(), name,
                    semantic.size(), semantic);
}

/// Chooses a location for each semantic on one side of a stage.
class LocationChooser {
 public:
  template <class Slot>
  LocationChooser(const std::vector<Slot>& known, std::vector<StageVariable> wanted, Language language) {
    for (const Slot& slot : known) claim(slot.semantic, slot.location);
    for (const StageVariable& variable : wanted) {
      if (keepsLocation(variable, language)) claim(variable.slot.semantic, variable.slot.location);
    }
    std::erase_if(wanted,
                  [&](const StageVariable& variable) { return chosen_.contains(variable.slot.semantic); });
    std::set<std::string> laterRows;
    for (const StageVariable& variable : wanted) {
      if (variable.id == 0) laterRows.insert(variable.slot.semantic);
    }
    std::ranges::sort(wanted, {}, semanticOrder);
    for (const StageVariable& variable : wanted) {
      const std::string& semantic = variable.slot.semantic;
      if (!runs_.empty() && runs_.back().back() == semantic) continue;
      if (runs_.empty() || !laterRows.contains(semantic)) runs_.emplace_back();
      runs_.back().push_back(semantic);
    }
  }

  void placeAttributes() {
    std::erase_if(runs_, [&](const Run& run) {
      const std::optional<uint32_t> first = usualLocationOf(run.front());
      const bool isUsual =
          first && usualLocationOf(run.back()) == *first + run.size() - 1 && isFree(*first, run);
      if (isUsual) claim(run, *first);
      return isUsual;
    });
    // The locations after the usual ones serve while they last, since no mesh has other data there.
    size_t needed = 0;
    for (const Run& run : runs_) needed += run.size();
    const bool fitsAfter = taken_.lower_bound(usualSemantics.size()) == taken_.end() &&
                           usualSemantics.size() + needed <= guaranteedAttributes;
    if (!fitsAfter) std::ranges::stable_sort(runs_, std::greater<>(), &Run::size);
    placeRest(fitsAfter ? usualSemantics.size() : 0);
  }

  void placeRest(uint32_t least) {
    for (const Run& run : runs_) {
      uint32_t first = least;
      while (!isFree(first, run)) ++first;
      claim(run, first);
    }
  }

  uint32_t locationOf(const StageVariable& variable, Language language) const {
    return keepsLocation(variable, language) ? variable.slot.location : chosen_.at(variable.slot.semantic);
  }

 private:
  using Run = std::vector<std::string>;  // semantics that need locations in a row

  bool isFree(uint32_t first, const Run& run) const {
    const auto next = taken_.lower_bound(first);
    return next == taken_.end() || *next >= first + run.size();
  }
  void claim(const std::string& semantic, uint32_t location) {
    chosen_.emplace(semantic, location);
    taken_.insert(location);
  }
  void claim(const Run& run, uint32_t first) {
    for (const std::string& semantic : run) claim(semantic, first++);
  }

  std::map<std::string, uint32_t> chosen_;
  std::set<uint32_t> taken_;
  std::vector<Run> runs_;
};

void addVertexInputs(const std::vector<StageVariable>& wanted, Language language,
                     std::vector<VertexInput>& inputs) {
  LocationChooser chooser(inputs, wanted, language);
  chooser.placeAttributes();
  for (const StageVariable& variable : wanted) {
    VertexInput input{variable.slot.semantic, chooser.locationOf(variable, language), variable.slot.type,
                      variable.slot.components};
    if (input.semantic.empty()) {
      input.semantic = input.location < usualSemantics.size() ? usualSemantics[input.location]
                                                              : fmt::format("ATTRIBUTE{}", input.location);
    }
    const auto known = std::ranges::find_if(inputs, [&](const VertexInput& other) {
      return std::tie(other.semantic, other.location, other.type) ==
             std::tie(input.semantic, input.location, input.type);
    });
    if (known == inputs.end()) {
      inputs.push_back(std::move(input));
    } else {
      known->components = std::max(known->components, input.components);
    }
  }
  std::ranges::stable_sort(inputs, {}, &VertexInput::location);
}

// Variants may declare one varying differently. Its type holds all of theirs, and it has only the qualifiers
// on which they agree.
void mergeVarying(Varying& known, const Varying& other, bool withQualifiers) {
  known.components = std::max(known.components, other.components);
  if (known.type != other.type) known.type = ScalarType::Float;
  if (!withQualifiers) return;
  known.flat = known.flat && other.flat;
  known.noPerspective = known.noPerspective && other.noPerspective;
  known.centroid = known.centroid && other.centroid;
  known.perSample = known.perSample && other.perSample;
}

void addVaryings(std::vector<StageVariable> read, const std::vector<StageVariable>& written,
                 Language language, std::vector<Varying>& varyings) {
  const size_t readCount = read.size();
  std::vector<StageVariable> wanted = std::move(read);
  wanted.insert(wanted.end(), written.begin(), written.end());
  LocationChooser chooser(varyings, wanted, language);
  chooser.placeRest(0);
  // The fragment stage decides how what it reads is interpolated.
  std::set<uint32_t> readLocations;
  for (size_t i = 0; i < wanted.size(); ++i) {
    Varying varying = wanted[i].slot;
    varying.location = chooser.locationOf(wanted[i], language);
    if (i < readCount) readLocations.insert(varying.location);
    const auto known = std::ranges::find_if(varyings, [&](const Varying& other) {
      return other.location == varying.location &&
             (keepsLocation(wanted[i], language) || other.semantic == varying.semantic);
    });
    if (known == varyings.end()) {
      varyings.push_back(std::move(varying));
    } else {
      mergeVarying(*known, varying, i < readCount || !readLocations.contains(varying.location));
    }
  }
  std::ranges::stable_sort(varyings, {}, &Varying::location);
}

/// SV_Target2 and COLOR2 are render target 2.
uint32_t locationOfOutput(const StageVariable& output, Language language) {
  const std::string& semantic = output.slot.semantic;
  if (keepsLocation(output, language)) return output.slot.location;
  return static_cast<uint32_t>(parseInteger(semantic.substr(semantic.find_last_not_of("0123456789") + 1))
                                   .value_or(output.slot.location));
}

void addOutputs(const Interface& stage, Language language, std::vector<FragmentOutput>& outputs) {
  for (const StageVariable& variable : stage.outputs) {
    const FragmentOutput output{variable.slot.semantic, locationOfOutput(variable, language), variable.index,
                                variable.slot.type, variable.slot.components};
    if (std::ranges::find(outputs, output) == outputs.end()) outputs.push_back(output);
  }
  std::ranges::stable_sort(outputs, {},
                           [](const FragmentOutput& o) { return std::pair(o.location, o.index); });
}

void addConstants(const std::vector<const Interface*>& stages, PassReflection& pass) {
  std::set<uint32_t> ofSource;
  for (const SpecializationConstant& constant : pass.constants) ofSource.insert(constant.id);
  for (const Interface* stage : stages) {
    for (const SpecializationConstant& constant : stage->constants) {
      if (ofSource.insert(constant.id).second) pass.constants.push_back(constant);
    }
  }
  std::ranges::sort(pass.constants, {}, &SpecializationConstant::id);
  std::set<uint32_t> taken = ofSource;
  for (const Keyword& keyword : pass.keywords) taken.insert(keyword.constantId);
  for (Keyword& keyword : pass.keywords) {
    if (keyword.form != KeywordForm::SpecializationConstant || !ofSource.contains(keyword.constantId))
      continue;
    while (!taken.insert(keyword.constantId).second) ++keyword.constantId;
  }
}

// One semantic may serve two variables of different types, of which each variant has one.
Result<> checkSemantics(const std::vector<StageVariable>& side, const std::string& pass,
                        const std::string& file) {
  std::set<std::tuple<std::string, ScalarType, uint32_t, bool, bool, bool, bool>> seen;
  for (const StageVariable& variable : side) {
    const Varying& slot = variable.slot;
    if (variable.placedBySource) continue;
    if (slot.semantic.empty()) return fail({file}, "pass '{}': an input or output has no semantic", pass);
    if (!seen.emplace(slot.semantic, slot.type, slot.components, slot.flat, slot.noPerspective, slot.centroid,
                      slot.perSample)
             .second)
      return fail({file}, "pass '{}': the semantic {} is used twice", pass, slot.semantic);
  }
  return {};
}

}  // namespace

std::optional<uint32_t> usualLocationOf(std::string_view semantic) {
  std::string name = toUpper(semantic);
  if (!name.empty() && (name.back() < '0' || name.back() > '9')) name += '0';
  const auto* found = std::ranges::find(usualSemantics, name == "BLENDWEIGHT0" ? "BLENDWEIGHTS0" : name);
  if (found == usualSemantics.end()) return std::nullopt;
  return static_cast<uint32_t>(found - usualSemantics.begin());
}

Result<> assignLocations(const std::vector<const Interface*>& stages, Language language, PassReflection& pass,
                         const std::string& file) {
  std::vector<StageVariable> inputs;
  std::vector<StageVariable> written;
  std::vector<StageVariable> read;
  for (const Interface* stage : stages) {
    if (stage->stage == Stage::Vertex) {
      if (language == Language::Hlsl) TRY(checkSemantics(stage->outputs, pass.name, file));
      inputs.insert(inputs.end(), stage->inputs.begin(), stage->inputs.end());
      written.insert(written.end(), stage->outputs.begin(), stage->outputs.end());
    } else {
      read.insert(read.end(), stage->inputs.begin(), stage->inputs.end());
      addOutputs(*stage, language, pass.outputs);
    }
    if (language == Language::Hlsl) TRY(checkSemantics(stage->inputs, pass.name, file));
  }
  addVertexInputs(inputs, language, pass.vertexInputs);
  addVaryings(std::move(read), written, language, pass.varyings);
  addConstants(stages, pass);
  return {};
}

uint32_t locationOfVarying(const StageVariable& varying, Language language, const PassReflection& pass) {
  if (keepsLocation(varying, language)) return varying.slot.location;
  return std::ranges::find(pass.varyings, varying.slot.semantic, &Varying::semantic)->location;
}

std::map<uint32_t, uint32_t> assignedLocations(const Interface& stage, Language language,
                                               const PassReflection& pass) {
  const bool isVertex = stage.stage == Stage::Vertex;
  std::map<uint32_t, uint32_t> locations;
  for (const StageVariable& varying : isVertex ? stage.outputs : stage.inputs)
    locations[varying.id] = locationOfVarying(varying, language, pass);
  for (const StageVariable& variable : isVertex ? stage.inputs : stage.outputs) {
    if (!isVertex) {
      locations[variable.id] = locationOfOutput(variable, language);
    } else if (!keepsLocation(variable, language)) {
      locations[variable.id] =
          std::ranges::find(pass.vertexInputs, variable.slot.semantic, &VertexInput::semantic)->location;
    }
  }
  return locations;
}

}  // namespace shadetrim
