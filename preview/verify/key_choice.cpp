#include "preview/verify/key_choice.h"

#include <algorithm>
#include <bit>
#include <set>

#include "base/error.h"
#include "compiler/keywords/diagram.h"
#include "compiler/variants/covering.h"

namespace shadetrim {
namespace {

constexpr uint64_t maxVariantsForAll = 1'000'000;

Key keyWith(size_t keyword) {
  Key key;
  key.set(keyword);
  return key;
}

int keywordsOn(const Key& key) {
  int count = 0;
  for (const uint64_t word : key.words) count += std::popcount(word);
  return count;
}

int distance(const Key& a, const Key& b) {
  return keywordsOn((a | b) & ~(a & b));
}

/// Some keywords with their values.
struct PartialKey {
  Key values;
  Key fixed;

  bool fits(const Key& key) const { return (key & fixed) == values; }
  /// None if they disagree, or if no key of the set has both.
  std::optional<PartialKey> with(const PartialKey& other, const KeptSet& kept) const {
    const PartialKey both{values | other.values, fixed | other.fixed};
    if (!fits(both.values) || !other.fits(both.values) || !nearestKey(kept, both.values, both.fixed))
      return {};
    return both;
  }
};

/// A pack does not record the keyword sets, but their entries exclude each other. In `_ A B`, "neither" is a
/// third value, with code of its own.
std::vector<PartialKey> emptyEntries(const KeptSet& kept, std::span<const size_t> varying) {
  std::vector<PartialKey> entries;
  Key taken;
  for (const size_t first : varying) {
    if (taken.has(first)) continue;
    std::vector<size_t> set = {first};
    Key all = keyWith(first);
    for (const size_t next : varying) {
      const auto goesWith = [&](size_t member) {
        const Key both = keyWith(member) | keyWith(next);
        return nearestKey(kept, both, both).has_value();
      };
      if (taken.has(next) || std::ranges::any_of(set, goesWith)) continue;
      set.push_back(next);
      all.set(next);
    }
    taken = taken | all;
    if (set.size() > 1) entries.push_back({{}, all});
  }
  return entries;
}

std::vector<Key> coverAllValues(const KeptSet& kept) {
  const Key varies = kept.keywordsEver(true) & kept.keywordsEver(false);
  std::vector<size_t> varying;
  for (size_t keyword = 0; keyword < kept.keywordCount; ++keyword) {
    if (varies.has(keyword)) varying.push_back(keyword);
  }
  const std::vector<PartialKey> empties = emptyEntries(kept, varying);
  std::vector<PartialKey> values = empties;
  for (const size_t keyword : varying)
    values.insert(values.end(), {{keyWith(keyword), keyWith(keyword)}, {{}, keyWith(keyword)}});

  std::vector<Key> keys = coverAllPairs(kept);
  std::vector<PartialKey> added;
  for (const PartialKey& empty : empties) {
    for (const PartialKey& value : values) {
      const std::optional<PartialKey> pair = empty.with(value, kept);
      if (!pair || std::ranges::any_of(keys, [&](const Key& key) { return pair->fits(key); })) continue;
      const auto room = std::ranges::find_if(
          added, [&](const PartialKey& open) { return open.with(*pair, kept).has_value(); });
      if (room == added.end()) {
        added.push_back(*pair);
      } else {
        *room = *room->with(*pair, kept);
      }
    }
  }
  for (const PartialKey& open : added) keys.push_back(*nearestKey(kept, open.values, open.fixed));
  return keys;
}

Result<std::vector<Key>> keysOfDistinctPrograms(const VerifySubject& subject,
                                                const VerifySubject::Pass& pass) {
  if (subject.pack.contents().passes[pass.index].kept.size() > maxVariantsForAll) {
    return fail({}, "--all cannot go through the {} variants of pass {} (the limit is {}); use --sample",
                countOf(pass.kept).grouped(), subject.pack.reflection().passes[pass.index].name,
                maxVariantsForAll);
  }
  TRY_ASSIGN(const PassPrograms programs, specializePass(subject.pack, pass.index));
  std::array<std::set<uint32_t>, 2> seen;
  std::vector<Key> keys;
  for (size_t i = 0; i < programs.keys.size(); ++i) {
    if (!pass.kept.contains(programs.keys[i])) continue;
    const bool newVertex = seen[0].insert(programs.programOf[0][i]).second;
    const bool newFragment = seen[1].insert(programs.programOf[1][i]).second;
    if (newVertex || newFragment) keys.push_back(programs.keys[i]);
  }
  return keys;
}

}  // namespace

KeptSet withRuntimeKeywords(const KeptSet& kept, std::span<const Keyword> keywords) {
  Diagram diagram(kept.keywordCount);
  return diagram.extract(diagram.ignoring(diagram.adopt(kept), ~variantKeywords(keywords)));
}

Result<std::vector<Key>> keysToCheck(const VerifySubject& subject, const VerifySubject::Pass& pass,
                                     const VerifyOptions& options) {
  const std::vector<Keyword>& keywords = subject.pack.reflection().passes[pass.index].keywords;
  const Key compiled = variantKeywords(keywords);
  std::vector<Key> keys;
  if (options.coverage == Coverage::Variants) {
    pass.kept.forEach([&](const Key& key) {
      keys.push_back(key);
      return true;
    });
    return keys;
  }
  if (options.coverage == Coverage::Programs) {
    TRY_ASSIGN(keys, keysOfDistinctPrograms(subject, pass));
  }
  if (keys.empty() || keywordsOn(compiled) < std::ssize(keywords)) {
    const std::vector<Key> covering = coverAllValues(withRuntimeKeywords(pass.kept, keywords));
    keys.insert(keys.end(), covering.begin(), covering.end());
  }
  const auto half = std::ranges::find(keywords, "REAL_IS_HALF", &Keyword::name);
  if (options.half && options.coverage == Coverage::Pairs && half != keywords.end()) {
    const Key halfOn = keyWith(half - keywords.begin());
    for (Key& key : keys) key = nearestKey(pass.kept, key | halfOn, halfOn).value_or(key);
  }
  keys.insert(keys.end(), pass.changedOnDisk.begin(), pass.changedOnDisk.end());
  std::ranges::sort(keys);
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  return keys;
}

Key shrinkFailure(const KeptSet& kept, Key failing, const std::function<bool(const Key&)>& fails) {
  const auto tryKey = [&](const std::optional<Key>& smaller) {
    const bool better = smaller && keywordsOn(*smaller) < keywordsOn(failing) && fails(*smaller);
    if (better) failing = *smaller;
    return better;
  };
  if (tryKey(nearestKey(kept, {}, {}))) return failing;
  for (bool shrunk = true; shrunk;) {
    shrunk = false;
    for (size_t keyword = 0; keyword < kept.keywordCount; ++keyword) {
      const Key one = keyWith(keyword);
      if (failing.has(keyword) && tryKey(nearestKey(kept, failing & ~one, one))) shrunk = true;
    }
  }
  return failing;
}

std::vector<std::pair<Key, Key>> keysAround(const KeptSet& kept, size_t keyword,
                                            std::span<const Key> checked) {
  const Key one = keyWith(keyword);
  std::vector<Key> starts(checked.begin(), checked.end());
  std::ranges::sort(starts, std::greater(), [](const Key& key) { return std::pair(keywordsOn(key), key); });
  starts.insert(starts.begin(), Key{});
  std::vector<std::pair<Key, Key>> pairs;
  for (const Key& start : starts) {
    const std::optional<Key> on = nearestKey(kept, start | one, one);
    const std::optional<Key> off = on ? nearestKey(kept, *on & ~one, one) : std::nullopt;
    if (off && std::ranges::count(pairs, std::pair(*on, *off)) == 0) pairs.emplace_back(*on, *off);
  }
  // In a pair that differs more than it must, another keyword could be what shows.
  const auto apart = [](const std::pair<Key, Key>& pair) { return distance(pair.first, pair.second); };
  const int least = pairs.empty() ? 0 : apart(std::ranges::min(pairs, {}, apart));
  std::erase_if(pairs, [&](const auto& pair) { return apart(pair) > least; });
  return pairs;
}

}  // namespace shadetrim
