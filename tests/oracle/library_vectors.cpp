#include "tests/oracle/library_vectors.h"

#include <algorithm>

#include "base/error.h"
#include "base/files.h"
#include "base/formats/json.h"
#include "base/text.h"
#include "preview/probe/probe.h"
#include "tests/oracle/call_shader.h"
#include "tests/oracle/compare.h"

namespace shadetrim::oracle {
namespace {

/// Indices of vectors, by their keywords.
using VectorsByVariant = std::map<std::string, std::vector<size_t>>;

Result<std::string> variantOfVector(const Json::Value& vector) {
  std::vector<std::string> keywords;
  for (const Json::Value& keyword : vector["keywords"]) {
    keywords.push_back(keyword.asString());
    if (!isIdentifier(keywords.back())) return fail({}, "'{}' cannot be a keyword", keywords.back());
  }
  std::ranges::sort(keywords);
  return join(keywords, " ");
}

void setUniform(gpu::Inputs& inputs, const std::string& name, const Json::Value& value) {
  if (!value.isObject()) {
    inputs.values[name] = flatten(value);
    return;
  }
  for (const std::string& field : value.getMemberNames())
    setUniform(inputs, name + "." + field, value[field]);
}

Result<Json::Value> readMap(const std::string& path, const std::string& name) {
  TRY_ASSIGN(const std::string text, readText(path));
  TRY_ASSIGN(const Json::Value maps, parseJson(text, {path, 1}));
  if (!maps.isMember(name)) return fail({path}, "there is no map '{}'", name);
  return maps[name];
}

Result<gpu::Texture> makeVectorTexture(const Json::Value& described, const Resource& resource,
                                       const std::string& mapsPath, const gpu::Device& device) {
  gpu::TextureInfo info{.format = resource.comparison ? gpu::Format::Depth : gpu::Format::Rgba32F,
                        .shape = resource.shape,
                        .layers = resource.shape == TextureShape::Cube ? 6U : 1U};
  std::vector<Json::Value> texels(info.layers, described["constant"]);
  if (described.isMember("map")) {
    TRY_ASSIGN(const Json::Value map, readMap(mapsPath, described["map"].asString()));
    info.width = map["width"].asUInt();
    info.height = map["height"].asUInt();
    texels.clear();
    for (const Json::Value& row : map["rows"]) texels.insert(texels.end(), row.begin(), row.end());
  }
  std::vector<float> channels;
  for (const Json::Value& texel : texels) {
    std::vector<double> values = flatten(texel);
    values.resize(resource.comparison ? 1 : 4);
    channels.insert(channels.end(), values.begin(), values.end());
  }
  return gpu::makeTexture(device, info, std::as_bytes(std::span(channels)));
}

Result<gpu::Inputs> inputsOfVector(const Json::Value& given, const gpu::Program& program,
                                   const std::string& mapsPath) {
  gpu::Inputs inputs;
  size_t index = 0;
  for (const Json::Value* argument : membersInOrder(given["args"]))
    setUniform(inputs, fmt::format("argument{}", index++), *argument);
  for (const std::string& name : given["uniforms"].getMemberNames())
    setUniform(inputs, name, given["uniforms"][name]);
  for (const UsedResource& used : gpu::variantOf(program).resources) {
    const std::string& name = used.resource.name;
    // Apart from depth maps, the vectors were measured without filtering.
    if (used.resource.kind == ResourceKind::Sampler && !used.resource.comparison)
      inputs.samplers[name] = {gpu::Filter::Point, gpu::Wrap::Clamp};
    if (!given["textures"].isMember(name)) continue;
    TRY_ASSIGN(inputs.textures[name],
               makeVectorTexture(given["textures"][name], used.resource, mapsPath, gpu::deviceOf(program)));
  }
  return inputs;
}

Result<> runVector(const Json::Value& vector, const gpu::Program& program, const std::string& mapsPath) {
  const Json::Value& expected = vector["expected"];
  const std::vector<std::string> names = resultNames(vector);
  const bool discards = expected["discard"].asBool();
  if (names.empty() && !discards) return fail({}, "nothing is expected");

  Probe probe{.width = std::max<uint32_t>(names.size(), 1)};
  TRY_ASSIGN(probe.inputs, inputsOfVector(vector["inputs"], program, mapsPath));
  TRY_ASSIGN(const ProbeResult drawn, drawProbe(program, probe));
  if (drawn.discarded() != discards) return fail({}, "the fragment was {}", discards ? "kept" : "discarded");
  for (uint32_t i = 0; i < names.size(); ++i) {
    const Result<> same = compareNumbers(drawn.at(i), expected[names[i]], vector["tolerance"]);
    if (!same) return fail({}, "{}: {}", names[i], same.failure().diagnostics.front().message);
  }
  return {};
}

Result<gpu::Program> loadCall(const Result<Pack>& pack, const std::string& keywords,
                              const gpu::Device& device) {
  TRY(pack);
  TRY_ASSIGN(Variant variant, pack->load("Main", splitWords(keywords)));
  return makeProbeProgram(device, pack->reflection(), std::move(variant));
}

}  // namespace

std::vector<Result<>> replayLibraryVectors(std::span<const Json::Value> vectors, const std::string& mapsPath,
                                           const gpu::Device& device) {
  std::vector<Result<>> results(vectors.size());
  const Result<std::string> library = preprocessLibrary();
  std::map<std::string, VectorsByVariant> bySource;
  for (size_t i = 0; i < vectors.size(); ++i) {
    results[i] = catchingMalformed([&]() -> Result<> {
      TRY(library);
      TRY_ASSIGN(const std::string source, writeCallShader(vectors[i], *library));
      TRY_ASSIGN(const std::string keywords, variantOfVector(vectors[i]));
      bySource[source][keywords].push_back(i);
      return {};
    });
  }

  for (const auto& [source, byVariant] : bySource) {
    std::set<std::string> variants;
    for (const auto& [keywords, indices] : byVariant) variants.insert(keywords);
    const Result<Pack> pack = compileCallShader(source, variants);
    for (const auto& [keywords, indices] : byVariant) {
      const Result<gpu::Program> program = loadCall(pack, keywords, device);
      for (const size_t i : indices) {
        results[i] = program ? catchingMalformed([&] { return runVector(vectors[i], *program, mapsPath); })
                             : program.failure();
      }
    }
  }
  return results;
}

}  // namespace shadetrim::oracle
