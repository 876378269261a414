#include "compiler/shader/read_shader.h"

#include "base/error.h"

namespace shadetrim {

Result<Shader> readShaderFile(const std::string& path, const LoadOptions&, Sources&, Diagnostics&) {
  return fail({path}, "this format has no reader yet");
}

}  // namespace shadetrim
