#pragma once

#include <filesystem>
#include <map>

#include "base/files.h"
#include "base/formats/json.h"
#include "tests/support/process.h"
#include "tests/support/results.h"

namespace shadetrim::test {

using Arguments = std::vector<std::string>;

/// Two shaders and an include under `in`, and a cache.
class BuildFolder : public TemporaryFolder {
 public:
  BuildFolder() {
    write("in/tint.inc", "static const float tint = 0.5;\n");
    writeShader("one", "sin");
    writeShader("two", "cos");
  }

  void writeShader(const std::string& name, const std::string& function) const {
    write("in/" + name + ".hlsl",
          "#pragma vertex v\n#pragma fragment f\n#pragma multi_compile _ A\n#pragma multi_compile _ B C\n"
          "#include \"tint.inc\"\nfloat4 v(float4 p : POSITION) : SV_Position { return A ? -p : p; }\n"
          "float4 f(float4 p : SV_Position) : SV_Target { if (B) p *= tint; if (C) p += tint; return A ? " +
              function + "(p) : p; }\n");
  }

  Arguments command(const std::string& output, const Arguments& more = {}) const {
    Arguments words = {programPath("shadetrim"),
                       "compile",
                       path("in"),
                       "-o",
                       path(output),
                       "--cache-dir",
                       path("cache"),
                       "--target",
                       "spirv,glsl,pack,header",
                       "--json"};
    words.insert(words.end(), more.begin(), more.end());
    return words;
  }

  /// The command's document.
  Json::Value build(const std::string& output, const Arguments& more = {}) const {
    const Finished finished = runProgram(command(output, more));
    EXPECT_EQ(finished.status, 0) << finished.err;
    return must(parseJson(finished.out, {}));
  }

  /// Each file's bytes, by its path in the folder.
  std::map<std::string, std::string> contents(const std::string& folder) const {
    std::map<std::string, std::string> files;
    for (const std::string& file : must(listFiles(path(folder))))
      files[file.substr(path(folder).size() + 1)] = must(readBytes(file));
    return files;
  }

  bool equalsACleanBuild(const std::string& output, Arguments more = {}) const {
    std::filesystem::remove_all(path("clean"));
    more.emplace_back("--no-cache");
    build("clean", more);
    return contents(output) == contents("clean");
  }
};

}  // namespace shadetrim::test
