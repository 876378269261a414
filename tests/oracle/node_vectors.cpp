#include "tests/oracle/node_vectors.h"

#include <cmath>

#include "base/error.h"
#include "preview/probe/probe.h"
#include "tests/oracle/compare.h"
#include "tests/oracle/node_graph.h"

namespace shadetrim::oracle {
namespace {

// Each graph costs a parse of the library and a pipeline, while the driver's compiler slows down on large
// ones.
constexpr size_t vectorsInOneGraph = 24;

Result<> compareNodeNumber(double got, double expected, const Json::Value& vector, bool hasExactSine) {
  const double tolerance = vector["tolerance"].asDouble();
  if (vector["portable"] == false && !hasExactSine) {
    const double low = std::min(vector["range"][0].asDouble(), vector["range"][1].asDouble());
    const double high = std::max(vector["range"][0].asDouble(), vector["range"][1].asDouble());
    if (got >= low && got <= high) return {};
    return fail({}, "is {}, expected from {} to {}", got, low, high);
  }
  const double allowed = std::isfinite(expected) ? tolerance * std::max(1.0, std::abs(expected)) : 0;
  if (got == static_cast<float>(expected) || std::abs(got - expected) <= allowed ||
      (std::isnan(got) && std::isnan(expected)))
    return {};
  return fail({}, "is {}, expected {} within {:.2g}", static_cast<float>(got), expected, allowed);
}

Result<> checkNodeVector(const Json::Value& vector, const std::map<std::string, uint32_t>& firstPixels,
                         const ProbeResult& drawn, bool hasExactSine) {
  if (firstPixels.empty()) return fail({}, "nothing is expected");
  for (const auto& [output, firstPixel] : firstPixels) {
    const std::vector<double> expected = flatten(vector["expected"][output]);
    for (uint32_t i = 0; i < expected.size(); ++i) {
      const Result<> same = compareNodeNumber(drawn.at(firstPixel + i)[0], expected[i], vector, hasExactSine);
      if (!same)
        return fail({}, "{}: component {} {}", output, i, same.failure().diagnostics.front().message);
    }
  }
  return {};
}

class NodeReplay {
 public:
  NodeReplay(std::span<const Json::Value> vectors, const gpu::Device& device)
      : results(vectors.size()), first_(vectors.data()), device_(device) {}

  // A vector that spoils its graph must fail alone, so such a graph is halved.
  void replay(std::span<const Json::Value* const> batch) {
    const Result<> drawn = catchingMalformed([&] { return draw(batch); });
    if (drawn) return;
    if (batch.size() == 1) {
      results[batch[0] - first_] = drawn;
      return;
    }
    replay(batch.first(batch.size() / 2));
    replay(batch.subspan(batch.size() / 2));
  }

  std::vector<Result<>> results;

 private:
  Result<> draw(std::span<const Json::Value* const> batch) {
    TRY_ASSIGN(const NodeGraph graph, compileNodeGraph(batch));
    TRY_ASSIGN(Variant variant, graph.pack.load(graph.pack.reflection().passes[0].name, {}));
    TRY_ASSIGN(const gpu::Program program,
               makeProbeProgram(device_, graph.pack.reflection(), std::move(variant)));
    ProbeResult drawn;
    for (size_t i = 0; i < batch.size(); ++i) {
      const Json::Value& context = (*batch[i])["context"];
      if (i == 0 || context != (*batch[i - 1])["context"]) {
        Probe probe{.width = std::max(graph.width, 1U), .inputs = inputsOfContext(context)};
        probe.inputs.values.insert(graph.properties.begin(), graph.properties.end());
        TRY_ASSIGN(drawn, drawProbe(program, probe));
      }
      results[batch[i] - first_] =
          checkNodeVector(*batch[i], graph.firstPixels[i], drawn, gpu::infoOf(device_).software);
    }
    return {};
  }

  const Json::Value* first_;
  const gpu::Device& device_;
};

}  // namespace

std::vector<Result<>> replayNodeVectors(std::span<const Json::Value> vectors, const gpu::Device& device) {
  NodeReplay replay(vectors, device);
  for (const bool gamma : {false, true}) {
    std::vector<const Json::Value*> chosen;
    for (const Json::Value& vector : vectors) {
      if ((vector["context"].isObject() && isGammaVector(vector)) == gamma) chosen.push_back(&vector);
    }
    for (size_t start = 0; start < chosen.size(); start += vectorsInOneGraph)
      replay.replay(std::span(chosen).subspan(start, std::min(vectorsInOneGraph, chosen.size() - start)));
  }
  return std::move(replay.results);
}

}  // namespace shadetrim::oracle
