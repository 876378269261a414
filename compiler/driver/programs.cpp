#include "compiler/driver/programs.h"

#include <atomic>
#include <map>
#include <mutex>
#include <set>
#include <utility>

#include "base/error.h"
#include "compiler/driver/parallel.h"

namespace shadetrim {
namespace {

// Variants that differ only in keywords that a module does not read share one task.
struct ProgramTask {
  uint32_t module = 0;
  Key key;
  Key variant;

  bool operator==(const ProgramTask& other) const { return module == other.module && key == other.key; }
  auto operator<=>(const ProgramTask& other) const {
    return std::tie(module, key) <=> std::tie(other.module, other.key);
  }
};

Result<std::vector<ProgramTask>> taskOfEachVariant(const PackContents& contents, const StageModules& stage,
                                                   const std::vector<Key>& keys) {
  std::vector<ProgramTask> tasks;
  tasks.reserve(keys.size());
  for (const Key& key : keys) {
    const std::optional<uint32_t> chosen = stage.moduleFor(key);
    if (!chosen)
      return fail({}, "the pack of '{}' is damaged: a kept variant has no program", contents.reflection.name);
    const Module& module = contents.modules[*chosen];
    tasks.push_back({*chosen, module.indexed ? key & module.indexed->keywordsUsed : Key{}, key});
  }
  return tasks;
}

// The hash of each task's program. The tasks are sorted, so a batch seldom changes its template.
Result<std::vector<Hash>> runTasks(const PackContents& contents, Stage stage,
                                   const std::vector<ProgramTask>& tasks, const ProgramVisitor& visit,
                                   const ProgressVisitor& progress) {
  // Large enough to pay for a Specializer's arrays, small enough to keep many cores busy with text targets.
  const size_t batchSize = std::clamp<size_t>(tasks.size() / 64, 8, 128);
  std::vector<Hash> hashes(tasks.size());
  std::mutex mutex;
  std::set<Hash> seen;
  std::atomic<size_t> done = 0;
  TRY(parallelFor((tasks.size() + batchSize - 1) / batchSize, [&](size_t batch) -> Result<> {
    ProgramMaker maker;
    const size_t first = batch * batchSize;
    const size_t end = std::min(first + batchSize, tasks.size());
    for (size_t i = first; i < end; ++i) {
      const std::span<const uint32_t> words = maker.make(contents.modules[tasks[i].module], tasks[i].key);
      hashes[i] = hashOf(bytesOf(words));
      if (!visit) continue;
      std::unique_lock lock(mutex);
      const bool isNew = seen.insert(hashes[i]).second;
      lock.unlock();
      if (isNew) TRY(visit(stage, hashes[i], tasks[i].variant, words));
    }
    if (progress) progress(done += end - first, tasks.size());
    return {};
  }));
  return hashes;
}

}  // namespace

std::span<const uint32_t> ProgramMaker::make(const Module& module, const Key& key) {
  if (!module.indexed) return module.words;
  if (std::exchange(module_, &module) != &module) specializer_.emplace(*module.indexed);
  specializer_->specialize(key, words_);
  return words_;
}

Result<PassPrograms> specializePass(const Pack& pack, size_t pass, const ProgramVisitor& visit,
                                    const ProgressVisitor& progress) {
  const PackContents& contents = pack.contents();
  PassPrograms programs;
  contents.passes[pass].kept.forEach([&](const Key& key) {
    programs.keys.push_back(key);
    return true;
  });
  for (const Stage stage : {Stage::Vertex, Stage::Fragment}) {
    const auto s = static_cast<size_t>(stage);
    programs.programOf[s].assign(programs.keys.size(), noProgram);
    if (contents.passes[pass].stages[s].choices.empty()) continue;
    TRY_ASSIGN(const std::vector<ProgramTask> taskOf,
               taskOfEachVariant(contents, contents.passes[pass].stages[s], programs.keys));
    std::vector<ProgramTask> tasks = taskOf;
    std::ranges::stable_sort(tasks);
    tasks.erase(std::unique(tasks.begin(), tasks.end()), tasks.end());
    TRY_ASSIGN(const std::vector<Hash> hashes, runTasks(contents, stage, tasks, visit, progress));

    std::map<Hash, uint32_t> numbers;
    for (size_t i = 0; i < taskOf.size(); ++i) {
      const Hash& hash =
          hashes[static_cast<size_t>(std::ranges::lower_bound(tasks, taskOf[i]) - tasks.begin())];
      const auto [number, isNew] = numbers.try_emplace(hash, numbers.size());
      if (isNew) programs.hashes[s].push_back(hash);
      programs.programOf[s][i] = number->second;
    }
  }
  return programs;
}

}  // namespace shadetrim
