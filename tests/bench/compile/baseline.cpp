#include "tests/bench/compile/baseline.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <stdexcept>

#include "base/files.h"
#include "base/formats/json.h"
#include "base/text.h"
#include "compiler/backend/reflection_json.h"
#include "compiler/output/pass_programs.h"
#include "compiler/spirv/declarations.h"
#include "tests/support/results.h"

namespace shadetrim::test {
namespace {

struct TrimmedVariant {
  std::vector<std::string> stems;  // of the file of each stage
  Command glslcArguments;
  size_t ourInstructions = 0;
  double aloneSeconds = 0;
};

std::string entryPointIn(const std::string& text, const std::string& stage) {
  for (const std::string& line : splitWords(text, "\n")) {
    const std::vector<std::string> words = splitWords(line);
    if (words.size() > 2 && words[0] == "#pragma" && words[1] == stage) return words[2];
  }
  return "main";
}

TrimmedVariant trimVariant(const Command& shader, const Variant& variant, size_t number,
                           const TemporaryFolder& folder) {
  TrimmedVariant trimmed{.ourInstructions =
                             countInstructions(variant.vertex) + countInstructions(variant.fragment)};
  for (const Stage stage : {Stage::Vertex, Stage::Fragment}) {
    if ((stage == Stage::Vertex ? variant.vertex : variant.fragment).empty()) continue;
    const std::string name = nameOf(stage);
    Command trim = {programPath("shadetrim"),    "trim",    "--variant",
                    join(variant.keywords, " "), "--stage", name};
    std::ranges::remove_copy(shader, std::back_inserter(trim), "--skip-broken");
    const std::string text = runOrThrow(trim).out;
    const std::string& stem = trimmed.stems.emplace_back(fmt::format("{}-{}", name, number));
    const std::string file = stem + (text.starts_with("#version") ? ".glsl" : ".hlsl");
    folder.write(file, text);
    trimmed.glslcArguments.insert(
        trimmed.glslcArguments.end(),
        {"-fshader-stage=" + name, "-fentry-point=" + entryPointIn(text, name), file});
  }
  const TemporaryFolder output;
  Command compile = {programPath("shadetrim"), "compile", "--variant", join(variant.keywords, " ")};
  compile.insert(compile.end(), {"-o", output.path("out"), "--cache-dir", output.path("cache")});
  std::ranges::remove_copy(shader, std::back_inserter(compile), "--skip-broken");
  trimmed.aloneSeconds = runOrThrow(compile).cpuSeconds;
  return trimmed;
}

/// Leaves STEM.spv beside each file.
Finished runGlslc(std::span<const TrimmedVariant> variants, const TemporaryFolder& folder) {
  Command command = {"env",
                     "-C",
                     folder.path(),
                     "glslc",
                     "-c",
                     "-O",
                     "-w",
                     "--target-env=vulkan1.1",
                     "-fauto-bind-uniforms",
                     "-fauto-map-locations"};
  for (const TrimmedVariant& variant : variants)
    command.insert(command.end(), variant.glslcArguments.begin(), variant.glslcArguments.end());
  return runProgram(command);
}

}  // namespace

Finished runOrThrow(const Command& command) {
  Finished finished = runProgram(command);
  if (finished.status != 0) throw std::runtime_error(command[0] + ": " + finished.err);
  return finished;
}

void Baseline::add(const Command& shader, const Pack& pack, const std::vector<Key>& keys) {
  const TemporaryFolder folder;
  const PassReflection& pass = pack.reflection().passes[0];
  std::vector<TrimmedVariant> trimmed;
  trimmed.reserve(keys.size());
  for (const Key& key : keys) {
    const Variant variant = must(pack.load(pass.name, keywordNames(pass.keywords, key)));
    trimmed.push_back(trimVariant(shader, variant, trimmed.size(), folder));
  }
  if (trimmed.empty()) return;
  Finished glslc = runGlslc(trimmed, folder);
  if (glslc.status != 0) {
    // Each by itself, since one that crashes glslc takes the rest with it.
    refused += std::erase_if(trimmed, [&](const TrimmedVariant& variant) {
      const Finished alone = runGlslc({&variant, 1}, folder);
      if (alone.status != 0 && firstRefusal.empty()) firstRefusal = alone.err.substr(0, alone.err.find('\n'));
      return alone.status != 0;
    });
    if (trimmed.empty()) return;
    glslc = runGlslc(trimmed, folder);
    if (glslc.status != 0) throw std::runtime_error("glslc: " + glslc.err);
  }
  variants += trimmed.size();
  glslcSeconds += glslc.cpuSeconds;
  for (const TrimmedVariant& variant : trimmed) {
    aloneSeconds += variant.aloneSeconds;
    size_t theirs = 0;
    for (const std::string& stem : variant.stems) {
      const std::string program = folder.path(stem + ".spv");
      theirs += countInstructions(wordsOf(must(readBytes(program))));
      crossSeconds += runOrThrow({"spirv-cross", program, "--version", "450"}).cpuSeconds;
    }
    instructionRatios += static_cast<double>(variant.ourInstructions) / static_cast<double>(theirs);
  }
}

}  // namespace shadetrim::test
