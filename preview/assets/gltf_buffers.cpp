#include "preview/assets/gltf_buffers.h"

#include <tiny_gltf.h>

#include <algorithm>
#include <utility>

#include "base/error.h"

namespace shadetrim {
namespace {

template <class T>
double componentAs(const char* bytes, bool normalized) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return normalized ? std::max(static_cast<double>(value) / std::numeric_limits<T>::max(), -1.0) : value;
}

double componentAt(const char* bytes, int type, bool normalized) {
  switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return componentAs<int8_t>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return componentAs<uint8_t>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_SHORT: return componentAs<int16_t>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return componentAs<uint16_t>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_FLOAT: return componentAs<float>(bytes, false);
    default: return componentAs<uint32_t>(bytes, normalized);
  }
}

}  // namespace

Result<std::string_view> GltfBuffers::view(int index) const {
  if (static_cast<size_t>(index) >= document_.bufferViews.size()) {
    return fail(where_, "buffer view {} does not exist", index);
  }
  const tinygltf::BufferView& view = document_.bufferViews[index];
  if (static_cast<size_t>(view.buffer) >= document_.buffers.size()) {
    return fail(where_, "buffer {} does not exist", view.buffer);
  }
  const std::vector<unsigned char>& bytes = document_.buffers[view.buffer].data;
  if (view.byteOffset > bytes.size() || view.byteLength > bytes.size() - view.byteOffset) {
    return fail(where_, "buffer view {} reaches past the end of its buffer", index);
  }
  return std::string_view(reinterpret_cast<const char*>(bytes.data()) + view.byteOffset, view.byteLength);
}

Result<std::vector<double>> GltfBuffers::read(const Layout& layout) const {
  TRY_ASSIGN(const std::string_view bytes, view(layout.view));
  const int componentBytes = tinygltf::GetComponentSizeInBytes(layout.componentType);
  if (componentBytes < 1 || componentBytes > 4) {
    return fail(where_, "{} is not a component type of glTF 2.0", layout.componentType);
  }
  const size_t elementBytes = componentBytes * layout.components;
  const size_t stride = std::max(document_.bufferViews[layout.view].byteStride, elementBytes);
  if (layout.offset > bytes.size() || layout.count > bytes.size() ||
      (layout.count > 0 && (layout.count - 1) * stride + elementBytes > bytes.size() - layout.offset)) {
    return fail(where_, "an accessor reaches past the end of buffer view {}", layout.view);
  }
  std::vector<double> values(layout.count * layout.components);
  for (size_t i = 0; i < values.size(); ++i) {
    const size_t at = layout.offset + i / layout.components * stride + i % layout.components * componentBytes;
    values[i] = componentAt(&bytes[at], layout.componentType, layout.normalized);
    if (!std::isfinite(values[i])) return fail(where_, "buffer view {} holds NaN or infinity", layout.view);
  }
  return values;
}

Result<std::vector<double>> GltfBuffers::numbers(int index, size_t least, size_t most, double padding) {
  if (static_cast<size_t>(index) >= document_.accessors.size()) {
    return fail(where_, "accessor {} does not exist", index);
  }
  const tinygltf::Accessor& accessor = document_.accessors[index];
  const auto components = static_cast<size_t>(tinygltf::GetNumComponentsInType(accessor.type));
  if (components < least || components > most) return fail(where_, "accessor {} has the wrong type", index);
  if (accessor.count > (maxModelNumbers - numbersRead_) / most) {
    return fail(where_, "the model holds more than the limit of {} numbers", maxModelNumbers);
  }
  numbersRead_ += accessor.count * most;

  Layout layout{accessor.bufferView, accessor.byteOffset,    accessor.count,
                components,          accessor.componentType, accessor.normalized};
  std::vector<double> values;
  if (accessor.bufferView >= 0) {
    TRY_ASSIGN(values, read(layout));
  } else if (accessor.sparse.isSparse) {
    values.resize(accessor.count * components);
  } else {
    return fail(where_, "accessor {} has no data; export the model without mesh compression", index);
  }
  if (const auto& sparse = accessor.sparse; sparse.isSparse) {
    layout.view = sparse.values.bufferView;
    layout.offset = sparse.values.byteOffset;
    layout.count = sparse.count;
    TRY_ASSIGN(const std::vector<double> replacements, read(layout));
    TRY_ASSIGN(const std::vector<double> places,
               read({sparse.indices.bufferView, static_cast<size_t>(sparse.indices.byteOffset), layout.count,
                     1, sparse.indices.componentType}));
    for (size_t i = 0; i < places.size(); ++i) {
      if (places[i] < 0 || places[i] >= static_cast<double>(accessor.count)) {
        return fail(where_, "sparse accessor {} replaces an element that it does not have", index);
      }
      std::copy_n(&replacements[i * components], components,
                  &values[static_cast<size_t>(places[i]) * components]);
    }
  }
  if (components == most) return values;
  std::vector<double> padded(accessor.count * most, padding);
  for (size_t i = 0; i < values.size(); ++i) padded[i / components * most + i % components] = values[i];
  return padded;
}

Result<std::vector<Float4>> GltfBuffers::vectors(int accessor, size_t least, float padding) {
  TRY_ASSIGN(const std::vector<double> values, numbers(accessor, least, 4, padding));
  std::vector<Float4> elements(values.size() / 4);
  for (size_t i = 0; i < values.size(); ++i) elements[i / 4][i % 4] = static_cast<float>(values[i]);
  return elements;
}

}  // namespace shadetrim
