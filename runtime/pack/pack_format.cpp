#include "runtime/pack/pack_format.h"

#include "base/archive.h"
#include "base/envelope.h"
#include "base/error.h"
#include "runtime/pack/specializer/template.h"

namespace shadetrim {

// Format 1. Changing a list below makes a new format, which needs a migration from this one.
void transfer(auto& archive, Maybe<BufferMember> auto& m) {
  archive(m.name, upTo(m.type, ScalarType::Uint), m.rows, m.columns, m.offset, m.arrayLength, m.arrayStride,
          m.matrixStride, m.rowMajor);
}
void transfer(auto& archive, Maybe<Resource> auto& r) {
  archive(r.name, upTo(r.kind, ResourceKind::TextureWithSampler), r.set, r.binding, r.count,
          upTo(r.shape, TextureShape::CubeArray), upTo(r.texelType, ScalarType::Uint), r.comparison, r.size,
          r.members);
}
void transfer(auto& archive, Maybe<VertexInput> auto& v) {
  archive(v.semantic, v.location, upTo(v.type, ScalarType::Uint), v.components);
}
void transfer(auto& archive, Maybe<Varying> auto& v) {
  archive(v.semantic, v.location, upTo(v.type, ScalarType::Uint), v.components, v.flat, v.noPerspective,
          v.centroid);
}
void transfer(auto& archive, Maybe<Property> auto& p) {
  archive(p.name, p.label, upTo(p.type, PropertyType::Cubemap), p.value, p.range, p.hdr, p.defaultTexture,
          p.imagePath, p.colorSpace);
}
void transfer(auto& archive, Maybe<RenderState> auto& s) {
  constexpr BlendFactor last = BlendFactor::SrcAlphaSaturate;
  archive(upTo(s.cull, CullMode::Back), upTo(s.depthTest, Comparison::Always), s.depthWrite,
          upTo(s.sourceColor, last), upTo(s.destinationColor, last), upTo(s.sourceAlpha, last),
          upTo(s.destinationAlpha, last), s.colorMask, s.oncePerPixel, s.queue);
}
void transfer(auto& archive, Maybe<KeywordRenderState> auto& k) {
  archive(k.keyword, k.state);
}
void transfer(auto& archive, Maybe<Keyword> auto& k) {
  archive(k.name, upTo(k.form, KeywordForm::UniformBranch));
}
void transfer(auto& archive, Maybe<PassReflection> auto& p) {
  archive(p.name, p.lightMode, p.keywords, p.vertexInputs, p.varyings, p.state, p.keywordStates);
}
void transfer(auto& archive, Maybe<ShaderReflection> auto& s) {
  archive(s.name, s.reversedZ, s.halfArithmetic, s.properties, s.resources, s.passes);
}
void transfer(auto& archive, Maybe<Key> auto& k) {
  archive(k.words);
}
void transfer(auto& archive, Maybe<KeptSet::Node> auto& n) {
  archive(n.keyword, n.off, n.on);
}
void transfer(auto& archive, Maybe<KeptSet> auto& k) {
  archive(k.keywordCount, k.nodes, k.root);
}
void transfer(auto& archive, Maybe<StageModules::Choice> auto& c) {
  archive(c.key, c.module);
}
void transfer(auto& archive, Maybe<StageModules> auto& s) {
  archive(s.macroKeywords, s.choices);
}
void transfer(auto& archive, Maybe<PassContents> auto& p) {
  archive(p.kept, p.stages);
}
void transfer(auto& archive, Maybe<Module> auto& m) {
  archive(m.finished, m.words);
}
void transfer(auto& archive, Maybe<PackContents> auto& p) {
  archive(p.reflection, p.passes, p.modules);
}

namespace {

constexpr EnvelopeKind packEnvelope = {packMagic, packFormat, "pack"};

bool fitsItsBuffer(const BufferMember& member, const Resource& buffer) {
  if (member.rows - 1 >= 4 || member.columns - 1 >= 4) return false;
  if (buffer.kind == ResourceKind::StorageBuffer) return true;
  const uint64_t vectors = member.matrixStride == 0 ? 1 : member.rowMajor ? member.rows : member.columns;
  const uint64_t components = member.matrixStride == 0 || member.rowMajor ? member.columns : member.rows;
  const uint64_t lastElement = uint64_t{member.arrayStride} * (std::max(member.arrayLength, 1U) - 1);
  return lastElement <= buffer.size &&
         member.offset + lastElement + (vectors - 1) * member.matrixStride + components * 4 <= buffer.size;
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
  return std::ranges::all_of(contents.reflection.resources, [](const Resource& resource) {
    return resource.set < maxDescriptorSets && resource.binding < maxBindings &&
           resource.count - 1 < maxBindings &&
           std::ranges::all_of(
               resource.members, [&](const BufferMember& member) { return fitsItsBuffer(member, resource); });
  });
}

}  // namespace

std::string encodePack(const PackContents& contents) {
  return sealEnvelope(packEnvelope, toArchive(contents));
}

Result<PackContents> decodePack(std::string_view bytes, const std::string& name) {
  TRY_ASSIGN(const std::string payload, openEnvelope(packEnvelope, bytes, name));
  PackContents contents;
  if (!fromArchive(payload, contents) || !isConsistent(contents))
    return fail({name}, "the pack is damaged: its tables do not agree");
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
