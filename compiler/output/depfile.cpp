#include "compiler/output/depfile.h"

#include "base/error.h"

namespace shadetrim {
namespace {

Result<std::string> escapeForMake(const std::string& path) {
  // Make takes these as a recipe, an assignment or an order-only list, and Ninja knows no escape for them.
  if (const size_t at = path.find_first_of("\n\r\t;=|\\"); at != std::string::npos) {
    return fail({path}, "a depfile cannot name this file, because of the character {:?} in its path",
                path[at]);
  }
  std::string escaped;
  for (const char c : path) {
    if (c == ' ' || c == '#' || c == ':') escaped += '\\';
    if (c == '$') escaped += '$';
    escaped += c;
  }
  return escaped;
}

}  // namespace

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
