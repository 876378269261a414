#include <unistd.h>

#include <cstdio>
#include <filesystem>

#include "base/error.h"
#include "base/files.h"
#include "cli/command.h"

namespace shadetrim {
namespace {

// Not fmt::print, which throws if standard error is closed or full.
void printError(const std::string& text) {
  std::fwrite(text.data(), 1, text.size(), stderr);
}

}  // namespace

void Session::report(const Diagnostics& diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) {
    printError(fmt::format("{}{}\n", isatty(STDERR_FILENO) ? "\r\033[K" : "", toString(diagnostic)));
    reported.push_back(diagnostic);
  }
}

void Session::print(std::string_view text) const {
  if (!json) std::fwrite(text.data(), 1, text.size(), stdout);
}

void Session::progress(std::string_view what, uint64_t done, uint64_t total) const {
  if (!isatty(STDERR_FILENO)) return;
  printError("\r\033[K" + (done < total ? fmt::format("{}: {} of {}", what, done, total) : ""));
}

Failure Session::wrongUsage(const std::string& message) {
  usageError = true;
  return fail({}, "{}", message);
}

Result<> Session::requireExtension(const std::string& output, std::string_view extension) {
  if (output.empty() || extensionOf(output) == extension) return {};
  return wrongUsage(fmt::format("the output '{}' must end in {}", output, extension));
}

Result<> Session::requireNoInput(const std::string& output, const std::vector<std::string>& inputs) {
  for (const std::string& input : inputs) {
    std::error_code missing;
    if (std::filesystem::equivalent(output, input, missing))
      return wrongUsage(fmt::format("the output would replace the input '{}'", input));
  }
  return {};
}

}  // namespace shadetrim
