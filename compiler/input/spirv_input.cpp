#include "compiler/input/spirv_input.h"

#include "base/error.h"

namespace shadetrim {

Result<Shader> readSpirvShader(const std::string& path, const LoadOptions&, Sources&, Diagnostics&) {
  return fail({path}, "this format has no reader yet");
}

}  // namespace shadetrim
