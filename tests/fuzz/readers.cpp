// shadetrim-fuzz --reader=NAME [libFuzzer's arguments]. tests/fuzz/run gives each reader its seeds.
#include <fmt/core.h>

#include <cstdlib>
#include <functional>
#include <map>
#include <tuple>

#include "base/envelope.h"
#include "compiler/driver/input/load.h"
#include "compiler/hlsl/compile/compile_pass.h"
#include "compiler/hlsl/preprocess/preprocessor.h"
#include "compiler/shader/trim_pass.h"
#include "compiler/unity/asset_scan.h"
#include "compiler/unity/build_log.h"
#include "compiler/unity/collection.h"
#include "compiler/unity/material.h"
#include "compiler/variants/profile.h"
#include "runtime/pack/pack_format.h"

namespace shadetrim {
namespace {

// The bytes stand for what a pack unpacks to, or no change would get past its checksum.
void readPack(const std::string& bytes) {
  const EnvelopeKind kind = {packMagic, packFormat, "pack"};
  const Result<Pack> pack =
      Pack::fromBytes(openEnvelope(kind, bytes, {}) ? bytes : makeEnvelope(kind, bytes), {});
  for (size_t i = 0; pack && i < pack->contents().passes.size(); ++i) {
    const PassReflection& pass = pack->reflection().passes[i];
    int loaded = 0;
    pack->contents().passes[i].kept.forEach([&](const Key& key) {
      std::ignore = pack->load(pass.name, keywordNames(pass.keywords, key));
      return ++loaded < 8;
    });
  }
}

std::vector<Shader> loadAs(const std::string& path, const std::string& bytes, Sources& sources) {
  sources.provide(path, bytes);
  Diagnostics warnings;
  const Result<std::vector<Shader>> shaders = loadShaders(path, {}, sources, warnings);
  return shaders ? *shaders : std::vector<Shader>{};
}

void readSource(const std::string& bytes) {
  Sources sources;
  for (const Shader& shader :
       loadAs(bytes.starts_with("Shader") ? "fuzz.shader" : "fuzz.hlsl", bytes, sources)) {
    if (shader.passes.empty()) continue;
    std::ignore = trimSource(shader, shader.passes[0], {}, sources);
  }
}

enum class HlslStep { Preprocess, Parse, Compile };

// For all variants of the keywords A, B and C at once.
void readHlsl(const std::string& bytes, HlslStep lastStep) {
  const std::vector<Keyword> keywords = {{.name = "A"}, {.name = "B"}, {.name = "C"}};
  const bool isHlsl2021 = bytes.starts_with("//2021");
  Conditions conditions({.keywordCount = 3, .root = KeptSet::kept});
  Sources sources;
  sources.provide("self.hlsl", bytes);
  PreprocessorInput input{.file = {"fuzz.hlsl"}, .source = bytes};
  if (isHlsl2021) input.dialect = MacroDialect::Standard;
  for (uint32_t i = 0; i < keywords.size(); ++i)
    input.keywords.push_back({keywords[i].name, conditions.keyword(i)});
  input.findInclude = [](const std::string& name, const SourceFile&) {
    return name == "self.hlsl" ? std::optional(SourceFile{name}) : std::nullopt;
  };
  input.describeMissingInclude = [](const std::string& name) { return name; };
  Expansion expansion;
  hlsl::CompiledPass compiled;
  try {
    runPreprocessor(input, conditions, sources, expansion);
    if (lastStep == HlslStep::Parse) hlsl::parseDeclarations(expansion, conditions);
    if (lastStep == HlslStep::Compile) {
      const std::string vertex = bytes.find("vert(") == std::string::npos ? "" : "vert";
      hlsl::compilePass(expansion, conditions,
                        {.entryPoints = {vertex, "frag"},
                         .keywords = keywords,
                         .hlsl2021 = isHlsl2021,
                         .checksUnreached = true},
                        compiled);
    }
  } catch (const OverBudget& over) {
    expansion.problems.push_back(over.problem);
  } catch (const ConditionsOverflow&) {
    return;
  }
  for (const Problem& problem : expansion.problems) expansion.describe(problem);
  for (const Problem& problem : compiled.problems) expansion.describe(problem);
}

void readSettings(const std::string& bytes) {
  Sources sources;
  sources.provide("fuzz.xml", bytes);
  std::ignore = readProfile("fuzz.xml", sources);
  std::ignore = parseMaterial(bytes, "fuzz.mat", MaterialParts::All);
  std::ignore = parseCollection(bytes, "fuzz.shadervariants");
  std::ignore = scanAsset(bytes);
  std::ignore = parseBuildLog(bytes, "fuzz.log");
}

using Reader = std::function<void(const std::string&)>;

Reader graphReader(const char* path) {
  return [path](const std::string& bytes) {
    Sources sources;
    loadAs(path, bytes, sources);
  };
}

Reader hlslReader(HlslStep lastStep) {
  return [lastStep](const std::string& bytes) { readHlsl(bytes, lastStep); };
}

Reader chosenReader;

}  // namespace
}  // namespace shadetrim

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  using namespace shadetrim;
  const std::map<std::string, Reader> readers = {{"pack", readPack},
                                                 {"source", readSource},
                                                 {"preprocessor", hlslReader(HlslStep::Preprocess)},
                                                 {"parser", hlslReader(HlslStep::Parse)},
                                                 {"checker", hlslReader(HlslStep::Compile)},
                                                 {"settings", readSettings},
                                                 {"graph", graphReader("fuzz.xml")},
                                                 {"shadergraph", graphReader("fuzz.shadergraph")},
                                                 {"materialx", graphReader("fuzz.mtlx")}};
  for (const auto& [name, reader] : readers) {
    if (std::find(*argv, *argv + *argc, "--reader=" + name) != *argv + *argc) chosenReader = reader;
  }
  if (chosenReader) return 0;
  for (const auto& [name, reader] : readers) fmt::print(stderr, "usage: {} --reader={} ...\n", **argv, name);
  std::exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
  shadetrim::chosenReader({bytes, size});
  return 0;
}
