#include "compiler/hlsl/trim/print.h"

#include <algorithm>
#include <map>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "compiler/hlsl/trim/declarations.h"
#include "compiler/hlsl/trim/line_writer.h"

namespace shadetrim::hlsl::trim {
namespace {

struct PrintedLexeme {
  Removal removal = Removal::WithComments;
  std::optional<std::string> text;  // in place of the source's
  size_t outdent = 0;
};

class SourcePrinter {
 public:
  SourcePrinter(const Expansion& expansion, const Edits& edits)
      : expansion_(expansion), lexemes_(expansion.lexemes), edits_(edits), printed_(lexemes_.size()) {}

  /// Decides which tokens and macro calls are printed as written, as edited, or not at all. It goes
  /// backwards, since a call that expands to nothing goes or stays with the code after it.
  void decideCode(Extent extent) {
    std::vector<bool> expanded(lexemes_.size());
    for (const MacroUse& use : expansion_.macroUses)
      expanded[use.call] = expanded[use.call] || lexemes_[use.definition].kind == LexemeKind::Derived;
    if (extent == Extent::WholeVariant) {
      for (const uint32_t call : expansion_.unportableCalls) expanded[call] = true;
    }
    const Tokens& tokens = expansion_.tokens;
    uint32_t end = tokens.size();
    Removal following = Removal::WithComments;
    for (uint32_t call = lexemes_.size(); call-- > 0;) {
      if (lexemes_[call].call != call || lexemes_[call].kind != LexemeKind::Code) continue;
      uint32_t begin = end;
      bool changed = expanded[call];
      for (; begin > 0 && tokens[begin - 1].lexeme == call; --begin) changed |= edits_.isChanged(begin - 1);
      if (begin != end) {
        if (changed) printed_[call].text = edits_.textOf(begin, end);
        following =
            printed_[call].text == "" ? std::max(edits_.removal(begin), Removal::CodeOnly) : Removal::None;
      }
      printed_[call].removal = following;
      end = begin;
    }
    for (uint32_t i = 0; i < lexemes_.size(); ++i) {
      const uint32_t call = lexemes_[i].call;
      if (call != i && lexemes_[i].kind == LexemeKind::Code && isVerbatim(call))
        printed_[i].removal = Removal::None;
    }
  }

  void decideDirectives(Extent extent) {
    if (extent == Extent::Functions) return;
    for (const MacroUse& use : expansion_.macroUses) {
      const bool comesWithVersion =
          isOneOf(lexemes_[use.definition].name,
                  {"__VERSION__", "GL_ES", "GL_core_profile", "GL_FRAGMENT_PRECISION_HIGH"});
      if (isVerbatim(use.call) && !comesWithVersion) printed_[use.definition].removal = Removal::None;
    }
    std::set<std::string_view> defined;
    for (size_t i = 0; i < lexemes_.size(); ++i) {
      const Lexeme& lexeme = lexemes_[i];
      // A printed macro must end where the source ends it, even if by a definition that nothing uses.
      const bool endsMacro = (lexeme.kind == LexemeKind::Undefine || lexeme.kind == LexemeKind::Define) &&
                             defined.erase(lexeme.name) != 0;
      if (lexeme.kind == LexemeKind::Define && printed_[i].removal == Removal::None)
        defined.insert(lexeme.name);
      if (endsMacro && lexeme.kind == LexemeKind::Define)
        printed_[i].text = "#undef " + std::string(lexeme.name) +
                           (defined.contains(lexeme.name) ? '\n' + std::string(lexeme.text) : "");
      const bool describesPass =
          (lexeme.kind == LexemeKind::Kept && lexeme.name != "version") ||
          (lexeme.kind == LexemeKind::Pragma && isOneOf(lexeme.name, {"vertex", "fragment"}));
      if (endsMacro || (describesPass && extent == Extent::WholeVariant)) printed_[i].removal = Removal::None;
    }
  }

  /// The comments above a directive that is gone stay if the code that they describe does.
  void decideComments() {
    std::vector<uint32_t> keptBefore(lexemes_.size() + 1);
    for (size_t i = 0; i < lexemes_.size(); ++i)
      keptBefore[i + 1] = keptBefore[i] + (printed_[i].removal == Removal::None);
    bool codeStays = false;
    for (size_t i = 0; i < lexemes_.size(); ++i) {
      const Lexeme& lexeme = lexemes_[i];
      if (lexeme.kind == LexemeKind::Code) codeStays = printed_[i].removal != Removal::WithComments;
      if (lexeme.kind != LexemeKind::Resolved) continue;
      const bool opensGroup = lexeme.groupEnd != 0;
      const bool isInclude = lexeme.text.find("include") != std::string_view::npos;
      if (opensGroup ? keptBefore[lexeme.groupEnd] != keptBefore[i] : !isInclude && codeStays)
        printed_[i].removal = Removal::CodeOnly;
    }
  }

  void outdent(const LiftedCode& code) {
    const Tokens& tokens = expansion_.tokens;
    const size_t inner = indentation(tokens[code.begin].lexeme);
    const size_t outer = indentation(tokens[code.place].lexeme);
    if (inner <= outer) return;
    for (uint32_t i = tokens[code.begin].lexeme; i <= tokens[code.end - 1].lexeme; ++i)
      printed_[i].outdent += inner - outer;
  }

  std::string print(Extent extent) const {
    std::set<uint32_t> shownFiles;
    for (size_t i = 0; i < lexemes_.size(); ++i) {
      if (printed_[i].removal == Removal::None) shownFiles.insert(lexemes_[i].file);
    }
    LineWriter writer;
    std::map<uint32_t, std::string_view> openingComments;  // each waits for the first code of its file
    std::optional<uint32_t> file;
    for (size_t i = 0; i < lexemes_.size(); ++i) {
      const Lexeme& lexeme = lexemes_[i];
      const PrintedLexeme& printed = printed_[i];
      Removal removal = printed.removal;
      if (lexeme.startsFile && removal != Removal::None && extent == Extent::WholeVariant)
        openingComments.try_emplace(lexeme.file, lexeme.lead);
      if (removal != Removal::None && (lexeme.startsFile || !shownFiles.contains(lexeme.file)))
        removal = Removal::WithComments;
      const bool printsAnything =
          removal == Removal::None || (removal == Removal::CodeOnly && !trimSpace(lexeme.lead).empty());
      if (printsAnything && lexeme.file != file) {
        if (extent != Extent::Functions && shownFiles.size() > 1) writer.addComments(banner(lexeme.file));
        writer.addComments(std::exchange(openingComments[lexeme.file], {}));
        file = lexeme.file;
      }
      const std::string_view text = printed.text ? std::string_view(*printed.text) : lexeme.text;
      writer.add((lexeme.startsFile ? "\n" : "") + std::string(lexeme.lead), text, removal, printed.outdent);
    }
    return writer.finish();
  }

 private:
  std::string banner(uint32_t file) const {
    const SourceFile& source = expansion_.files[file];
    const std::string name =
        source.builtin ? "shadetrim's " + source.path : source.path.substr(source.path.rfind('/') + 1);
    return fmt::format("// ---- {} ----", join(splitWords(name), " "));
  }

  bool isVerbatim(uint32_t call) const {
    return printed_[call].removal == Removal::None && !printed_[call].text;
  }

  /// Of the line that holds the lexeme.
  size_t indentation(uint32_t lexeme) const {
    while (lexeme > 0 && lexemes_[lexeme].lead.find('\n') == std::string_view::npos) --lexeme;
    const std::string_view line = lexemes_[lexeme].lead.substr(lexemes_[lexeme].lead.rfind('\n') + 1);
    return std::min(line.find_first_not_of(" \t"), line.size());
  }

  const Expansion& expansion_;
  const std::vector<Lexeme>& lexemes_;
  const Edits& edits_;
  std::vector<PrintedLexeme> printed_;
};

}  // namespace

std::string printSource(const Expansion& expansion, const Edits& edits, const std::vector<LiftedCode>& lifted,
                        Extent extent) {
  SourcePrinter printer(expansion, edits);
  printer.decideCode(extent);
  printer.decideDirectives(extent);
  printer.decideComments();
  for (const LiftedCode& code : lifted) printer.outdent(code);
  return printer.print(extent);
}

}  // namespace shadetrim::hlsl::trim
