#include "compiler/driver/input/load.h"

#include "base/error.h"
#include "base/files.h"
#include "base/input_guard.h"
#include "base/text.h"
#include "compiler/driver/input/folder_input.h"
#include "compiler/driver/input/graph_input.h"
#include "compiler/driver/input/material_input.h"
#include "compiler/driver/input/materialx_input.h"
#include "compiler/driver/input/portable_shader.h"
#include "compiler/driver/input/shader_make_input.h"
#include "compiler/driver/input/spirv_input.h"
#include "compiler/driver/input/stock_input.h"
#include "compiler/import/materialx/materialx.h"
#include "compiler/shader/read_shader.h"
#include "compiler/unity/stock.h"
#include "compiler/unity/texture_settings.h"

namespace shadetrim {
namespace {

bool isShaderSource(const std::string& extension) {
  return extension == ".hlsl" || extension == ".shader" || extension == ".glsl" || extension == ".hlsli" ||
         extension == ".vert" || extension == ".frag";
}

Result<Shader> loadOneShader(const std::string& input, const LoadOptions& options, Sources& sources,
                             Diagnostics& warnings) {
  if (parseStockInput(input)) return readStockShader(input, options, sources, warnings);
  const std::string extension = extensionOf(input);
  if (extension == ".xml" || extension == ".shadergraph")
    return readGraphShader(input, options, sources, warnings);
  if (isShaderSource(extension)) {
    TRY_ASSIGN(const std::string_view text, sources.read(input));
    if (trimSpace(text).empty()) return fail({input}, "the file is empty");
    return readShaderFile(input, options, sources, warnings);
  }
  if (extension == ".spv") return readSpirvShader(input, options, sources, warnings);
  if (extension == ".mat") return readMaterialShader(input, options, sources, warnings);
  if (!isFile(input)) return fail({input}, "there is no such file or folder");
  if (extension == ".shadersubgraph")
    return fail({input}, "a sub-graph is no shader; name a graph that uses it");
  return fail(
      {input},
      "not a kind of file that shadetrim reads: .xml, .shadergraph, .mtlx, .zip, .hlsl, .hlsli, .shader, "
      ".glsl, .vert, .frag, .cfg, .spv or .mat");
}

Result<> readSamplingOfImages(Shader& shader, Sources& sources) {
  const std::string folder = folderOf(shader.materialPath.empty() ? shader.path : shader.materialPath);
  for (Property& property : shader.properties) {
    if (property.imagePath.empty()) continue;
    const std::string image = joinPath(folder, property.imagePath);
    InputGuard::noteRead(image);  // also a command that draws nothing must not write over it
    TRY_ASSIGN(const auto settings, readTextureSettings(image));
    if (!settings) continue;
    property.sampling = settings->sampling;
    sources.noteRead(image + ".meta");
  }
  return {};
}

}  // namespace

std::vector<std::string> expandInputs(const std::vector<std::string>& inputs) {
  std::vector<std::string> files;
  for (const std::string& input : inputs) {
    if (const auto found = isFolder(input) ? shadersInFolder(input) : Failure{}) {
      files.insert(files.end(), found->begin(), found->end());
    } else {
      files.push_back(input);
    }
  }
  dropPairedFragmentFiles(files);
  return files;
}

Result<std::vector<Shader>> loadShaders(const std::string& input, const LoadOptions& options,
                                        Sources& sources, Diagnostics& warnings) {
  if (isFolder(input)) {
    TRY_ASSIGN(const std::vector<std::string> found, shadersInFolder(input));
    if (found.size() == 1) return loadShaders(found[0], options, sources, warnings);
    return fail({input}, "the folder holds {} graphs and shaders; name one, such as {}", found.size(),
                found[0]);
  }
  std::vector<Shader> shaders;
  if (isMaterialXFile(input)) {
    TRY_ASSIGN(shaders, readMaterialXShaders(input, options, sources, warnings));
  } else if (extensionOf(input) == ".cfg") {
    TRY_ASSIGN(shaders, readShaderMakeShaders(input, options, sources, warnings));
  } else {
    TRY_ASSIGN(shaders.emplace_back(), loadOneShader(input, options, sources, warnings));
  }
  for (Shader& shader : shaders) {
    TRY(applyCompileOptions(options, shader));
    TRY(readSamplingOfImages(shader, sources));
    TRY(makePortable(shader, warnings));
  }
  return shaders;
}

}  // namespace shadetrim
