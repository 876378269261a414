#include "compiler/driver/build_depfile.h"

#include <set>

#include "base/error.h"
#include "base/files.h"
#include "compiler/output/depfile.h"
#include "compiler/unity/project.h"

namespace shadetrim {
namespace {

// A folder changes when a file is added to it. Those that we write in would never be up to date.
Result<> addSearchedFolders(const std::string& input, std::set<std::string>& folders) {
  if (!isFolder(input)) return {};
  const std::string top = absolutePath(input + "/");
  TRY_ASSIGN(const std::vector<std::string> files, listImportedFiles(top));
  std::set<std::string> holders;
  for (const std::string& file : files) holders.insert(folderOf(file));
  for (const std::string& holder : holders) {
    if (isShaderFolder(holder) || isShaderFolder(folderOf(holder))) continue;
    for (std::string folder = holder; folder.size() > top.size(); folder = folderOf(folder)) {
      if (depfileCanName(folder)) folders.insert(folder);
    }
  }
  folders.insert(folderOf(top));
  return {};
}

Result<> checkIsNoOutput(const std::string& depfile, const std::vector<BuiltEntry>& built) {
  const std::string name = fileNameOf(depfile);
  for (const BuiltEntry& entry : built) {
    if (entry.summary.files.contains(name) && isSameFile(depfile, joinPath(entry.folder, name)))
      return fail({depfile}, "the depfile would replace this output of '{}'; name another file", entry.name);
  }
  return {};
}

}  // namespace

Result<> writeDepfile(const BuildRequest& request, const std::vector<BuiltEntry>& built,
                      const Sources& sources) {
  TRY(checkIsNoOutput(request.depfile, built));
  std::vector<std::string> outputs;
  outputs.reserve(built.size());
  for (const BuiltEntry& entry : built) outputs.push_back(joinPath(entry.folder, manifestFile));
  if (request.shard) outputs = {joinPath(request.outputFolder, shardFile)};
  // Absolute, because the build tool may run in another folder than we do.
  std::set<std::string> inputs;
  for (const std::string& file : sources.filesRead()) {
    inputs.insert(absolutePath(file));
    // It holds the GUID by which Unity's files find this one.
    if (const std::string meta = absolutePath(file + ".meta"); isFile(meta)) inputs.insert(meta);
  }
  for (const std::string& input : request.inputs) TRY(addSearchedFolders(input, inputs));
  TRY(addSearchedFolders(request.choice.project, inputs));
  TRY_ASSIGN(const std::string text, makeDepfile(outputs, std::vector(inputs.begin(), inputs.end())));
  return updateFile(request.depfile, text);
}

}  // namespace shadetrim
