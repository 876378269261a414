#include "samples/viewer/file_watch.h"

#include <utility>

#include "base/system.h"

namespace shadetrim::viewer {

FileWatch::Stamp FileWatch::stampOf(const std::string& path) {
  const FileState state = stateOfFile(path).value_or(FileState{});
  return {state.changeTime, state.size};
}

void FileWatch::add(const std::string& path) {
  stamps_.try_emplace(path, stampOf(path));
}

void FileWatch::addRead(Sources& sources) {
  for (const std::string& path : sources.filesRead()) {
    if (stamps_.contains(path)) continue;
    add(path);
    Sources fresh;
    const Result<std::string_view> now = fresh.read(path);
    const Result<std::string_view> then = sources.read(path);
    if (!now || !then || *now != *then) changed_ = true;
  }
}

bool FileWatch::takeChange() {
  for (auto& [path, stamp] : stamps_) {
    const Stamp now = stampOf(path);
    if (std::exchange(stamp, now) != now) changed_ = true;
  }
  return std::exchange(changed_, false);
}

}  // namespace shadetrim::viewer
