#include "compiler/input/graph_input.h"

#include "base/error.h"

namespace shadetrim {

Result<Shader> readGraphShader(const std::string& path, const LoadOptions&, Sources&, Diagnostics&) {
  return fail({path}, "this format has no reader yet");
}

}  // namespace shadetrim
