// shadetrim-oracle FILE.jsonl...: replays reference vectors on the GPU, through the library or a
// graph, and the specializer.

#include <cstdio>

#include "base/error.h"
#include "base/files.h"
#include "base/formats/json.h"
#include "base/text.h"
#include "tests/oracle/library_vectors.h"
#include "tests/oracle/node_vectors.h"

namespace shadetrim::oracle {
namespace {

struct Tally {
  size_t passed = 0;
  size_t failed = 0;

  void add(const Result<>& result, const Location& where, const std::string& id) {
    ++(result ? passed : failed);
    if (result) return;
    for (const Diagnostic& diagnostic : result.failure().diagnostics) {
      if (!diagnostic.where.file.empty() && id.empty()) {
        fmt::print(stderr, "{}\n", toString(diagnostic));
        continue;
      }
      const std::string why = diagnostic.where.file.empty() ? diagnostic.message : toString(diagnostic);
      fmt::print(stderr, "{}\n", toString({diagnostic.severity, where, id + (id.empty() ? "" : ": ") + why}));
    }
  }
};

/// The vectors of one kind in one file.
struct Batch {
  std::vector<Json::Value> vectors;
  std::vector<Location> places;

  void report(const std::vector<Result<>>& results, Tally& tally) const {
    for (size_t i = 0; i < vectors.size(); ++i)
      tally.add(results[i], places[i], vectors[i]["id"].isString() ? vectors[i]["id"].asString() : "");
  }
};

Result<Json::Value> parseVector(std::string_view line, const Location& where) {
  TRY_ASSIGN(Json::Value vector, parseJson(line, where));
  if (!vector.isObject()) return fail(where, "a vector is a JSON object");
  return vector;
}

Result<> replayFile(const std::string& path, const Result<gpu::Device>& device, Tally& tally) {
  TRY_ASSIGN(const std::string text, readText(path));
  if (trimSpace(text).empty()) return fail({path}, "there are no vectors");

  Batch library;
  Batch nodes;
  Location where{path};
  for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find('\n', start), text.size());
    ++where.line;
    const std::string_view line = trimSpace(std::string_view(text).substr(start, end - start));
    if (line.empty()) continue;
    const Result<Json::Value> vector = parseVector(line, where);
    if (!vector) {
      tally.add(vector.failure(), where, "");
    } else if (!device) {
      ++tally.failed;
    } else {
      Batch& batch = vector->isMember("node") ? nodes : library;
      batch.vectors.push_back(*vector);
      batch.places.push_back(where);
    }
  }
  if (!library.vectors.empty())
    library.report(replayLibraryVectors(library.vectors, joinPath(folderOf(path), "maps.json"), *device),
                   tally);
  if (!nodes.vectors.empty()) nodes.report(replayNodeVectors(nodes.vectors, *device), tally);
  return {};
}

}  // namespace
}  // namespace shadetrim::oracle

int main(int count, char** arguments) {
  using namespace shadetrim;
  const std::vector<std::string> paths(arguments + 1, arguments + count);
  if (paths.empty() || paths.front().starts_with("-")) {
    fmt::print(stderr, "usage: shadetrim-oracle FILE.jsonl...\n$SHADETRIM_DEVICE chooses the device.\n");
    return 2;
  }
  const Result<gpu::Device> device = gpu::openDevice();
  if (!device) fmt::print(stderr, "{}\n", device.failure().message());

  oracle::Tally tally;
  for (const std::string& path : paths) {
    if (const Result<> replayed = oracle::replayFile(path, device, tally); !replayed)
      tally.add(replayed, {path}, "");
  }
  fmt::print("{} passed, {} failed\n", tally.passed, tally.failed);
  return tally.failed == 0 ? 0 : 1;
}
