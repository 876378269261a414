#include <unistd.h>

#include <cstdio>

#include "base/error.h"
#include "cli/command.h"

namespace shadetrim {

void Session::report(const Diagnostics& diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) {
    fmt::print(stderr, "{}{}\n", isatty(STDERR_FILENO) ? "\r\033[K" : "", toString(diagnostic));
    reported.push_back(diagnostic);
  }
}

void Session::print(std::string_view text) const {
  if (!json) std::fwrite(text.data(), 1, text.size(), stdout);
}

void Session::progress(std::string_view what, uint64_t done, uint64_t total) const {
  if (!isatty(STDERR_FILENO)) return;
  fmt::print(stderr, "\r\033[K{}", done < total ? fmt::format("{}: {} of {}", what, done, total) : "");
}

Failure Session::wrongUsage(const std::string& message) {
  usageError = true;
  return fail({}, "{}", message);
}

}  // namespace shadetrim
