#include "compiler/shader/trim_pass.h"

#include <algorithm>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "compiler/hlsl/trim/trim.h"
#include "compiler/shader/expand_pass.h"

namespace shadetrim {
namespace {

std::map<std::string, bool> keywordsSeenBy(Stage stage, const Pass& pass, const TrimRequest& request) {
  std::map<std::string, bool> keywords;
  for (const KeywordSet& set : pass.keywordSets) {
    for (const std::string& entry : set.entries) {
      if (!entry.empty())
        keywords[entry] |= set.onlyStage.value_or(stage) == stage && request.keywords.contains(entry);
    }
  }
  for (const std::string& keyword : request.keywords) keywords.try_emplace(keyword, true);
  return keywords;
}

/// A keyword that the pass does not declare must at least be spelt somewhere in its files.
Result<> checkUndeclared(const Shader& shader, const Pass& pass, const TrimRequest& request,
                         const Expansion& expansion) {
  std::set<std::string_view> unknown(request.keywords.begin(), request.keywords.end());
  for (const KeywordSet& set : pass.keywordSets) {
    for (const std::string& entry : set.entries) unknown.erase(entry);
  }
  if (unknown.empty()) return {};
  std::set<std::string> names;
  for (const auto& file : expansion.lexedFiles) {
    for (const Token& token : file->tokens) {
      if (token.isName()) names.emplace(token.text);
    }
  }
  for (const std::string_view keyword : unknown) {
    if (!names.contains(std::string(keyword.substr(0, keyword.find('=')))))
      return fail({shader.path}, "the source never names the keyword '{}'{}", keyword,
                  didYouMean(keyword, std::vector(names.begin(), names.end())));
  }
  return {};
}

/// URP defines REAL_IS_HALF by itself, for one, so asking for it changes nothing.
Diagnostics findOverrides(const TrimRequest& request, const Expansion& expansion) {
  Diagnostics warnings;
  for (const Lexeme& lexeme : expansion.lexemes) {
    const SourceFile& file = expansion.files[lexeme.file];
    if (lexeme.kind != LexemeKind::Define || file.builtin || file.path == predefinedFile) continue;
    const std::vector<std::string> words =
        splitWords(lexeme.text.substr(lexeme.name.end() - lexeme.text.begin()));
    const std::string value = words.empty() ? "1" : words[0];
    const auto given = std::ranges::find(request.defines, lexeme.name, &Define::name);
    if (given != request.defines.end() ? given->value != value
                                       : value == "0" && request.keywords.contains(std::string(lexeme.name)))
      warn(warnings, {file.path}, "this file defines {} as {}, in place of the value that was asked for",
           lexeme.name, value);
  }
  return warnings;
}

/// Keywords that the printed text still names: uniform branches, and those that a macro pastes.
std::string declareKeywords(const std::string& text, const TrimRequest& request, Language language) {
  const std::vector<std::string_view> identifiers = identifiersIn(text);
  const std::set<std::string_view> names(identifiers.begin(), identifiers.end());
  std::string macros;
  std::string uniforms;
  for (const std::string& keyword : request.keywords) {
    if (names.contains(keyword)) macros += fmt::format("#define {} 1\n", keyword);
  }
  for (const std::string& keyword : request.runtimeKeywords) {
    if (names.contains(keyword) && !request.keywords.contains(keyword))
      uniforms += fmt::format(" {} {};", language == Language::Glsl ? "bool" : "uint", keyword);
  }
  if (uniforms.empty()) return macros;
  return fmt::format("{}{} ShadetrimKeywords {{{} }};\n", macros,
                     language == Language::Glsl ? "uniform" : "cbuffer", uniforms);
}

bool isCopyOfLibrary(const std::string& path, Sources& sources) {
  const std::string whole = absolutePath(path);
  const size_t name = whole.rfind("include_hlsl/");
  if (name == std::string::npos) return false;
  const Result<std::string_view> ours = sources.readBuiltin(whole.substr(name));
  const Result<std::string_view> theirs = sources.read(path);
  return ours && theirs && *ours == *theirs;
}

/// What the functions `rootNames` need, when the source is preprocessed for `stage`.
Result<Trimmed> trimFor(Stage stage, const std::vector<std::string>& rootNames, const Shader& shader,
                        const Pass& pass, const TrimRequest& request, Sources& sources) {
  const VariantRequest variant{stage, request.defines, keywordsSeenBy(stage, pass, request)};
  TRY_ASSIGN(const auto expansion,
             expandVariant(shader, pass, variant, ExpansionGoal::CodeAndLexemes, sources));
  TRY(checkUndeclared(shader, pass, request, *expansion));
  using hlsl::trim::Extent;
  hlsl::trim::Goal goal{rootNames, Extent::WholeVariant, request.runtimeKeywords,
                        shader.language == Language::Glsl};
  if (!request.function.empty())
    goal.extent = request.withCallees ? Extent::FunctionsWithCallees : Extent::Functions;
  TRY_ASSIGN(hlsl::trim::TrimmedCode code, trimVariant(*expansion, goal));

  Trimmed trimmed{.text = std::move(code.text), .warnings = findOverrides(request, *expansion)};
  if (!goal.isGlsl && !expansion->problems.empty()) {
    const Problem& problem = expansion->problems[0];
    warn(trimmed.warnings, expansion->locate(problem.at), "{}; code that does not parse is not trimmed",
         problem.message);
  }
  const std::string keywords = declareKeywords(trimmed.text, request, shader.language);
  if (goal.extent != Extent::Functions && !keywords.empty()) trimmed.text.insert(0, keywords + '\n');
  if (shader.language == Language::Glsl && request.function.empty()) {
    trimmed.text.insert(0, glslVersion(*expansion));
    if (!rootNames.empty() && rootNames[0] != "main")
      trimmed.text += fmt::format("\nvoid main() {{ {}(); }}\n", rootNames[0]);
  }
  for (const uint32_t index : code.files) {
    const SourceFile& file = expansion->files[index];
    const bool isOurs = file.builtin || isCopyOfLibrary(file.path, sources);
    (isOurs ? trimmed.libraryFiles : trimmed.userFiles).insert(file.path);
  }
  return trimmed;
}

/// One text serves both stages if one of them reads the same under the other's macros and keywords.
Result<Trimmed> trimBothStages(const Shader& shader, const Pass& pass, const TrimRequest& request,
                               Sources& sources) {
  std::vector<Trimmed> own;
  for (const Stage stage : {Stage::Vertex, Stage::Fragment}) {
    const Stage other = stage == Stage::Vertex ? Stage::Fragment : Stage::Vertex;
    const std::vector<std::string> entry = {pass.entryPoints[size_t(stage)]};
    TRY_ASSIGN(own.emplace_back(), trimFor(stage, entry, shader, pass, request, sources));
    if (shader.language == Language::Glsl) continue;  // each stage has a `main` and variables of its own
    const Result<Trimmed> asOther = trimFor(other, entry, shader, pass, request, sources);
    if (asOther && asOther->text == own.back().text)
      return trimFor(other, {pass.entryPoints.begin(), pass.entryPoints.end()}, shader, pass, request,
                     sources);
  }
  const std::string_view vertex = own[0].text;
  const std::string_view fragment = own[1].text;
  const auto version = [](std::string_view text) {
    return text.starts_with("#version") ? text.find('\n') + 1 : 0;
  };
  // glslang defines the second macro by itself.
  own[0].text = fmt::format(
      "{}#if defined(SHADER_STAGE_VERTEX) || defined(GL_VERTEX_SHADER)\n\n{}\n#else\n\n{}\n#endif\n",
      vertex.substr(0, version(vertex)), vertex.substr(version(vertex)), fragment.substr(version(fragment)));
  own[0].libraryFiles.merge(own[1].libraryFiles);
  own[0].userFiles.merge(own[1].userFiles);
  return std::move(own[0]);
}

}  // namespace

Result<Trimmed> trimSource(const Shader& shader, const Pass& pass, const TrimRequest& request,
                           Sources& sources) {
  if (shader.language == Language::Spirv) return fail({shader.path}, "a SPIR-V module has no source to trim");
  const auto& [vertex, fragment] = pass.entryPoints;
  if (request.function.empty() && !request.stage && !vertex.empty() && !fragment.empty())
    return trimBothStages(shader, pass, request, sources);
  const bool wantsVertex = !vertex.empty() && (fragment.empty() || request.function == vertex);
  const Stage stage = request.stage.value_or(wantsVertex ? Stage::Vertex : Stage::Fragment);
  const std::string& root = request.function.empty() ? pass.entryPoints[size_t(stage)] : request.function;
  if (root.empty() && vertex != fragment)
    return fail({shader.path}, "the pass {} lacks that stage", pass.name);
  return trimFor(stage, root.empty() ? std::vector<std::string>{} : std::vector{root}, shader, pass, request,
                 sources);
}

Result<std::set<std::string>> switchOn(const Pass& pass, std::set<std::string> base,
                                       const std::vector<std::string>& named) {
  const auto isNamed = [&](const std::string& entry) { return std::ranges::count(named, entry) != 0; };
  for (const KeywordSet& set : pass.keywordSets) {
    const auto first = std::ranges::find_if(set.entries, isNamed);
    if (first == set.entries.end()) continue;
    if (const auto second = std::find_if(first + 1, set.entries.end(), isNamed); second != set.entries.end())
      return fail(set.where, "a variant cannot have both {} and {}", *first, *second);
    for (const std::string& entry : set.entries) base.erase(entry);
  }
  base.insert(named.begin(), named.end());
  for (const KeywordSet& set : pass.keywordSets) {
    const auto settles = [&](const std::string& entry) { return entry.empty() || base.contains(entry); };
    if (std::ranges::none_of(set.entries, settles)) base.insert(set.entries[set.defaultEntry]);
  }
  return base;
}

}  // namespace shadetrim
