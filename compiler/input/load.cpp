#include "compiler/input/load.h"

#include "base/error.h"
#include "base/files.h"
#include "compiler/input/graph_input.h"
#include "compiler/input/materialx_input.h"
#include "compiler/input/spirv_input.h"
#include "compiler/shader/read_shader.h"

namespace shadetrim {
namespace {

Result<Shader> loadOneShader(const std::string& input, const LoadOptions& options, Sources& sources,
                             Diagnostics& warnings) {
  const std::string extension = extensionOf(input);
  if (extension == ".xml" || extension == ".shadergraph")
    return readGraphShader(input, options, sources, warnings);
  if (extension == ".hlsl" || extension == ".shader" || extension == ".glsl")
    return readShaderFile(input, options, sources, warnings);
  if (extension == ".spv") return readSpirvShader(input, options, sources, warnings);
  return fail({input}, "not a kind of file that shadetrim reads");
}

}  // namespace

Result<std::vector<std::string>> expandInputs(const std::vector<std::string>& inputs) {
  std::vector<std::string> files;
  for (const std::string& input : inputs) {
    if (!isFolder(input)) {
      files.push_back(input);
      continue;
    }
    TRY_ASSIGN(const std::vector<std::string> found, listFiles(input));
    for (const std::string& file : found) {
      if (extensionOf(file) == ".shadergraph" || extensionOf(file) == ".mtlx") files.push_back(file);
    }
  }
  return files;
}

Result<std::vector<Shader>> loadShaders(const std::string& input, const LoadOptions& options,
                                        Sources& sources, Diagnostics& warnings) {
  if (extensionOf(input) == ".mtlx") return readMaterialXShaders(input, options, sources, warnings);
  TRY_ASSIGN(Shader shader, loadOneShader(input, options, sources, warnings));
  return std::vector<Shader>{std::move(shader)};
}

}  // namespace shadetrim
