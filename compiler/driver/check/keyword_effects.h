#pragma once

#include <array>
#include <optional>
#include <set>

#include "compiler/driver/variant_error.h"

namespace shadetrim {

/// What the optimized code of an HLSL pass depends on, in all the variants that the pass declares: a change
/// to a pragma reaches those that are not kept too.
class KeywordEffects {
 public:
  /// Nothing if a stage has errors in all variants, or the variants cannot be compiled together.
  static std::optional<KeywordEffects> of(const Pass& pass, const PassInput& input, const KeptSet& declared);

  /// Whether the stage has the same program, interface and errors when the keywords of `set` have the values
  /// of `one` as when they have those of `other`, whatever the other keywords are.
  bool areAlike(Stage stage, const Key& set, const Key& one, const Key& other);
  /// Whether the code needs the keyword to be declared, as `if (KEYWORD)` does.
  bool needsDeclaration(const std::string& keyword) const { return namedInCode_.contains(keyword); }
  /// In functions of the pass's own file that no entry point reaches.
  const std::vector<VariantError>& unreachedErrors() const { return unreachedErrors_; }

 private:
  /// A condition on which a stage's program, interface or errors depend.
  struct Decision {
    Diagram::Set when = Diagram::nothing;
    Key keywords;
    Diagram::Set among = Diagram::nothing;  // the variants in which it is made
  };

  explicit KeywordEffects(uint32_t keywordCount) : diagram_(keywordCount) {}

  bool collect(const PassInput& input, PreprocessedPass& pass);
  void findNamesInCode(const PassInput& input, const Expansion& expansion);

  Diagram diagram_;
  Diagram::Set universe_ = Diagram::nothing;
  std::array<std::vector<Decision>, 2> decisions_;  // by Stage
  Key mayBeReadByMissingCode_;  // such as an include that is not found; no other code tests them
  std::set<std::string, std::less<>> namedInCode_;
  std::vector<VariantError> unreachedErrors_;
};

/// The keywords of a set, as the pass numbers them.
Key keyOfEntries(std::span<const std::string> entries, std::span<const Keyword> keywords);

}  // namespace shadetrim
