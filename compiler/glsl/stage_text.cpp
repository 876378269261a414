#include "compiler/glsl/stage_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace shadetrim {
namespace {

constexpr uint32_t mostBlankLines = 8;

std::string lineDirective(const Location& where) {
  std::string name = where.file;
  std::ranges::replace_if(name, [](char c) { return c == '"' || c == '\n' || c == '\r'; }, '\'');
  std::ranges::replace(name, '\\', '/');
  return fmt::format("\n#line {} \"{}\"\n", where.line, name);
}

/// The keyword that a condition is, if it is just one.
std::optional<uint32_t> soleKeywordOf(Condition condition, const Conditions& conditions) {
  const KeptSet::Node node = conditions.top(condition);
  return condition > always && node.off == never && node.on == always ? std::optional(node.keyword)
                                                                      : std::nullopt;
}

}  // namespace

std::string StageText::declaredText() const {
  // Clear of the low ids that the shader's own constants have, and below glslang's limit of 2047.
  constexpr uint32_t firstSpareId = 1700;
  std::string declarations;
  std::string uniforms;
  for (const CodeKeyword& keyword : keywords) {
    if (!keyword.open) {
      declarations += fmt::format("const bool {} = {};\n", keyword.name, keyword.on);
    } else if (keyword.form == KeywordForm::UniformBranch) {
      uniforms += fmt::format("  bool {};\n", keyword.name);
    } else {
      declarations += fmt::format("layout(constant_id = {}) const bool {} = false;\n",
                                  keyword.index + firstSpareId, keyword.name);
    }
  }
  if (!uniforms.empty()) declarations += fmt::format("uniform ShadetrimKeywords {{\n{}}};\n", uniforms);
  // What stands before the first #line, such as #version, must come first.
  const size_t code = text.find("\n#line") + 1;
  return text.substr(0, code) + declarations + text.substr(code);
}

Key keywordsShapingText(const Expansion& expansion, Conditions& conditions, Stage stage) {
  std::set<Condition> tested;
  for (const KeptDirective& directive : expansion.keptDirectives)
    tested.insert(conditions.inStage(directive.when, stage));
  for (const Token& token : expansion.tokens) {
    tested.insert(conditions.inStage(token.when, stage));
    if (const Condition value = conditions.inStage(token.value, stage); !soleKeywordOf(value, conditions))
      tested.insert(value);
  }
  Key keywords;
  for (const Condition condition : tested) keywords = keywords | conditions.keywordsOf(condition);
  return keywords;
}

StageText glslOfVariants(const Expansion& expansion, Conditions& conditions,
                         std::span<const Keyword> keywords, Stage stage, const std::string& entryPoint,
                         const Key& decided, const Key& key) {
  std::string version = "#version 450\n";
  std::string text = "#extension GL_GOOGLE_cpp_style_line_directive : enable\n";
  for (const KeptDirective& directive : expansion.keptDirectives) {
    if (!conditions.holds(directive.when, key, stage)) continue;
    if (directive.text.starts_with("#version")) {
      version = directive.text + '\n';
    } else {
      text += directive.text + '\n';
    }
  }
  std::map<std::string, CodeKeyword> open;
  const Token* previous = nullptr;
  for (const Token& token : expansion.tokens) {
    if (!conditions.holds(token.when, key, stage)) continue;
    if (!previous || token.file != previous->file || token.line - previous->line > mostBlankLines) {
      text += lineDirective(expansion.locate(token));
    } else if (token.line != previous->line) {
      text.append(token.line - previous->line, '\n');
    } else if (token.spaceBefore || needsSpace(*previous, token)) {
      text += ' ';
    }
    previous = &token;
    const std::optional<uint32_t> sole =
        token.kind == TokenKind::Keyword ? soleKeywordOf(conditions.inStage(token.value, stage), conditions)
                                         : std::nullopt;
    if (sole && !decided.has(*sole)) {
      open[keywords[*sole].name] = {keywords[*sole].name, true, false, keywords[*sole].form, *sole};
      text += keywords[*sole].name;
    } else if (token.kind == TokenKind::KeywordOn ||
               (token.isName() && expansion.keywords.contains(token.text))) {
      // GLSL takes no number for a truth value.
      text +=
          token.kind == TokenKind::KeywordOn || conditions.holds(token.value, key, stage) ? "true" : "false";
    } else {
      text += token.text;
    }
  }
  text += entryPoint == "main" ? "\n" : fmt::format("\nvoid main() {{ {}(); }}\n", entryPoint);
  StageText result{Language::Glsl, stage, "main", version + text};
  for (auto& [name, keyword] : open) result.keywords.push_back(std::move(keyword));
  return result;
}

}  // namespace shadetrim
