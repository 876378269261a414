#include "compiler/output/depfile.h"

#include "base/error.h"
#include "base/files.h"

namespace shadetrim {
namespace {

// Make takes these as a recipe, an assignment or an order-only list, and Ninja knows no escape for them.
constexpr const char* notInDepfiles = "\n\r\t;=|\\";

Result<std::string> escapeForMake(const std::string& path) {
  if (const size_t at = path.find_first_of(notInDepfiles); at != std::string::npos) {
    return fail({path}, "a depfile cannot name this file, because of the character {:?} in its path",
                path[at]);
  }
  // Windows' tools know the colon of a drive, and not all of them take an escaped one.
  const size_t drive = path.find(":/") == 1 ? 2 : 0;
  std::string escaped = path.substr(0, drive);
  for (const char c : path.substr(drive)) {
    if (c == ' ' || c == '#' || c == ':') escaped += '\\';
    if (c == '$') escaped += '$';
    escaped += c;
  }
  // Make would take the folder `Copy (1)` for a member of an archive.
  return path.ends_with(')') && isFolder(path) ? escaped + "/." : escaped;
}

}  // namespace

bool depfileCanName(const std::string& path) {
  return path.find_first_of(notInDepfiles) == std::string::npos;
}

Result<std::string> makeDepfile(std::span<const std::string> outputs, std::span<const std::string> inputs) {
  std::string text;
  for (const std::string& output : outputs) {
    TRY_ASSIGN(const std::string escaped, escapeForMake(output));
    text += (text.empty() ? "" : " ") + escaped;
  }
  text += ':';
  // An empty rule for each input keeps Make going after one is deleted.
  std::string emptyRules;
  for (const std::string& input : inputs) {
    TRY_ASSIGN(const std::string escaped, escapeForMake(input));
    text += " \\\n  " + escaped;
    emptyRules += escaped + ":\n";
  }
  return text + "\n" + emptyRules;
}

}  // namespace shadetrim
