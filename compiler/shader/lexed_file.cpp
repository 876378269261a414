#include "compiler/shader/lexed_file.h"

#include "base/error.h"

namespace shadetrim {

Result<std::shared_ptr<const LexedFile>> lexText(std::string_view text, const std::string& name) {
  auto file = std::make_shared<LexedFile>();
  file->text = text;
  TRY_ASSIGN(file->tokens, tokenize(file->text, name));
  for (uint32_t i = 0; i < file->tokens.size(); ++i) {
    const TokenKind kind = file->tokens[i].kind;
    if (kind == TokenKind::Directive || kind == TokenKind::End) file->directives.push_back(i);
  }
  return std::shared_ptr<const LexedFile>(std::move(file));
}

Result<std::shared_ptr<const LexedFile>> lexFile(const SourceFile& file, Sources& sources) {
  TRY_ASSIGN(const std::string_view text,
             file.builtin ? sources.readBuiltin(file.path) : sources.read(file.path));
  if (!file.builtin) return lexText(text, file.path);

  static std::mutex mutex;
  static std::map<std::string, std::shared_ptr<const LexedFile>> library;
  const std::scoped_lock lock(mutex);
  std::shared_ptr<const LexedFile>& known = library[file.path];
  if (!known || known->text != text) {
    TRY_ASSIGN(known, lexText(text, file.path));
  }
  return known;
}

}  // namespace shadetrim
