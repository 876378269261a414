#include "compiler/driver/named_programs.h"

#include <algorithm>
#include <atomic>

#include "base/error.h"
#include "compiler/driver/parallel.h"
#include "runtime/pack/specializer/template.h"

namespace shadetrim {
namespace {

constexpr std::string_view signatureStart = "// shadetrim checksum ";

std::string signatureOf(std::string_view text, const Hash& program) {
  return fmt::format("{}{:016x}\n", signatureStart, hashOf(text).low ^ program.low);
}

Result<Module> namedModule(const Module& module) {
  Module named{.words = module.namedWords, .finished = module.finished};
  if (named.finished) return named;
  TRY_ASSIGN(Template indexed, indexTemplate(named.words));
  named.indexed = std::make_shared<const Template>(std::move(indexed));
  return named;
}

/// Only the modules of `pass` get their names, if one is given.
Result<Pack> withNamesInPass(const Pack& pack, std::optional<size_t> pass) {
  PackContents contents = pack.contents();
  for (size_t i = 0; i < contents.passes.size(); ++i) {
    if (pass.value_or(i) != i) continue;
    for (const StageModules& stage : contents.passes[i].stages) {
      for (const StageModules::Choice& choice : stage.choices) {
        Module& module = contents.modules[choice.module];
        if (module.namedWords.empty()) continue;
        TRY_ASSIGN(module, namedModule(module));
      }
    }
  }
  return Pack(std::move(contents));
}

}  // namespace

Result<Pack> withNames(const Pack& pack) {
  return withNamesInPass(pack, std::nullopt);
}

Result<> visitWithNames(const Pack& pack, size_t pass, const PassPrograms& programs,
                        const ProgramVisitor& visit, const ProgressVisitor& progress) {
  TRY_ASSIGN(const Pack named, withNamesInPass(pack, pass));
  struct FirstUse {
    uint32_t module = 0;
    size_t variant = 0;
    size_t stage = 0;
  };
  std::vector<FirstUse> firstUses;
  for (size_t stage = 0; stage < programs.programOf.size(); ++stage) {
    const StageModules& modules = pack.contents().passes[pass].stages[stage];
    // Programs are numbered in the order of their first use.
    for (size_t variant = 0, next = 0; variant < programs.keys.size(); ++variant) {
      if (programs.programOf[stage][variant] != next) continue;
      firstUses.push_back({*modules.moduleFor(programs.keys[variant]), variant, stage});
      ++next;
    }
  }
  std::ranges::stable_sort(firstUses, {}, &FirstUse::module);
  // Large enough to pay for the maker's memory, small enough to keep many cores busy.
  const size_t batchSize = std::clamp<size_t>(firstUses.size() / 64, 2, 32);
  std::atomic<size_t> done = 0;
  return parallelFor((firstUses.size() + batchSize - 1) / batchSize, [&](size_t batch) -> Result<> {
    const size_t first = batch * batchSize;
    const size_t count = std::min(batchSize, firstUses.size() - first);
    // All are made first, as writing a text drives the specializer's arrays out of the processor's cache.
    ProgramMaker maker;
    std::vector<std::vector<uint32_t>> made;
    made.reserve(count);
    for (const FirstUse& use : std::span(firstUses).subspan(first, count)) {
      const std::span words = maker.make(named.contents().modules[use.module], programs.keys[use.variant]);
      made.emplace_back(words.begin(), words.end());
    }
    for (size_t i = 0; i < count; ++i) {
      const auto& [module, variant, stage] = firstUses[first + i];
      TRY(visit(static_cast<Stage>(stage), programs.hashes[stage][programs.programOf[stage][variant]],
                programs.keys[variant], made[i]));
    }
    if (progress) progress(done += count, firstUses.size());
    return {};
  });
}

void signText(std::string& text, const Hash& program) {
  text += signatureOf(text, program);
}

bool isTextOf(std::string_view signedText, const Hash& program) {
  const size_t start = signedText.rfind(signatureStart);
  return start != std::string_view::npos &&
         signedText.substr(start) == signatureOf(signedText.substr(0, start), program);
}

}  // namespace shadetrim
