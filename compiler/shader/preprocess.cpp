#include "compiler/shader/preprocess.h"

#include <algorithm>

#include "base/error.h"
#include "compiler/shader/expansion.h"

namespace shadetrim {
namespace {

constexpr uint32_t mostBlankLines = 8;

std::string lineDirective(const Location& where) {
  std::string name = where.file;
  std::ranges::replace_if(name, [](char c) { return c == '"' || c == '\n' || c == '\r'; }, '\'');
  std::ranges::replace(name, '\\', '/');
  return fmt::format("\n#line {} \"{}\"\n", where.line, name);
}

std::string leadingDirectives(const Expansion& expansion, Language language) {
  std::string version = language == Language::Glsl ? "#version 450\n" : "";
  std::string others =
      language == Language::Glsl ? "#extension GL_GOOGLE_cpp_style_line_directive : enable\n" : "";
  for (const std::string& directive : expansion.keptDirectives) {
    if (directive.starts_with("#version")) {
      version = directive + '\n';
    } else {
      others += directive + '\n';
    }
  }
  return version + others;
}

void appendCode(std::string& text, const Expansion& expansion) {
  text.reserve(expansion.tokens.size() * 6);
  const Token* previous = nullptr;
  for (const Token& token : expansion.tokens) {
    if (!previous || token.file != previous->file || token.line - previous->line > mostBlankLines) {
      text += lineDirective(expansion.locate(token));
    } else if (token.line != previous->line) {
      text.append(token.line - previous->line, '\n');
    } else if (token.spaceBefore || needsSpace(*previous, token)) {
      text += ' ';
    }
    text += token.spelling();
    previous = &token;
  }
  text += '\n';
}

}  // namespace

Result<Preprocessed> preprocess(const Shader& shader, const Pass& pass, const PreprocessRequest& request,
                                Sources& sources) {
  TRY_ASSIGN(const auto expansion, expandPass(shader, pass, request, ExpansionGoal::Code, sources));
  for (const Token& token : expansion->tokens) {
    if (token.is("#") || token.is("##"))
      return fail(expansion->locate(token), "stray '{}' in the code", token.text);
  }
  std::string text = leadingDirectives(*expansion, shader.language);
  appendCode(text, *expansion);
  const std::string& entry = pass.entryPoints[size_t(request.stage)];
  if (shader.language == Language::Glsl && !entry.empty() && entry != "main")
    text += fmt::format("void main() {{ {}(); }}\n", entry);
  return Preprocessed{std::move(text), std::move(expansion->testedKeywords),
                      std::move(expansion->keywordsInCode)};
}

}  // namespace shadetrim
