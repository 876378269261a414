#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "shadetrim/pack.h"
#include "shadetrim/register_shifts.h"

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
  std::vector<std::string> defines;      // each as NAME or NAME=VALUE
  std::vector<std::string> keywordSets;  // each as in "_ A B"
  std::string vertexEntry;
  std::string fragmentEntry;
  bool hlsl2021 = false;
  bool debugInfo = false;

  /// Asked for each source before the disk is, as for an editor's unsaved text or an archive. It gives
  /// nothing for a file that it does not have. Calls come from any thread, but one at a time.
  std::function<std::optional<std::string>(const std::string& path)> readSource;

  /// As --stage-file: the file of the stage that the input does not hold.
  std::string vertexFile;
  std::string fragmentFile;
  RegisterShifts shifts;
};

/// Compiles one input in memory, for an editor or a hot reload. Only a MaterialX document or a ShaderMake
/// file gives more than one pack. If no file has changed since a recent call with the same options, that
/// call's packs are returned at once; a folder or a project is compiled every time.
Result<std::vector<Pack>> compileToPacks(const std::string& input, const CompilerOptions& options,
                                         Diagnostics& warnings);

/// Also lists the files on which the result depends, even if it is a failure. Among them are those that were
/// looked for and do not exist, since making one would change it too.
Result<std::vector<Pack>> compileToPacks(const std::string& input, const CompilerOptions& options,
                                         Diagnostics& warnings, std::vector<std::string>& filesToWatch);

/// The bytes of a pack file, which Pack::fromBytes reads.
std::string packToBytes(const Pack& pack);

}  // namespace shadetrim
