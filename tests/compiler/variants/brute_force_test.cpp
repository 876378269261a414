#include <map>

#include "base/error.h"
#include "compiler/variants/conflict.h"
#include "compiler/variants/covering.h"
#include "compiler/variants/explain.h"
#include "compiler/variants/ranking.h"
#include "tests/compiler/variants/random_space.h"

namespace shadetrim::test {
namespace {

constexpr uint32_t spacesTried = 300;

struct PrunedSpace {
  RandomSpace space;
  Profile profile;
  Funnel funnel;

  KeptSet kept() const { return funnel.diagram.extract(funnel.kept()); }
  Key keyOf(const Keywords& variant) const {
    return funnel.space.keyOf(std::vector(variant.begin(), variant.end()));
  }
};

void forEachLiveSpace(const std::function<void(PrunedSpace&)>& check) {
  size_t live = 0;
  for (uint32_t seed = 0; seed < spacesTried; ++seed) {
    RandomSpace space = randomSpace(seed);
    if (space.kept.empty()) continue;
    SCOPED_TRACE(pragmasOf(space.shader) + space.profile);
    Sources sources;
    sources.provide("p.xml", "<profile>" + space.profile + "</profile>");
    Profile profile = must(readProfile("p.xml", sources));
    Funnel funnel = must(buildFunnel(space.shader, space.shader.passes[0], {.profile = &profile}));
    PrunedSpace pruned{std::move(space), std::move(profile), std::move(funnel)};
    check(pruned);
    ++live;
  }
  EXPECT_GT(live, spacesTried / 2);
}

TEST(BruteForce, ListIsTheSameAndAnEmptyOneIsAnError) {
  for (uint32_t seed = 0; seed < spacesTried; ++seed) {
    const RandomSpace space = randomSpace(seed);
    SCOPED_TRACE(pragmasOf(space.shader) + space.profile);
    if (space.kept.empty()) {
      EXPECT_THAT(errorOf(selectWith(space.shader, space.profile)), HasSubstr("pruned to nothing"));
    } else {
      EXPECT_EQ(keptWith(space.shader, space.profile), spelled(space.kept));
    }
  }
}

TEST(BruteForce, CountsOfPassStagesAndKeywordsAreTheSame) {
  forEachLiveSpace([](PrunedSpace& pruned) {
    Funnel& funnel = pruned.funnel;
    const auto digitsOf = [&](Diagram::Set set) { return countOf(funnel.diagram.extract(set)).digits; };
    EXPECT_EQ(digitsOf(funnel.steps[0].left), std::to_string(pruned.space.declared.size()));
    EXPECT_EQ(digitsOf(funnel.kept()), std::to_string(pruned.space.kept.size()));
    for (const Stage stage : {Stage::Vertex, Stage::Fragment}) {
      std::set<Keywords> programs;
      for (const Keywords& variant : pruned.space.kept) programs.insert(pruned.space.inStage(variant, stage));
      EXPECT_EQ(digitsOf(funnel.inStage(funnel.kept(), stage)), std::to_string(programs.size()));
    }
    const std::vector<Count> withOn = countsWithKeywordOn(pruned.kept());
    for (size_t i = 0; i < withOn.size(); ++i) {
      const auto has = [&](const Keywords& variant) {
        return variant.contains(funnel.space.keywords[i].name);
      };
      EXPECT_EQ(withOn[i].digits, std::to_string(std::ranges::count_if(pruned.space.kept, has)));
    }
  });
}

TEST(BruteForce, SamplesAreDifferentKeptVariants) {
  forEachLiveSpace([](PrunedSpace& pruned) {
    const KeptSet kept = pruned.kept();
    for (const uint64_t wanted : {uint64_t{1}, uint64_t{7}, kept.size(), kept.size() + 5}) {
      const std::vector<Key> sample = sampleKeys(kept, wanted, 3);
      EXPECT_EQ(std::set(sample.begin(), sample.end()).size(), std::min(wanted, kept.size()));
      EXPECT_TRUE(std::ranges::all_of(sample, [&](const Key& key) { return kept.contains(key); }));
    }
  });
}

TEST(BruteForce, ExactlyTheDroppedVariantsHaveAReasonAgainstThem) {
  forEachLiveSpace([](PrunedSpace& pruned) {
    for (const Keywords& variant : pruned.space.declared)
      EXPECT_EQ(reasonsAgainst(pruned.funnel, pruned.keyOf(variant)).empty(),
                pruned.space.kept.contains(variant));
  });
}

TEST(BruteForce, CoveringKeysHaveEveryPairOfValues) {
  forEachLiveSpace([](PrunedSpace& pruned) {
    const KeptSet kept = pruned.kept();
    const auto pairsIn = [&](const std::vector<Key>& keys) {
      std::vector<bool> pairs(size_t{4} * kept.keywordCount * kept.keywordCount);
      for (const Key& key : keys) {
        for (size_t a = 0; a < kept.keywordCount; ++a) {
          for (size_t b = 0; b < a; ++b)
            pairs[(a * kept.keywordCount + b) * 4 + key.has(a) * 2 + key.has(b)] = true;
        }
      }
      return pairs;
    };
    const std::vector<Key> covering = coverAllPairs(kept);
    EXPECT_TRUE(std::ranges::all_of(covering, [&](const Key& key) { return kept.contains(key); }));
    EXPECT_EQ(pairsIn(covering), pairsIn(sampleKeys(kept, kept.size(), 0)));
  });
}

TEST(BruteForce, NoConflictIsSmallerThanTheOneNamed) {
  constexpr uint32_t keywords = 4;
  constexpr size_t ruleCount = 9;
  std::mt19937 random(1);
  size_t conflicts = 0;
  for (int attempt = 0; attempt < 200; ++attempt) {
    Diagram diagram(keywords);
    const auto literal = [&] {
      return random() % 2 == 0 ? diagram.on(random() % keywords) : diagram.off(random() % keywords);
    };
    std::vector<Diagram::Set> sets;
    for (size_t i = 0; i < ruleCount; ++i)
      sets.push_back(diagram.either(literal(), i % 3 == 2 ? Diagram::nothing : literal()));
    if (diagram.allOf(sets) != Diagram::nothing) continue;
    int smallest = ruleCount;
    for (unsigned subset = 0; subset < 1U << ruleCount; ++subset) {
      Diagram::Set left = Diagram::everything;
      for (size_t i = 0; i < ruleCount; ++i) left = subset >> i & 1 ? diagram.both(left, sets[i]) : left;
      if (left == Diagram::nothing) smallest = std::min(smallest, std::popcount(subset));
    }
    std::vector<Diagram::Set> named;
    for (const size_t i : smallestConflict(diagram, Diagram::everything, sets)) named.push_back(sets[i]);
    EXPECT_EQ(diagram.allOf(named), Diagram::nothing);
    EXPECT_EQ(named.size(), smallest);
    ++conflicts;
  }
  EXPECT_GT(conflicts, 50);
}

TEST(Sampling, IsUniformOverALopsidedSet) {
  const KeptSet kept =
      must(selectWith(shaderOf({"_ A", "_ B", "_ C", "_ D"}), "<rule keyword='A' excludes='B C D'/>"))
          .passes[0]
          .kept;
  ASSERT_EQ(kept.size(), 9);
  std::map<Key, int> drawn;
  for (uint64_t seed = 0; seed < 3000; ++seed) {
    for (const Key& key : sampleKeys(kept, 3, seed)) ++drawn[key];
  }
  ASSERT_EQ(drawn.size(), 9);
  for (const auto& [key, times] : drawn) EXPECT_NEAR(times, 1000, 105);  // four standard deviations
}

TEST(Counting, IsExactAtTheMostKeywords) {
  std::vector<std::string> sets;
  for (size_t i = 0; i < maxKeywords; ++i) sets.push_back(fmt::format("_ K{}", i));
  const KeptSet all = must(selectWith(shaderOf(sets), "", {.maxVariants = UINT64_MAX})).passes[0].kept;
  EXPECT_EQ(countOf(all).digits,
            "115792089237316195423570985008687907853269984665640564039457584007913129639936");
  EXPECT_EQ(keptWith(shaderOf(sets), "", {.sample = 50}).size(), 50);
  sets.emplace_back("_ ONE_MORE");
  EXPECT_THAT(errorOf(selectWith(shaderOf(sets), "")), HasSubstr("limit of 256 keywords"));
}

}  // namespace
}  // namespace shadetrim::test
