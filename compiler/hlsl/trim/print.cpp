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

struct PrintedPiece {
  Removal removal = Removal::WithComments;
  std::optional<std::string> text;  // in place of the source's
  size_t outdent = 0;
};

class SourcePrinter {
 public:
  SourcePrinter(const Expansion& expansion, const Edits& edits)
      : expansion_(expansion), pieces_(expansion.pieces), edits_(edits), printed_(pieces_.size()) {}

  /// Decides which tokens and macro calls are printed as written, as edited, or not at all. It goes
  /// backwards, since a call that expands to nothing goes or stays with the code after it.
  void decideCode(Extent extent) {
    std::vector<bool> expanded(pieces_.size());
    for (const MacroUse& use : expansion_.macroUses)
      expanded[use.call] = expanded[use.call] || pieces_[use.definition].kind == PieceKind::Derived;
    if (extent == Extent::WholeVariant) {
      for (const uint32_t call : expansion_.unportableCalls) expanded[call] = true;
    }
    const Tokens& tokens = expansion_.tokens;
    uint32_t end = tokens.size();
    Removal following = Removal::WithComments;
    for (uint32_t call = pieces_.size(); call-- > 0;) {
      if (pieces_[call].call != call || pieces_[call].kind != PieceKind::Code) continue;
      uint32_t begin = end;
      bool changed = expanded[call];
      for (; begin > 0 && tokens[begin - 1].piece == call; --begin) changed |= edits_.isChanged(begin - 1);
      if (begin != end) {
        if (changed) printed_[call].text = edits_.textOf(begin, end);
        following =
            printed_[call].text == "" ? std::max(edits_.removal(begin), Removal::CodeOnly) : Removal::None;
      }
      printed_[call].removal = following;
      end = begin;
    }
    for (uint32_t i = 0; i < pieces_.size(); ++i) {
      const uint32_t call = pieces_[i].call;
      if (call != i && pieces_[i].kind == PieceKind::Code && isVerbatim(call))
        printed_[i].removal = Removal::None;
    }
  }

  void decideDirectives(Extent extent) {
    if (extent == Extent::Functions) return;
    for (const MacroUse& use : expansion_.macroUses) {
      const bool comesWithVersion =
          isOneOf(pieces_[use.definition].name,
                  {"__VERSION__", "GL_ES", "GL_core_profile", "GL_FRAGMENT_PRECISION_HIGH"});
      if (isVerbatim(use.call) && !comesWithVersion) printed_[use.definition].removal = Removal::None;
    }
    std::set<std::string_view> defined;
    for (size_t i = 0; i < pieces_.size(); ++i) {
      const Piece& piece = pieces_[i];
      // A printed macro must end where the source ends it, even if by a definition that nothing uses.
      const bool endsMacro = (piece.kind == PieceKind::Undefine || piece.kind == PieceKind::Define) &&
                             defined.erase(piece.name) != 0;
      if (piece.kind == PieceKind::Define && printed_[i].removal == Removal::None) defined.insert(piece.name);
      if (endsMacro && piece.kind == PieceKind::Define)
        printed_[i].text = "#undef " + std::string(piece.name) +
                           (defined.contains(piece.name) ? '\n' + std::string(piece.text) : "");
      const bool describesPass =
          (piece.kind == PieceKind::Kept && piece.name != "version") ||
          (piece.kind == PieceKind::Pragma && isOneOf(piece.name, {"vertex", "fragment"}));
      if (endsMacro || (describesPass && extent == Extent::WholeVariant)) printed_[i].removal = Removal::None;
    }
  }

  /// The comments above a directive that is gone stay if the code that they describe does.
  void decideComments() {
    std::vector<uint32_t> keptBefore(pieces_.size() + 1);
    for (size_t i = 0; i < pieces_.size(); ++i)
      keptBefore[i + 1] = keptBefore[i] + (printed_[i].removal == Removal::None);
    bool codeStays = false;
    for (size_t i = 0; i < pieces_.size(); ++i) {
      const Piece& piece = pieces_[i];
      if (piece.kind == PieceKind::Code) codeStays = printed_[i].removal != Removal::WithComments;
      if (piece.kind != PieceKind::Resolved) continue;
      const bool opensGroup = piece.groupEnd != 0;
      const bool isInclude = piece.text.find("include") != std::string_view::npos;
      if (opensGroup ? keptBefore[piece.groupEnd] != keptBefore[i] : !isInclude && codeStays)
        printed_[i].removal = Removal::CodeOnly;
    }
  }

  void outdent(const LiftedCode& code) {
    const Tokens& tokens = expansion_.tokens;
    const size_t inner = indentation(tokens[code.begin].piece);
    const size_t outer = indentation(tokens[code.place].piece);
    if (inner <= outer) return;
    for (uint32_t i = tokens[code.begin].piece; i <= tokens[code.end - 1].piece; ++i)
      printed_[i].outdent += inner - outer;
  }

  std::string print(Extent extent) const {
    std::set<uint32_t> shownFiles;
    for (size_t i = 0; i < pieces_.size(); ++i) {
      if (printed_[i].removal == Removal::None) shownFiles.insert(pieces_[i].file);
    }
    LineWriter writer;
    std::map<uint32_t, std::string_view> openingComments;  // each waits for the first code of its file
    std::optional<uint32_t> file;
    for (size_t i = 0; i < pieces_.size(); ++i) {
      const Piece& piece = pieces_[i];
      const PrintedPiece& printed = printed_[i];
      Removal removal = printed.removal;
      if (piece.startsFile && removal != Removal::None && extent == Extent::WholeVariant)
        openingComments.try_emplace(piece.file, piece.lead);
      if (removal != Removal::None && (piece.startsFile || !shownFiles.contains(piece.file)))
        removal = Removal::WithComments;
      const bool printsAnything =
          removal == Removal::None || (removal == Removal::CodeOnly && !trimSpace(piece.lead).empty());
      if (printsAnything && piece.file != file) {
        if (extent != Extent::Functions && shownFiles.size() > 1) writer.addComments(banner(piece.file));
        writer.addComments(std::exchange(openingComments[piece.file], {}));
        file = piece.file;
      }
      const std::string_view text = printed.text ? std::string_view(*printed.text) : piece.text;
      writer.add((piece.startsFile ? "\n" : "") + std::string(piece.lead), text, removal, printed.outdent);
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

  /// Of the line that holds the piece.
  size_t indentation(uint32_t piece) const {
    while (piece > 0 && pieces_[piece].lead.find('\n') == std::string_view::npos) --piece;
    const std::string_view line = pieces_[piece].lead.substr(pieces_[piece].lead.rfind('\n') + 1);
    return std::min(line.find_first_not_of(" \t"), line.size());
  }

  const Expansion& expansion_;
  const std::vector<Piece>& pieces_;
  const Edits& edits_;
  std::vector<PrintedPiece> printed_;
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
