#include "compiler/driver/pass_templates.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "compiler/driver/parallel.h"

namespace shadetrim {
namespace {

/// Each part is preprocessed and compiled by itself.
constexpr size_t maxParts = 1024;

Result<> joinParts(const PassInput& input, const KeptSet& kept, const Key& mask, const std::vector<Key>& keys,
                   std::vector<PassTemplates>& parts, Stage stage, StageTemplates& joined) {
  const auto index = static_cast<size_t>(stage);
  joined.chosen.macroKeywords = mask;
  std::vector<uint32_t> firstModules;
  for (PassTemplates& part : parts) {
    joined.chosen.macroKeywords = joined.chosen.macroKeywords | part.stages[index].chosen.macroKeywords;
    firstModules.push_back(static_cast<uint32_t>(joined.modules.size()));
    std::ranges::move(part.stages[index].modules, std::back_inserter(joined.modules));
  }
  TRY_ASSIGN(const std::vector<Key> all,
             maskedKeys(input, kept, joined.chosen.macroKeywords, maxTemplateChoices));
  for (const Key& key : all) {
    const auto part = static_cast<size_t>(std::ranges::lower_bound(keys, key & mask) - keys.begin());
    joined.chosen.choices.push_back(
        {key, firstModules[part] + parts[part].stages[index].chosen.moduleFor(key).value_or(0)});
  }
  return {};
}

Result<PassTemplates> buildInParts(const PassInput& input, const KeptSet& kept, const Overflow& overflow,
                                   int depth);

Result<PassTemplates> buildOrSplit(const PassInput& input, const KeptSet& kept, PreprocessedPass& pass,
                                   int depth) {
  if (pass.overflow) return buildInParts(input, kept, *pass.overflow, depth);
  Result<PassTemplates> whole = input.language == Language::Hlsl ? buildHlslTemplates(input, kept, pass)
                                                                 : buildForeignTemplates(input, kept, pass);
  return pass.overflow ? buildInParts(input, kept, *pass.overflow, depth) : std::move(whole);
}

// First by the keywords under which the limit was passed; if that is not enough, each variant by itself.
Result<PassTemplates> buildInParts(const PassInput& input, const KeptSet& kept, const Overflow& overflow,
                                   int depth) {
  const Key varying = kept.keywordsEver(true) & kept.keywordsEver(false);
  const Key mask =
      depth == 0 && !(overflow.keywords & varying).empty() ? overflow.keywords & varying : varying;
  const Result<std::vector<Key>> keys = maskedKeys(input, kept, mask, depth == 0 ? maxParts : 16);
  if (mask.empty() || !keys) {
    Failure failure{overflow.diagnostics};
    if (!keys && !overflow.keywords.empty())
      failure.diagnostics.push_back(
          {Severity::Note,
           {input.file()},
           fmt::format("at most {} variants of such a pass can be compiled, each by itself; keep fewer",
                       maxParts)});
    return failure;
  }
  std::vector<PassTemplates> parts(keys->size());
  TRY(parallelFor(parts.size(), [&](size_t i) -> Result<> {
    Diagram diagram(kept.keywordCount);
    const Diagram::Set matching = diagram.matching({(*keys)[i]}, mask);
    const KeptSet part = diagram.extract(diagram.both(diagram.adopt(kept), matching));
    TRY_ASSIGN(parts[i], buildOrSplit(input, part, *preprocessVariants(input, part), depth + 1));
    for (VariantError& error : parts[i].errors)
      error.condition = diagram.extract(diagram.both(diagram.adopt(error.condition), diagram.adopt(part)));
    return {};
  }));

  PassTemplates joined;
  Diagram diagram(kept.keywordCount);
  for (const PassTemplates& part : parts) {
    for (const VariantError& error : part.errors) {
      const auto known =
          std::ranges::find(joined.errors, toString(error.diagnostics[0]),
                            [](const VariantError& other) { return toString(other.diagnostics[0]); });
      if (known == joined.errors.end())
        joined.errors.push_back(error);
      else
        known->condition =
            diagram.extract(diagram.either(diagram.adopt(known->condition), diagram.adopt(error.condition)));
    }
  }
  const Diagnostic& cause = overflow.diagnostics[0];
  joined.notes.push_back({Severity::Note, cause.where,
                          fmt::format("pass '{}' is compiled for each value of {}, since {}", input.name,
                                      join(keywordNames(input.keywords, mask), ", "), cause.message)});
  for (const Stage stage : {Stage::Vertex, Stage::Fragment}) {
    if (input.hasStage(stage) && joined.errors.empty())
      TRY(joinParts(input, kept, mask, *keys, parts, stage, joined.stages[static_cast<size_t>(stage)]));
  }
  return joined;
}

Result<PassTemplates> buildWithVaryingsWritten(const PassInput& input, const KeptSet& kept,
                                               PreprocessedPass& pass) {
  TRY_ASSIGN(PassTemplates templates, buildOrSplit(input, kept, pass, 0));
  for (const VariantError& error : templates.errors) {
    const std::optional<PassInput> wider = withKeywordsInBothStages(input, error.kind);
    if (!wider) continue;
    Result<PassTemplates> again = buildOrSplit(*wider, kept, *preprocessVariants(*wider, kept), 0);
    if (!again || again->errors.size() >= templates.errors.size()) break;
    again->notes.push_back(
        {Severity::Note, error.diagnostics[0].where,
         fmt::format("both stages of pass '{}' see all its keywords, as in Unity on Vulkan; otherwise {}",
                     input.name, error.diagnostics[0].message)});
    return again;
  }
  return templates;
}

}  // namespace

Result<PassTemplates> buildPassTemplates(const PassInput& input, const KeptSet& kept,
                                         PreprocessedPass& pass) {
  Diagnostics warnings = warningDirectivesOf(pass, input.keywords, kept);
  TRY_ASSIGN(PassTemplates templates, buildWithVaryingsWritten(input, kept, pass));
  std::ranges::move(warnings, std::back_inserter(templates.notes));
  return templates;
}

std::optional<PassInput> withKeywordsInBothStages(const PassInput& input, ProblemKind error) {
  const auto isForOneStage = [](const PassInput::KeywordUse& use) { return use.isSeen[0] != use.isSeen[1]; };
  if (error != ProblemKind::UnwrittenVarying || std::ranges::none_of(input.uses, isForOneStage))
    return std::nullopt;
  PassInput wider = input;
  for (PassInput::KeywordUse& use : wider.uses) {
    if (isForOneStage(use)) use.isSeen = {true, true};
  }
  return wider;
}

Result<std::vector<Key>> maskedKeys(const PassInput& input, const KeptSet& kept, const Key& mask,
                                    size_t most) {
  std::vector<Key> keys;
  kept.forEachMasked(mask, [&](const Key& key) {
    keys.push_back(key);
    return keys.size() <= most;
  });
  if (keys.size() > most)
    return fail(
        {input.file()},
        "pass '{}' needs a template for each value of {}, which are more than {}; keep fewer variants",
        input.name, join(keywordNames(input.keywords, mask), ", "), most);
  std::ranges::sort(keys);
  return keys;
}

std::string describeStage(const PassInput& input, Stage stage) {
  return fmt::format("the {} stage of pass '{}'", stage == Stage::Vertex ? "vertex" : "fragment", input.name);
}

}  // namespace shadetrim
