#pragma once

#include <map>
#include <set>

#include "preview/gpu/texture.h"
#include "shadetrim/pack.h"

namespace shadetrim::gpu {

/// What a draw feeds its shader, by the names in the reflection. Names that a variant does not use are
/// ignored. Whatever is not given comes from the property's default, or else is a stand-in: zero, `X_ST` of
/// (1, 1, 0, 0), the true `X_TexelSize`, a white texture, a shadow map that shadows nothing.
struct Inputs {
  /// Whole uniform or storage buffers. One that is too short is padded with zeros.
  std::map<std::string, std::vector<std::byte>> buffers;
  /// Buffer members, laid over the whole buffers: matrices by rows, arrays element after element, without
  /// padding. They are converted to the member's type.
  std::map<std::string, std::vector<double>> values;
  /// An element of an array of textures is `T[i]`, or else `T`.
  std::map<std::string, Texture> textures;
  /// By the sampler's name. Without one, `sampler_X` samples as the texture `_X` says, and
  /// `sampler_LinearClamp` as its name says. A comparison passes where the reference is nearer or equal.
  /// A combined resource named `T:S` is the texture T with the sampler S.
  std::map<std::string, Sampling> samplers;
  /// Where the members of every layer's `buffers` lie, for a program that arranges them in buffers of its
  /// own. It then gets each member by its name.
  std::vector<Resource> layouts;

  template <class T>
  void setBuffer(const std::string& name, const T& block) {
    setArray(name, std::span<const T>(&block, 1));
  }
  template <class T>
  void setArray(const std::string& name, std::span<const T> elements) {
    const std::span<const std::byte> bytes = std::as_bytes(elements);
    buffers[name].assign(bytes.begin(), bytes.end());
  }
};

/// The entry of the last layer that has one.
template <class T>
const T* findInput(std::span<const Inputs* const> layers, std::map<std::string, T> Inputs::* kind,
                   const std::string& name) {
  for (size_t i = layers.size(); i-- > 0;) {
    const std::map<std::string, T>& entries = layers[i]->*kind;
    if (const auto found = entries.find(name); found != entries.end()) return &found->second;
  }
  return nullptr;
}

/// How many additional lights the library's buffers hold in this shader; none if it reads no such buffer.
std::optional<uint32_t> visibleLightsOf(const ShaderReflection& shader);

/// Null if the shader has none of that name.
const Property* findProperty(const ShaderReflection& shader, const std::string& name);

/// Writes `values` into a member of a buffer, as Inputs::values describes. An open-ended array grows it.
void writeMember(std::vector<std::byte>& buffer, const BufferMember& member, std::span<const double> values);

/// The bytes that a draw gives one of the variant's buffers. Later layers win.
std::vector<std::byte> bufferContents(const Resource& buffer, const ShaderReflection& shader,
                                      const Variant& variant, std::span<const Inputs* const> layers);

/// Adds, as `Buffer.member`, the uniforms that stay zero since neither the layers nor a default give them.
/// The library's own buffers do not count.
void addUnfedUniforms(const ShaderReflection& shader, const Variant& variant,
                      std::span<const Inputs* const> layers, std::set<std::string>& unfed);

}  // namespace shadetrim::gpu
