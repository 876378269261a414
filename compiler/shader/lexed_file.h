#pragma once

#include <memory>

#include "compiler/shader/includes.h"
#include "compiler/shader/token.h"

namespace shadetrim {

struct LexedFile {
  std::string text;
  Tokens tokens;
  std::vector<uint32_t> directives;  // where each starts, and lastly the End token
};

Result<std::shared_ptr<const LexedFile>> lexText(std::string_view text, const std::string& name);

/// Built-in files are lexed once for the whole process, since every template and pass reads them.
Result<std::shared_ptr<const LexedFile>> lexFile(const SourceFile& file, Sources& sources);

}  // namespace shadetrim
