#include "preview/gpu/inputs.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <glm/gtc/packing.hpp>

namespace shadetrim::gpu {
namespace {

/// The number's bytes are the lowest of these.
uint64_t bitsOf(double value, ScalarType type) {
  if (type == ScalarType::Float) return std::bit_cast<uint32_t>(static_cast<float>(value));
  if (type == ScalarType::Float16) return glm::packHalf1x16(static_cast<float>(value));
  return type == ScalarType::Double ? std::bit_cast<uint64_t>(value)
                                    : static_cast<uint64_t>(std::llround(value));
}

size_t offsetInElement(const BufferMember& member, size_t row, size_t column) {
  const size_t scalarBytes = bytesOfScalar(member.type);
  if (member.matrixStride == 0) return (row * member.columns + column) * scalarBytes;
  return member.rowMajor ? row * member.matrixStride + column * scalarBytes
                         : column * member.matrixStride + row * scalarBytes;
}

std::vector<double> defaultOf(const BufferMember& member, const ShaderReflection& shader,
                              const Variant& variant, std::span<const Inputs* const> layers) {
  for (const RuntimeKeyword& runtime : variant.runtimeKeywords) {
    if (runtime.keyword.name == member.name) return {runtime.on ? 1. : 0.};
  }
  if (const Property* property = findProperty(shader, member.name); property && !property->value.empty()) {
    return {property->value.begin(), property->value.end()};
  }
  if (!member.defaultValue.empty()) return member.defaultValue;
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

/// As in Unity, an instance that is given no value of its own has the material's.
std::vector<double> forEachInstance(BufferMember member, const ShaderReflection& shader,
                                    const Variant& variant, std::span<const Inputs* const> layers) {
  member.name.erase(0, member.name.rfind('.') + 1);
  std::vector<double> one = defaultOf(member, shader, variant, layers);
  one.resize(size_t{member.rows} * member.columns);
  std::vector<double> all;
  for (uint32_t i = 0; i < std::max(member.arrayLength, 1U); ++i)
    all.insert(all.end(), one.begin(), one.end());
  return all;
}

/// Word for word, since Unity declares some integers as floats and reads their bits.
void copyMember(std::span<const std::byte> from, const BufferMember& source, std::span<std::byte> to,
                const BufferMember& target) {
  const size_t elements = std::max(std::min(source.arrayLength, target.arrayLength), 1U);
  const size_t columns = std::min(source.columns, target.columns);
  const size_t perElement = columns * std::min(source.rows, target.rows);
  for (size_t i = 0; i < elements * perElement; ++i) {
    const auto placeIn = [&](const BufferMember& member) {
      return member.offset + i / perElement * member.arrayStride +
             offsetInElement(member, i % perElement / columns, i % columns);
    };
    if (placeIn(source) + sizeof(uint32_t) <= from.size() && placeIn(target) + sizeof(uint32_t) <= to.size())
      std::memcpy(&to[placeIn(target)], &from[placeIn(source)], sizeof(uint32_t));
  }
}

void copyMembersByName(const Inputs& layer, std::span<const Resource> layouts, const Resource& buffer,
                       std::span<std::byte> bytes) {
  for (const Resource& layout : layouts) {
    const auto whole = layer.buffers.find(layout.name);
    if (whole == layer.buffers.end()) continue;
    for (const BufferMember& member : buffer.members) {
      const auto source = std::ranges::find(layout.members, member.name, &BufferMember::name);
      if (source != layout.members.end()) copyMember(whole->second, *source, bytes, member);
    }
  }
}

}  // namespace

std::optional<uint32_t> visibleLightsOf(const ShaderReflection& shader) {
  for (const Resource& resource : shader.resources) {
    for (const BufferMember& member : resource.members) {
      if (member.name == "_AdditionalLightsPosition" || member.name == "_AdditionalShadowParams")
        return std::max(member.arrayLength, 1U);
    }
  }
  return std::nullopt;
}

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
    const uint64_t bits = bitsOf(values[i], member.type);
    buffer.resize(std::max(buffer.size(), offset + bytesOfScalar(member.type)));
    std::memcpy(&buffer[offset], &bits, bytesOfScalar(member.type));
  }
}

std::vector<std::byte> bufferContents(const Resource& buffer, const ShaderReflection& shader,
                                      const Variant& variant, std::span<const Inputs* const> layers) {
  std::vector<std::byte> bytes(buffer.size);
  for (const BufferMember& member : buffer.members) {
    const bool instanced = buffer.name.starts_with("UnityInstancing_");
    writeMember(bytes, member,
                instanced ? forEachInstance(member, shader, variant, layers)
                          : defaultOf(member, shader, variant, layers));
  }
  const auto withLayouts =
      std::ranges::find_if(layers, [](const Inputs* layer) { return !layer->layouts.empty(); });
  for (const Inputs* layer : layers) {
    if (withLayouts != layers.end()) {
      copyMembersByName(*layer, (*withLayouts)->layouts, buffer, bytes);
    } else if (const auto whole = layer->buffers.find(buffer.name); whole != layer->buffers.end()) {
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

void addUnfedUniforms(const ShaderReflection& shader, const Variant& variant,
                      std::span<const Inputs* const> layers, std::set<std::string>& unfed) {
  const auto isLaidOut = [&](const BufferMember& member) {
    return std::ranges::any_of(layers, [&](const Inputs* layer) {
      return std::ranges::any_of(layer->layouts, [&](const Resource& layout) {
        return std::ranges::count(layout.members, member.name, &BufferMember::name) > 0;
      });
    });
  };
  for (const UsedResource& used : variant.resources) {
    const Resource& buffer = used.resource;
    const bool isLibrarys = (buffer.set == frameSet || buffer.set == drawSet) && !buffer.placedBySource &&
                            buffer.sourceRegister.empty();
    if (isLibrarys || findInput(layers, &Inputs::buffers, buffer.name)) continue;
    for (const BufferMember& member : buffer.members) {
      if (!findInput(layers, &Inputs::values, member.name) && !isLaidOut(member) &&
          defaultOf(member, shader, variant, layers).empty())
        unfed.insert(buffer.name + "." + member.name.substr(0, member.name.find_first_of(".[")));
    }
  }
}

}  // namespace shadetrim::gpu
