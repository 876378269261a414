#include "runtime/pack/pack_format.h"

#include <algorithm>

#include "base/envelope.h"
#include "base/error.h"
#include "runtime/pack/format_one.h"
#include "runtime/pack/pack_fields.h"
#include "runtime/pack/specializer/template.h"

namespace shadetrim {
namespace {

struct PackSection {
  std::string tag;
  std::string bytes;
};

void transfer(auto& archive, Maybe<PackSection> auto& s) {
  archive(s.tag, s.bytes);
}

bool fitsItsBuffer(const BufferMember& member, const Resource& buffer) {
  if (member.rows - 1 >= 4 || member.columns - 1 >= 4) return false;
  if (buffer.kind == ResourceKind::StorageBuffer) return true;
  const uint64_t vectors = member.matrixStride == 0 ? 1 : member.rowMajor ? member.rows : member.columns;
  const uint64_t components = member.matrixStride == 0 || member.rowMajor ? member.columns : member.rows;
  const uint64_t lastElement = uint64_t{member.arrayStride} * (std::max(member.arrayLength, 1U) - 1);
  const uint64_t elementSize = (vectors - 1) * member.matrixStride + components * bytesOfScalar(member.type);
  return lastElement <= buffer.size && member.offset + lastElement + elementSize <= buffer.size;
}

bool isSound(const Resource& resource) {
  const bool isPlaced = resource.kind == ResourceKind::PushConstants
                            ? resource.set == noSet
                            : resource.set < maxDescriptorSets && resource.binding < maxBindings;
  return isPlaced && resource.count <= maxDescriptorsInArray &&
         std::ranges::all_of(resource.members,
                             [&](const BufferMember& member) { return fitsItsBuffer(member, resource); });
}

bool isConsistent(const PackContents& contents) {
  if (contents.passes.size() != contents.reflection.passes.size()) return false;
  for (size_t i = 0; i < contents.passes.size(); ++i) {
    const PassContents& pass = contents.passes[i];
    if (!pass.kept.isWellFormed() || pass.kept.keywordCount != contents.reflection.passes[i].keywords.size())
      return false;
    for (const StageModules& stage : pass.stages) {
      const auto isOutOfRange = [&](const StageModules::Choice& choice) {
        return choice.module >= contents.modules.size();
      };
      if (!std::ranges::is_sorted(stage.choices, {}, &StageModules::Choice::key) ||
          std::ranges::any_of(stage.choices, isOutOfRange))
        return false;
    }
  }
  return std::ranges::all_of(contents.reflection.resources, isSound);
}

Failure damagedTables(const std::string& name) {
  return fail({name}, "the pack is damaged: its tables do not agree");
}

/// Adds a stage to the pass that was read last.
bool readStageSection(std::string_view bytes, PackContents& contents) {
  uint32_t stage = 0;
  StageModules modules;
  if (!fromArchive(bytes, stage, modules) || contents.passes.empty() ||
      stage >= contents.passes.back().stages.size())
    return false;
  contents.passes.back().stages[stage] = std::move(modules);
  return true;
}

Result<PackContents> readSections(std::string_view payload, const std::string& name) {
  std::vector<PackSection> sections;
  if (!fromArchive(payload, sections)) return damagedTables(name);
  PackContents contents;
  ShaderReflection& shader = contents.reflection;
  for (const auto& [tag, bytes] : sections) {
    bool intact = true;
    if (tag == "SHADER") {
      intact = fromArchive(bytes, shader.name, shader.reversedZ, shader.halfArithmetic);
    } else if (tag == "PROPERTIES") {
      intact = fromArchive(bytes, shader.properties);
    } else if (tag == "RESOURCES") {
      intact = fromArchive(bytes, shader.resources);
    } else if (tag == "PASS") {
      intact = fromArchive(bytes, shader.passes.emplace_back(), contents.passes.emplace_back().kept);
    } else if (tag == "STAGE") {
      intact = readStageSection(bytes, contents);
    } else if (tag == "MODULE") {
      intact = fromArchive(bytes, contents.modules.emplace_back());
    } else if (tag.empty() || tag[0] < 'a' || tag[0] > 'z') {
      // A tag in lower case marks a section that a reader can do without.
      return fail({name}, "the pack has a section that only a later version of shadetrim reads");
    }
    if (!intact) return damagedTables(name);
  }
  return contents;
}

Result<PackContents> readContents(std::string_view bytes, const std::string& name) {
  const bool isFormatOne = bytes.size() > packMagic.size() && bytes[packMagic.size()] == 1;
  const EnvelopeKind envelope = {packMagic, isFormatOne ? 1 : packFormat, "pack"};
  TRY_ASSIGN(const std::string payload, openEnvelope(envelope, bytes, name));
  std::optional<PackContents> contents;
  if (isFormatOne) {
    contents = migrateFormatOne(payload);
  } else {
    TRY_ASSIGN(contents, readSections(payload, name));
  }
  if (!contents || !isConsistent(*contents)) return damagedTables(name);
  contents->storedFormat = envelope.format;
  return *std::move(contents);
}

}  // namespace

std::string encodePack(const PackContents& contents) {
  const ShaderReflection& shader = contents.reflection;
  std::vector<PackSection> sections = {
      {"SHADER", toArchive(shader.name, shader.reversedZ, shader.halfArithmetic)},
      {"PROPERTIES", toArchive(shader.properties)},
      {"RESOURCES", toArchive(shader.resources)}};
  for (size_t i = 0; i < contents.passes.size(); ++i) {
    const PassContents& pass = contents.passes[i];
    sections.push_back({"PASS", toArchive(shader.passes[i], pass.kept)});
    for (uint32_t stage = 0; stage < pass.stages.size(); ++stage) {
      if (!pass.stages[stage].choices.empty())
        sections.push_back({"STAGE", toArchive(stage, pass.stages[stage])});
    }
  }
  for (const Module& module : contents.modules) sections.push_back({"MODULE", toArchive(module)});
  return makeEnvelope({packMagic, packFormat, "pack"}, toArchive(sections));
}

Result<PackContents> decodePack(std::string_view bytes, const std::string& name) {
  TRY_ASSIGN(PackContents contents, readContents(bytes, name));
  for (Module& module : contents.modules) {
    if (module.finished) continue;
    Result<Template> indexed = indexTemplate(module.words);
    if (!indexed)
      return fail({name}, "a template in the pack is damaged: {}", indexed.failure().diagnostics[0].message);
    module.indexed = std::make_shared<const Template>(*std::move(indexed));
  }
  return contents;
}

}  // namespace shadetrim
