#pragma once

#include <deque>
#include <memory>
#include <set>

#include "compiler/hlsl/preprocess/lexed_file.h"

// What the preprocessor makes of a pass. It serves compiling, pragma scanning and trimming.
namespace shadetrim {

/// Stands as the file of the macros that are defined before the source is read.
constexpr const char* predefinedFile = "<defines>";

/// The errors on which the driver acts.
enum class ProblemKind : uint8_t { Other, UnwrittenVarying, FragmentCodeInVertexStage };

/// An error in the variants of a condition. It counts only if a kept variant meets it.
struct Problem {
  Condition when = always;
  Token at;
  std::string message;
  bool spoilsCode = false;  // code is missing because of it, so later errors may only be its echo
  ProblemKind kind = ProblemKind::Other;
};

/// Thrown when the work on a pass outgrows a limit. Fewer variants at once may fit.
struct OverBudget {
  Problem problem;
};

/// How many steps of the decision diagram one condition, macro call or declaration may take to tell its forms
/// apart. All of URP's Lit takes a few thousand.
constexpr uint64_t maxSplittingSteps = 1'500'000;

struct Pragma {
  std::vector<std::string> words;
  Location where;
  bool builtin = false;
  bool counts = false;  // no plain #include leads to it
};

/// #version, #extension or #pragma pack_matrix, which the compiler needs to see.
struct KeptDirective {
  std::string text;
  Condition when = always;
  uint32_t nextToken = 0;
};

struct MacroCall {
  Token name;
  uint32_t definitionFile = 0;
  uint32_t definitionLine = 0;
};

enum class LexemeKind : uint8_t { Code, Define, Derived, Undefine, Pragma, Kept, Resolved };

/// A token or a directive as the source has it. Skipped groups leave none.
struct Lexeme {
  LexemeKind kind = LexemeKind::Code;
  bool startsFile = false;
  uint32_t file = 0;
  uint32_t call = 0;      // the lexeme that starts the macro call that it is part of; else its own index
  std::string_view lead;  // the comments and space before it
  std::string_view text;
  std::string_view name;  // of the macro that it defines or undefines, or of the pragma or kept directive
  uint32_t groupEnd = 0;  // of an #if: the lexeme after its #endif
};

struct MacroUse {
  uint32_t call = 0;
  uint32_t definition = 0;
};

/// Owns the text that its tokens point into.
struct Expansion {
  Tokens tokens;  // of all variants together; those of one are the ones whose condition it meets
  std::vector<SourceFile> files;
  std::vector<Location> includers;  // by file: the first #include of it
  std::vector<MacroCall> calls = std::vector<MacroCall>(1);
  std::vector<KeptDirective> keptDirectives;
  std::set<std::string, std::less<>> keywords;  // of the pass and of the library
  std::vector<Pragma> pragmas;
  std::vector<Problem> problems;
  std::vector<Problem> warningDirectives;
  Diagnostics warnings;
  Tokens unknownTestedNames;  // the first test of each name that is neither a keyword nor ever defined

  std::vector<Lexeme> lexemes;
  std::vector<MacroUse> macroUses;
  std::vector<uint32_t> unportableCalls;  // lexemes that another compiler's preprocessor may expand otherwise

  std::deque<std::string> madeText;
  std::vector<std::shared_ptr<const LexedFile>> lexedFiles;

  Location locate(const Token& token) const { return {files[token.file].path, int(token.line)}; }
  /// The error with its column and source line, then a note for each macro and include that leads to it.
  Diagnostics describe(const Problem& problem) const;
};

/// The line that must open the GLSL of one variant.
std::string glslVersion(const Expansion& expansion);

}  // namespace shadetrim
