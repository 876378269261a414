#pragma once

#include <string>
#include <vector>

#include "shadetrim/pack.h"

namespace shadetrim {

/// As the options of these names on the command line.
struct CompilerOptions {
  std::string profile;
  std::string project;
  std::string platform;
  std::vector<std::string> passes;
  std::vector<std::string> variants;  // each as in "K1 K2"
  std::vector<std::string> includeFolders;
  std::string dataFolder;
};

/// Compiles one input in memory, for an editor or a hot reload. Only a MaterialX document gives more than
/// one pack.
Result<std::vector<Pack>> compileToPacks(const std::string& input, const CompilerOptions& options,
                                         Diagnostics& warnings);

/// The bytes of a pack file, which Pack::fromBytes reads.
std::string packToBytes(const Pack& pack);

}  // namespace shadetrim
