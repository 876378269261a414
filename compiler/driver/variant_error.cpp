#include "compiler/driver/variant_error.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "compiler/driver/check/condition_text.h"
#include "compiler/variants/covering.h"
#include "runtime/pack/pack_contents.h"

namespace shadetrim {
namespace {

Diagram::Set variantsWith(const VariantError& error, std::span<const Keyword> keywords, Diagram& diagram) {
  return diagram.ignoring(diagram.adopt(error.condition), ~variantKeywords(keywords));
}

std::string describeReach(const ShaderError::InPass& reach) {
  if (reach.condition.empty())
    return fmt::format("in all {} variants of pass '{}'", reach.kept.grouped(), reach.pass);
  return fmt::format("when {}: in {} of the {} variants of pass '{}'; try --variant \"{}\"", reach.condition,
                     reach.broken.grouped(), reach.kept.grouped(), reach.pass, join(reach.example, " "));
}

}  // namespace

std::vector<VariantError> errorsOf(std::span<const Problem> problems, PreprocessedPass& pass) {
  constexpr size_t mostErrors = 100;
  std::vector<VariantError> errors;
  for (const Problem& problem : problems.first(std::min(problems.size(), mostErrors)))
    errors.push_back(
        {pass.expansion.describe(problem), pass.conditions.variantsOf(problem.when), problem.kind});
  if (problems.size() <= mostErrors) return errors;
  Condition rest = never;
  for (const Problem& problem : problems.subspan(mostErrors))
    rest = pass.conditions.either(rest, problem.when);
  const Diagnostic more{Severity::Error, pass.expansion.describe(problems[mostErrors])[0].where,
                        counted(problems.size() - mostErrors, "more error") + ", from here on"};
  errors.push_back({{more}, pass.conditions.variantsOf(rest)});
  return errors;
}

KeptSet brokenVariants(std::span<const VariantError> errors, std::span<const Keyword> keywords,
                       const KeptSet& kept) {
  Diagram diagram(kept.keywordCount);
  Diagram::Set broken = Diagram::nothing;
  for (const VariantError& error : errors)
    broken = diagram.either(broken, variantsWith(error, keywords, diagram));
  return diagram.extract(diagram.both(diagram.adopt(kept), broken));
}

KeptSet withoutVariants(const KeptSet& kept, const KeptSet& removed) {
  Diagram diagram(kept.keywordCount);
  return diagram.extract(diagram.both(diagram.adopt(kept), diagram.complement(diagram.adopt(removed))));
}

void addErrorsOfPass(std::span<const VariantError> errors, const std::string& pass,
                     std::span<const Keyword> keywords, const KeptSet& kept,
                     std::vector<ShaderError>& known) {
  const auto headOf = [](const auto& error) { return toString(error.diagnostics[0]); };
  for (auto error = errors.begin(); error != errors.end(); ++error) {
    const std::string head = headOf(*error);
    if (std::ranges::find(errors, head, headOf) != error) continue;
    Diagram diagram(kept.keywordCount);
    Diagram::Set written = Diagram::nothing;
    for (const VariantError& same : errors) {
      if (headOf(same) == head) written = diagram.either(written, variantsWith(same, keywords, diagram));
    }
    const Diagram::Set all = diagram.adopt(kept);
    const KeptSet broken = diagram.extract(diagram.both(all, written));
    if (broken.root == KeptSet::dropped) continue;
    auto entry = std::ranges::find(known, head, headOf);
    if (entry == known.end()) entry = known.insert(entry, {error->diagnostics});
    entry->passes.push_back({pass, conditionText(diagram, written, all, keywords), countOf(broken),
                             countOf(kept), keywordNames(keywords, *nearestKey(broken, {}, {}))});
  }
}

Diagnostics warningDirectivesOf(PreprocessedPass& pass, std::span<const Keyword> keywords,
                                const KeptSet& kept) {
  std::vector<ShaderError> met;
  pass.withinBudget(
      [&] { addErrorsOfPass(errorsOf(pass.expansion.warningDirectives, pass), {}, keywords, kept, met); });
  Diagnostics warnings;
  for (const ShaderError& directive : met) {
    const std::string& condition = directive.passes[0].condition;
    warn(warnings, directive.diagnostics[0].where, "{}{}", directive.diagnostics[0].message,
         condition.empty() ? "" : fmt::format(" (when {})", condition));
  }
  return warnings;
}

Diagnostics describeErrors(std::span<const ShaderError> errors, const std::string& file) {
  Diagnostics described;
  for (const ShaderError& error : errors) {
    described.insert(described.end(), error.diagnostics.begin(), error.diagnostics.end());
    // With its line, the note of one error is not taken for a repeat of another's.
    const Location& where = error.diagnostics[0].where;
    for (const ShaderError::InPass& reach : error.passes) {
      if (reach.kept != Count{"1"})
        described.push_back({Severity::Note, where.line > 0 ? where : Location{file}, describeReach(reach)});
    }
  }
  return described;
}

}  // namespace shadetrim
