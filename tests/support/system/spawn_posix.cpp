#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <stdexcept>

#include "tests/support/system/spawn.h"

namespace shadetrim::test {

Finished spawnAndWait(std::vector<std::string> arguments, const std::string& outFile,
                      const std::string& errFile, const std::string& cacheFolder) {
  if (!cacheFolder.empty()) arguments.insert(arguments.begin(), {"env", "XDG_CACHE_HOME=" + cacheFolder});
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, outFile.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, errFile.c_str(), O_WRONLY | O_CREAT, 0600);
  std::vector<char*> words;
  words.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) words.push_back(argument.data());
  words.push_back(nullptr);

  pid_t child = 0;
  const int error = posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  int status = 0;
  rusage usage{};
  if (error != 0 || wait4(child, &status, 0, &usage) != child)
    throw std::runtime_error("cannot run " + arguments[0]);

  const auto seconds = [](const timeval& time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  };
  return {.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          .cpuSeconds = seconds(usage.ru_utime) + seconds(usage.ru_stime),
          .peakMegabytes = static_cast<double>(usage.ru_maxrss) / 1024};
}

}  // namespace shadetrim::test
