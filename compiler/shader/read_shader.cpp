#include "compiler/shader/read_shader.h"

#include "base/error.h"
#include "base/files.h"
#include "compiler/shader/pragmas.h"
#include "compiler/shader/shaderlab/shader_lab.h"

namespace shadetrim {

Result<Shader> readShaderFile(const std::string& path, const LoadOptions& options, Sources& sources,
                              Diagnostics& warnings, const std::string& prologue) {
  TRY_ASSIGN(const std::string_view text, sources.read(path));
  Shader shader{.name = stemOf(path), .path = path, .outputStem = stemOf(path)};
  shader.language = extensionOf(path) == ".glsl" ? Language::Glsl : Language::Hlsl;
  shader.includeFolders = options.includeFolders;
  if (!options.project.empty()) shader.includeFolders.push_back(options.project);
  if (extensionOf(path) == ".shader") {
    Diagnostics unwanted;
    TRY(readShaderLab(text, shader, warnings, options.onlyCounts ? unwanted : warnings));
  } else {
    shader.passes.push_back({.name = "Main", .source = std::string(text)});
  }
  for (Pass& pass : shader.passes) {
    if (!prologue.empty()) pass.source.insert(0, prologue + "\n#line 1\n");
    TRY(scanPragmas(shader, pass, sources, warnings));
  }
  return shader;
}

}  // namespace shadetrim
