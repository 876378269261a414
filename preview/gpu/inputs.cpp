#include "preview/gpu/inputs.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "preview/gpu/descriptors.h"

namespace shadetrim::gpu {
namespace {

constexpr size_t wordBytes = 4;

uint32_t wordOf(double value, ScalarType type) {
  if (type == ScalarType::Float) return std::bit_cast<uint32_t>(static_cast<float>(value));
  return static_cast<uint32_t>(std::llround(value));
}

size_t offsetInElement(const BufferMember& member, size_t row, size_t column) {
  if (member.matrixStride == 0) return (row * member.columns + column) * wordBytes;
  return member.rowMajor ? row * member.matrixStride + column * wordBytes
                         : column * member.matrixStride + row * wordBytes;
}

std::vector<double> defaultOf(const BufferMember& member, const ShaderReflection& shader,
                              const Variant& variant, std::span<const Inputs* const> layers) {
  for (const RuntimeKeyword& runtime : variant.runtimeKeywords) {
    if (runtime.keyword.name == member.name) return {runtime.on ? 1. : 0.};
  }
  if (const Property* property = findProperty(shader, member.name); property && !property->value.empty()) {
    return {property->value.begin(), property->value.end()};
  }
  if (member.name.ends_with("_ST")) return {1, 1, 0, 0};
  if (constexpr std::string_view suffix = "_TexelSize"; member.name.ends_with(suffix)) {
    const Texture* texture =
        findInput(layers, &Inputs::textures, member.name.substr(0, member.name.size() - suffix.size()));
    const double width = texture && *texture ? infoOf(*texture).width : 1;
    const double height = texture && *texture ? infoOf(*texture).height : 1;
    return {1 / width, 1 / height, width, height};
  }
  return {};
}

}  // namespace

const Property* findProperty(const ShaderReflection& shader, const std::string& name) {
  const auto found = std::ranges::find(shader.properties, name, &Property::name);
  return found == shader.properties.end() ? nullptr : &*found;
}

void writeMember(std::vector<std::byte>& buffer, const BufferMember& member, std::span<const double> values) {
  const size_t perElement = size_t{member.rows} * member.columns;
  const bool openEnded = member.arrayLength == 0 && member.arrayStride != 0;
  const size_t count =
      openEnded ? values.size() : std::min(values.size(), perElement * std::max(member.arrayLength, 1U));
  if (openEnded) {
    const size_t elements = (count + perElement - 1) / perElement;
    buffer.resize(std::max(buffer.size(), member.offset + elements * member.arrayStride));
  }
  for (size_t i = 0; i < count; ++i) {
    const size_t offset = member.offset + i / perElement * member.arrayStride +
                          offsetInElement(member, i % perElement / member.columns, i % member.columns);
    const uint32_t word = wordOf(values[i], member.type);
    buffer.resize(std::max(buffer.size(), offset + wordBytes));
    std::memcpy(&buffer[offset], &word, wordBytes);
  }
}

std::vector<std::byte> bufferContents(const Resource& buffer, const ShaderReflection& shader,
                                      const Variant& variant, std::span<const Inputs* const> layers) {
  std::vector<std::byte> bytes(buffer.size);
  for (const BufferMember& member : buffer.members) {
    writeMember(bytes, member, defaultOf(member, shader, variant, layers));
  }
  for (const Inputs* layer : layers) {
    if (const auto whole = layer->buffers.find(buffer.name); whole != layer->buffers.end()) {
      bytes = whole->second;
      bytes.resize(std::max<size_t>(bytes.size(), buffer.size));
    }
    for (const BufferMember& member : buffer.members) {
      const auto given = layer->values.find(member.name);
      if (given != layer->values.end()) writeMember(bytes, member, given->second);
    }
  }
  constexpr size_t vectorBytes = 16;
  bytes.resize(std::max((bytes.size() + vectorBytes - 1) / vectorBytes, size_t{1}) * vectorBytes);
  return bytes;
}

}  // namespace shadetrim::gpu
