#include "runtime/pack/format_one.h"

#include "runtime/pack/pack_fields.h"

namespace shadetrim {
namespace {

/// A record as format 1 stored it.
template <class T>
struct Old {
  T value;
};

template <class T>
void readOldList(ArchiveReader& archive, std::vector<T>& items) {
  std::vector<Old<T>> stored;
  archive(stored);
  for (Old<T>& item : stored) items.push_back(std::move(item.value));
}

void transfer(ArchiveReader& archive, Old<BufferMember>& old) {
  BufferMember& m = old.value;
  archive(m.name, upTo(m.type, ScalarType::Uint), m.rows, m.columns, m.offset, m.arrayLength, m.arrayStride,
          m.matrixStride, m.rowMajor);
}

void transfer(ArchiveReader& archive, Old<Resource>& old) {
  Resource& r = old.value;
  archive(r.name, upTo(r.kind, ResourceKind::TextureWithSampler), r.set, r.binding, r.count,
          upTo(r.shape, TextureShape::CubeArray), upTo(r.texelType, ScalarType::Uint), r.comparison, r.size);
  readOldList(archive, r.members);
  r.writable = r.kind == ResourceKind::StorageBuffer;  // it was not recorded, and this is the safe answer
}

void transfer(ArchiveReader& archive, Old<Property>& old) {
  Property& p = old.value;
  archive(p.name, p.label, upTo(p.type, PropertyType::Cubemap), p.value, p.range, p.hdr, p.defaultTexture,
          p.imagePath, p.colorSpace);
}

void readOldState(ArchiveReader& archive, RenderState& s) {
  constexpr BlendFactor last = BlendFactor::SrcAlphaSaturate;
  archive(upTo(s.cull, CullMode::Back), upTo(s.depthTest, Comparison::Always), s.depthWrite,
          upTo(s.sourceColor, last), upTo(s.destinationColor, last), upTo(s.sourceAlpha, last),
          upTo(s.destinationAlpha, last), s.colorMask, s.oncePerPixel, s.queue);
}

void transfer(ArchiveReader& archive, Old<KeywordRenderState>& old) {
  archive(old.value.keyword);
  readOldState(archive, old.value.state);
}

void transfer(ArchiveReader& archive, Old<Keyword>& old) {
  archive(old.value.name, upTo(old.value.form, KeywordForm::UniformBranch));
}

void transfer(ArchiveReader& archive, Old<Varying>& old) {
  Varying& v = old.value;
  archive(v.semantic, v.location, upTo(v.type, lastScalarType), v.components, v.flat, v.noPerspective,
          v.centroid);
}

void transfer(ArchiveReader& archive, Old<PassReflection>& old) {
  PassReflection& p = old.value;
  archive(p.name, p.lightMode);
  readOldList(archive, p.keywords);
  archive(p.vertexInputs);
  readOldList(archive, p.varyings);
  readOldState(archive, p.state);
  readOldList(archive, p.keywordStates);
  for (uint32_t i = 0; i < p.keywords.size(); ++i) p.keywords[i].constantId = i;
}

void transfer(ArchiveReader& archive, Old<PassContents>& old) {
  archive(old.value.kept, old.value.stages);
}

}  // namespace

std::optional<PackContents> migrateFormatOne(std::string_view payload) {
  ArchiveReader archive(payload);
  PackContents contents;
  ShaderReflection& shader = contents.reflection;
  archive(shader.name, shader.reversedZ, shader.halfArithmetic);
  readOldList(archive, shader.properties);
  readOldList(archive, shader.resources);
  readOldList(archive, shader.passes);
  readOldList(archive, contents.passes);
  archive(contents.modules);
  if (!archive.endedCleanly()) return std::nullopt;
  return contents;
}

}  // namespace shadetrim
