#pragma once

#include "compiler/driver/shards.h"
#include "compiler/driver/write_shader.h"

namespace shadetrim {

struct BuildRequest {
  std::vector<std::string> inputs;  // none: all of the chosen project
  LoadOptions load;
  VariantChoice choice;
  bool skipsBroken = false;  // leave out the variants that have errors
  std::string outputFolder;
  OutputOptions output;
  std::string cacheFolder;  // empty: no cache
  uint64_t cacheBytes = usualCacheBytes;
  std::string depfile;
  std::optional<Shard> shard;
  /// Called from any thread, one call at a time.
  std::function<void(std::string_view what, uint64_t done, uint64_t total)> progress;
};

struct BuiltEntry {
  std::string name;
  std::string input;
  std::string folder;
  WrittenShader summary;
  std::optional<Library> library;
  std::string libraryInWords;
};

struct BuildReport {
  std::vector<BuiltEntry> shaders;  // those that were built
  size_t failed = 0;                // inputs and shaders
  Diagnostics diagnostics;          // in the order of the inputs
};

/// Compiles every input into its own folder. One that fails does not stop the others.
BuildReport runBuild(const BuildRequest& request, Sources& sources);

}  // namespace shadetrim
