#pragma once

#include <deque>
#include <memory>

#include "compiler/shader/lexed_file.h"
#include "compiler/shader/preprocess.h"
#include "compiler/shader/token.h"

// The one preprocessor behind compiling, pragma scanning and trimming.
namespace shadetrim {

constexpr size_t maxIncludeDepth = 64;
constexpr size_t maxIncludes = 20'000;

/// Stands as the file of the macros that are defined before the source is read.
constexpr const char* predefinedFile = "<defines>";

enum class ExpansionGoal {
  Code,
  CodeAndPieces,  // also what it takes to print the source again
  Pragmas,        // no code; a missing include, an #error or a bad condition does not stop it
};

struct Pragma {
  std::vector<std::string> words;
  Location where;
  bool builtin = false;
  bool counts = false;  // no plain #include leads to it
};

enum class PieceKind : uint8_t { Code, Define, Derived, Undefine, Pragma, Kept, Resolved };

/// A token or a directive as the source has it. Skipped groups leave none.
struct Piece {
  PieceKind kind = PieceKind::Code;
  bool startsFile = false;
  uint32_t file = 0;
  uint32_t call = 0;      // the piece that starts the macro call that it is part of; else its own index
  std::string_view lead;  // the comments and space before it
  std::string_view text;
  std::string_view name;  // of the macro that it defines or undefines, or of the pragma or kept directive
  uint32_t groupEnd = 0;  // of an #if: the piece after its #endif
};

struct MacroUse {
  uint32_t call = 0;
  uint32_t definition = 0;
};

/// Owns the text that its tokens point into.
struct Expansion {
  Tokens tokens;
  std::vector<SourceFile> files;
  std::vector<std::string> keptDirectives;  // #version, #extension and #pragma pack_matrix
  std::set<std::string> testedKeywords;
  std::set<std::string> keywords;  // of the pass and of the library
  std::vector<Pragma> pragmas;
  Diagnostics warnings;

  std::vector<Piece> pieces;
  std::vector<MacroUse> macroUses;

  std::deque<std::string> madeText;
  std::vector<std::shared_ptr<const LexedFile>> lexedFiles;

  Location locate(const Token& token) const { return {files[token.file].path, int(token.line)}; }
};

/// The line that must open its GLSL.
std::string glslVersion(const Expansion& expansion);

Result<std::unique_ptr<Expansion>> expandPass(const Shader& shader, const Pass& pass,
                                              const PreprocessRequest& request, ExpansionGoal goal,
                                              Sources& sources);

}  // namespace shadetrim
