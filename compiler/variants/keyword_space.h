#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler/shader/shader.h"
#include "runtime/pack/key.h"

namespace shadetrim {

using KeywordAliases = std::map<std::string, std::string>;

/// The keywords of one pass, numbered, and the sets that choose among them.
struct KeywordSpace {
  std::vector<Keyword> keywords;
  std::vector<KeywordSet> sets;  // without dynamic_branch sets, which choose no variant
  std::array<Key, 2> seenBy;     // by Stage
  Key dynamic;
  Key ofMaterials;                          // those that only shader_feature sets hold
  std::map<std::string, uint32_t> numbers;  // under their other names too

  std::optional<uint32_t> find(const std::string& name) const;
  /// As `find`, but nothing for a dynamic_branch keyword.
  std::optional<uint32_t> findStatic(const std::string& name) const;
  /// Leaves out the names that the pass does not declare.
  Key keyOf(std::span<const std::string> names) const;
  std::vector<std::string> namesOf(const Key& key) const;
  /// The entry that Unity picks of a set: the first that is enabled, else the one with no keyword, else the
  /// first.
  Key entryFor(const KeywordSet& set, const Key& enabled) const;
  /// The shader_feature keywords of the variant that Unity picks for a material with these keywords.
  Key materialKey(std::span<const std::string> names) const;
};

Result<KeywordSpace> makeKeywordSpace(const Shader& shader, const Pass& pass, const KeywordAliases& aliases);

/// As a pragma writes it: `_ A B`.
std::string describeSet(const KeywordSet& set);

}  // namespace shadetrim
