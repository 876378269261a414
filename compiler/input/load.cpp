#include "compiler/input/load.h"

#include <algorithm>

#include "base/error.h"
#include "base/files.h"
#include "base/formats/xml.h"
#include "base/text.h"
#include "compiler/import/unity_project/project.h"
#include "compiler/input/graph_input.h"
#include "compiler/input/material_input.h"
#include "compiler/input/materialx_input.h"
#include "compiler/input/spirv_input.h"
#include "compiler/input/stock_input.h"
#include "compiler/shader/read_shader.h"

namespace shadetrim {
namespace {

bool isShaderSource(const std::string& extension) {
  return extension == ".hlsl" || extension == ".shader" || extension == ".glsl";
}

bool declaresEntryPoint(std::string_view text) {
  return std::ranges::any_of(splitWords(text, "\n"), [](const std::string& line) {
    if (!trimSpace(line).starts_with('#')) return false;
    const std::vector<std::string> words = splitWords(line, "# \t");
    return words.size() > 2 && words[0] == "pragma" && (words[1] == "vertex" || words[1] == "fragment");
  });
}

// A file that cannot be read is taken, so that its error is reported rather than the file passed over.
bool standsAlone(const std::string& file) {
  const std::string extension = extensionOf(file);
  if (extension == ".shadergraph" || extension == ".shader") return true;
  if (extension != ".xml" && extension != ".mtlx" && !isShaderSource(extension)) return false;
  const Result<std::string> text = readText(file);
  if (!text) return extension != ".xml";
  if (isShaderSource(extension)) return declaresEntryPoint(*text);
  const Result<XmlElement> root = parseXml(*text, file);
  if (extension == ".xml") return root ? root->name == "graph" : text->find("<graph") != std::string::npos;
  const auto isDefinition = [](const XmlElement& child) {
    return child.name.ends_with("def") || child.name == "implementation" || child.find("nodedef");
  };
  return !root || root->children.empty() || !std::ranges::all_of(root->children, isDefinition);
}

Result<Shader> loadOneShader(const std::string& input, const LoadOptions& options, Sources& sources,
                             Diagnostics& warnings) {
  if (parseStockInput(input)) return readStockShader(input, options, sources, warnings);
  const std::string extension = extensionOf(input);
  if (extension == ".xml" || extension == ".shadergraph")
    return readGraphShader(input, options, sources, warnings);
  if (isShaderSource(extension)) return readShaderFile(input, options, sources, warnings);
  if (extension == ".spv") return readSpirvShader(input, options, sources, warnings);
  if (extension == ".mat") return readMaterialShader(input, options, sources, warnings);
  if (!isFile(input)) return fail({input}, "there is no such file or folder");
  if (extension == ".shadersubgraph")
    return fail({input}, "a sub-graph is no shader; name a graph that uses it");
  return fail({input},
              "not a kind of file that shadetrim reads: .xml, .shadergraph, .mtlx, .hlsl, .shader, .glsl, "
              ".spv or .mat");
}

}  // namespace

Result<std::vector<std::string>> expandInputs(const std::vector<std::string>& inputs) {
  std::vector<std::string> files;
  for (const std::string& input : inputs) {
    if (!isFolder(input)) {
      files.push_back(input);
      continue;
    }
    TRY_ASSIGN(std::vector<std::string> found, listImportedFiles(input));
    std::erase_if(found, [](const std::string& file) { return !standsAlone(file); });
    if (found.empty()) return fail({input}, "the folder holds no graph or shader");
    files.insert(files.end(), found.begin(), found.end());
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
