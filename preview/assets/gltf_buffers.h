#pragma once

#include "preview/assets/model.h"

namespace tinygltf {
class Model;
}

namespace shadetrim {

/// Reads a glTF document's buffers. tinygltf checks none of their indices and ranges, so this does.
class GltfBuffers {
 public:
  GltfBuffers(const tinygltf::Model& document, Location where)
      : document_(document), where_(std::move(where)) {}

  Result<std::string_view> view(int index) const;
  /// An accessor's numbers, which must come `least` to `most` to an element. Each element is padded to `most`
  /// with `padding`.
  Result<std::vector<double>> numbers(int accessor, size_t least, size_t most, double padding = 0);
  Result<std::vector<Float4>> vectors(int accessor, size_t least, float padding = 0);

 private:
  struct Layout {
    int view = 0;
    size_t offset = 0;
    size_t count = 0;
    size_t components = 0;
    int componentType = 0;
    bool normalized = false;
  };

  Result<std::vector<double>> read(const Layout& layout) const;

  const tinygltf::Model& document_;
  Location where_;
  size_t numbersRead_ = 0;
};

}  // namespace shadetrim
