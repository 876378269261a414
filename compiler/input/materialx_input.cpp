#include "compiler/input/materialx_input.h"

#include "base/error.h"

namespace shadetrim {

Result<std::vector<Shader>> readMaterialXShaders(const std::string& path, const LoadOptions&, Sources&,
                                                 Diagnostics&) {
  return fail({path}, "this format has no reader yet");
}

}  // namespace shadetrim
