#pragma once

#include <bit>

#include "base/archive.h"
#include "runtime/pack/pack_contents.h"

// The fields of a pack's records, in the order in which they are stored. Released lists never change: a new
// field goes into a new section.
namespace shadetrim {

constexpr ScalarType lastScalarType = ScalarType::Uint8;

inline void transfer(ArchiveWriter& archive, double number) {
  archive(std::bit_cast<uint64_t>(number));
}
inline void transfer(ArchiveReader& archive, double& number) {
  uint64_t bits = 0;
  archive(bits);
  number = std::bit_cast<double>(bits);
}

void transfer(auto& archive, Maybe<BufferMember> auto& m) {
  archive(m.name, upTo(m.type, lastScalarType), m.rows, m.columns, m.offset, m.arrayLength, m.arrayStride,
          m.matrixStride, m.rowMajor, m.defaultValue);
}
void transfer(auto& archive, Maybe<Resource> auto& r) {
  archive(r.name, upTo(r.kind, ResourceKind::PushConstants), r.set, r.binding, r.count,
          upTo(r.shape, TextureShape::MultisampledArray), upTo(r.texelType, lastScalarType), r.comparison,
          r.size, r.members, r.writable, r.scalarLayout, r.format, r.attachmentIndex, r.sourceRegister,
          r.sourceSpace, r.placedBySource);
}
void transfer(auto& archive, Maybe<VertexInput> auto& v) {
  archive(v.semantic, v.location, upTo(v.type, lastScalarType), v.components);
}
void transfer(auto& archive, Maybe<Varying> auto& v) {
  archive(v.semantic, v.location, upTo(v.type, lastScalarType), v.components, v.flat, v.noPerspective,
          v.centroid, v.perSample);
}
void transfer(auto& archive, Maybe<FragmentOutput> auto& o) {
  archive(o.semantic, o.location, o.index, upTo(o.type, lastScalarType), o.components);
}
void transfer(auto& archive, Maybe<SpecializationConstant> auto& c) {
  archive(c.name, c.id, upTo(c.type, lastScalarType), c.defaultValue);
}
void transfer(auto& archive, Maybe<TextureSampling> auto& s) {
  constexpr TextureWrap last = TextureWrap::MirrorOnce;
  archive(upTo(s.wrapU, last), upTo(s.wrapV, last), upTo(s.wrapW, last),
          upTo(s.filter, TextureFilter::Trilinear), s.mipmaps);
}
void transfer(auto& archive, Maybe<Property> auto& p) {
  archive(p.name, p.label, upTo(p.type, PropertyType::Cubemap), p.value, p.range, p.hdr, p.defaultTexture,
          p.imagePath, p.colorSpace, p.sampling);
}
/// `b` is a RenderState or a TargetBlend.
void transferBlending(auto& archive, auto& b) {
  constexpr BlendFactor last = BlendFactor::OneMinusSrc1Alpha;
  archive(upTo(b.sourceColor, last), upTo(b.destinationColor, last), upTo(b.sourceAlpha, last),
          upTo(b.destinationAlpha, last), upTo(b.colorOp, BlendOp::HslLuminosity),
          upTo(b.alphaOp, BlendOp::HslLuminosity), b.colorMask);
}
void transfer(auto& archive, Maybe<TargetBlend> auto& t) {
  archive(t.target);
  transferBlending(archive, t);
}
void transfer(auto& archive, Maybe<StencilFace> auto& f) {
  constexpr StencilOp last = StencilOp::DecrementWrap;
  archive(upTo(f.comparison, Comparison::Always), upTo(f.pass, last), upTo(f.fail, last),
          upTo(f.depthFail, last));
}
void transfer(auto& archive, Maybe<StencilState> auto& s) {
  archive(s.reference, s.readMask, s.writeMask, s.front, s.back);
}
void transfer(auto& archive, Maybe<StateProperty> auto& p) {
  archive(upTo(p.field, StateField::StencilBackDepthFail), p.property, p.target);
}
void transfer(auto& archive, Maybe<RenderState> auto& s) {
  transferBlending(archive, s);
  archive(upTo(s.cull, CullMode::Back), upTo(s.depthTest, Comparison::Always), s.depthWrite, s.oncePerPixel,
          s.queue, s.targets, s.stencil, s.offsetFactor, s.offsetUnits, s.alphaToMask, s.depthClip,
          s.conservative, s.properties);
}
void transfer(auto& archive, Maybe<KeywordRenderState> auto& k) {
  archive(k.keyword, k.state);
}
void transfer(auto& archive, Maybe<Keyword> auto& k) {
  archive(k.name, upTo(k.form, KeywordForm::UniformBranch), k.constantId);
}
void transfer(auto& archive, Maybe<PassReflection> auto& p) {
  archive(p.name, p.lightMode, p.keywords, p.vertexInputs, p.varyings, p.state, p.keywordStates, p.outputs,
          p.constants);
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
void transfer(auto& archive, Maybe<Module> auto& m) {
  archive(m.finished, m.words);
}

}  // namespace shadetrim
