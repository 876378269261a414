#pragma once

#include "runtime/pack/specializer/workspace.h"

namespace shadetrim {

/// Turns a template into variants, in a few linear passes. After the first few it allocates nothing, so
/// keep one for each thread. The template must outlive it.
class Specializer {
 public:
  explicit Specializer(const Template& indexed) : workspace_(indexed) {}

  void specialize(const Key& key, std::vector<uint32_t>& words) {
    foldTemplate(workspace_, key);
    markLive(workspace_);
    shapeBlocks(workspace_);
    writeVariant(workspace_, words);
  }

 private:
  Workspace workspace_;
};

}  // namespace shadetrim
