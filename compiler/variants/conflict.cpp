#include "compiler/variants/conflict.h"

#include <algorithm>
#include <numeric>

// Implicit hitting sets (Ignatiev, Previti, Liffiton and Marques-Silva 2015): a conflict must take a member
// from every correction, which is a group of sets without which the others agree.
namespace shadetrim {
namespace {

struct ConflictSearch {
  Diagram& diagram;
  Diagram::Set within;
  std::span<const Diagram::Set> sets;
  std::vector<std::vector<size_t>> corrections{};
  int64_t stepsLeft = 1'000'000;

  Diagram::Set meet(const std::vector<size_t>& chosen) {
    Diagram::Set left = within;
    for (const size_t i : chosen) left = diagram.both(left, sets[i]);
    return left;
  }

  /// Adds the sets in turn, and returns those that would have left nothing.
  std::vector<size_t> refusedAfter(Diagram::Set left) {
    std::vector<size_t> refused;
    for (size_t i = 0; i < sets.size(); ++i) {
      const Diagram::Set next = diagram.both(left, sets[i]);
      if (next == Diagram::nothing) {
        refused.push_back(i);
      } else {
        left = next;
      }
    }
    stepsLeft -= static_cast<int64_t>(sets.size());
    return refused;
  }

  // The first set that leaves nothing is needed, given those before it.
  std::vector<size_t> irreducibleConflict() {
    std::vector<size_t> needed;
    for (Diagram::Set left = within; left != Diagram::nothing && !diagram.overflowed(); left = meet(needed)) {
      const std::vector<size_t> refused = refusedAfter(left);
      if (refused.empty()) break;
      needed.push_back(refused.front());
    }
    return needed;
  }

  bool hitAllCorrections(std::vector<size_t>& chosen, size_t most) {
    const auto missed = std::ranges::find_if(corrections, [&](const std::vector<size_t>& correction) {
      return std::ranges::find_first_of(correction, chosen) == correction.end();
    });
    stepsLeft -= 1 + (missed - corrections.begin());
    if (missed == corrections.end()) return true;
    if (chosen.size() == most || stepsLeft < 0) return false;
    for (const size_t member : *missed) {
      chosen.push_back(member);
      if (hitAllCorrections(chosen, most)) return true;
      chosen.pop_back();
    }
    return false;
  }
};

}  // namespace

std::vector<size_t> smallestConflict(Diagram& diagram, Diagram::Set within,
                                     std::span<const Diagram::Set> sets) {
  ConflictSearch search{diagram, within, sets};
  std::vector<size_t> best = search.irreducibleConflict();
  if (diagram.overflowed()) {
    best.resize(sets.size());
    std::iota(best.begin(), best.end(), size_t{0});
  }
  for (size_t size = 1; size < best.size() && search.stepsLeft > 0 && !diagram.overflowed();) {
    std::vector<size_t> chosen;
    if (!search.hitAllCorrections(chosen, size)) {
      ++size;
    } else if (const Diagram::Set left = search.meet(chosen); left != Diagram::nothing) {
      search.corrections.push_back(search.refusedAfter(left));
    } else if (!diagram.overflowed()) {
      best = chosen;
    }
  }
  std::ranges::sort(best);
  return best;
}

}  // namespace shadetrim
