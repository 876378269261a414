#include "compiler/driver/input/folder_input.h"
#include "compiler/import/materialx/materialx.h"

#include <algorithm>
#include <map>

#include "base/encoding.h"
#include "base/error.h"
#include "base/files.h"
#include "base/formats/xml.h"
#include "base/formats/zip.h"
#include "base/text.h"
#include "compiler/output/output_folder.h"
#include "compiler/shader/read_shader.h"
#include "compiler/shader/stage_files.h"
#include "compiler/unity/project.h"

namespace shadetrim {
namespace {

/// A look at a file to learn its kind does not make it an input of the run.
Result<std::string> peekText(const std::string& file) {
  TRY_ASSIGN(std::string bytes, peekBytes(file, maxTextFileBytes));
  return decodeText(std::move(bytes), file);
}

/// The code with joined lines, and with plain spaces for comments and for all that is not ASCII. It is more
/// lenient than the lexer, so a file with a strange space is taken, and compiled or refused for that reason.
std::string plainCode(std::string_view source) {
  const std::string joined = replaceAll(source, "\\\n", "");
  std::string code;
  for (std::string_view rest = joined; !rest.empty();) {
    size_t skipped = 0;
    if (rest.starts_with("//")) skipped = std::min(rest.find('\n'), rest.size());
    if (rest.starts_with("/*")) skipped = std::min(rest.find("*/", 2), rest.size() - 2) + 2;
    const bool isPlain = skipped == 0 && (rest[0] == '\n' || (rest[0] > ' ' && rest[0] <= '~'));
    code += isPlain ? rest[0] : ' ';
    rest.remove_prefix(std::max<size_t>(skipped, 1));
  }
  return code;
}

bool declaresEntryPoint(std::string_view code) {
  return std::ranges::any_of(splitWords(code, "\n"), [](const std::string& line) {
    if (!trimSpace(line).starts_with('#')) return false;
    const std::vector<std::string> words = splitWords(line, "# ");
    return words.size() > 1 && words[0] == "pragma" && (words[1] == "vertex" || words[1] == "fragment");
  });
}

bool hasEntryPoint(const std::string& file, std::string_view text) {
  const std::string code = plainCode(text);
  if (declaresEntryPoint(code)) return true;
  if (code.find("include_with_pragmas") == std::string::npos) return false;
  Sources sources;
  Diagnostics unwanted;
  const Result<Shader> shader = readShaderFile(file, {}, sources, unwanted);
  return shader && !(shader->passes[0].entryPoints[0].empty() && shader->passes[0].entryPoints[1].empty());
}

// Projects hold XML files of other kinds, some of them in UTF-16.
bool mayBeGraph(const std::string& file) {
  Result<std::string> bytes = peekBytes(file);
  if (!bytes) return true;
  std::erase(*bytes, '\0');
  return bytes->find("<graph") != std::string::npos;
}

bool isCodeFile(const std::string& file) {
  const std::string extension = extensionOf(file);
  return extension == ".hlsl" || extension == ".hlsli" || extension == ".glsl";
}

// A file that cannot be read is taken, so that its error is reported rather than the file passed over.
bool standsAlone(const std::string& file) {
  const std::string extension = extensionOf(file);
  if (extension == ".shadergraph" || extension == ".shader" || stageOfFile(file)) return true;
  const bool isCode = isCodeFile(file);
  if (extension != ".xml" && extension != ".mtlx" && !isCode) return false;
  const Result<std::string> text = peekText(file);
  if (!text) return extension != ".xml" || mayBeGraph(file);
  if (isCode) return hasEntryPoint(file, *text);
  const Result<XmlElement> root = parseXml(*text, file);
  if (extension == ".xml") return root ? root->name == "graph" : text->find("<graph") != std::string::npos;
  return !root || !holdsOnlyDefinitions(*root);
}

bool looksLikeAStage(const std::string& file) {
  const Result<std::string> text = peekText(file);
  const std::string code = text ? toLower(plainCode(*text)) : "";
  return std::ranges::any_of(std::initializer_list<const char*>{"sv_target", "sv_position", " main(",
                                                                " main (", "include_with_pragmas"},
                             [&](const char* sign) { return code.find(sign) != std::string::npos; });
}

bool compilesOnlyWhenNamed(const std::string& file) {
  const std::string extension = extensionOf(file);
  if (extension == ".zip") {
    const Result<std::vector<std::string>> held = listZip(file);
    return held && std::ranges::count(*held, ".mtlx", extensionOf) > 0;
  }
  if (extension == ".cfg") {
    const Result<std::string> text = peekText(file);
    return text && text->find(" -T ") != std::string::npos;  // ShaderMake's option for the stage
  }
  return extension == ".mat" || extension == ".spv";
}

/// Why a folder's file is left out, if a user might have expected otherwise; else nothing.
std::string reasonToPassOver(const std::string& file, bool isImported) {
  static const std::set<std::string> otherExtensions = {".vsh",  ".fsh",  ".vs",   ".fx",  ".compute",
                                                        ".comp", ".geom", ".tesc", ".tese"};
  const std::string extension = extensionOf(file);
  if (!isImported) {
    const bool isHidden = file.find("~/") != std::string::npos;
    return isHidden && standsAlone(file)
               ? "Unity ignores a folder whose name ends in ~; name it to compile it"
               : "";
  }
  if (compilesOnlyWhenNamed(file)) return "a " + extension + " file is compiled only when named";
  if (otherExtensions.contains(extension)) return "a folder's " + extension + " files are not compiled";
  if (isCodeFile(file) && !standsAlone(file) && looksLikeAStage(file))
    return "it has no `#pragma vertex` or `#pragma fragment`, and no shader includes it";
  return {};
}

}  // namespace

void dropPairedFragmentFiles(std::vector<std::string>& files) {
  const std::set<std::string> all(files.begin(), files.end());
  std::erase_if(files, [&](const std::string& file) {
    return stageOfFile(file) == Stage::Fragment && all.contains(file.substr(0, file.rfind('.')) + ".vert");
  });
}

Result<std::vector<std::string>> shadersInFolder(const std::string& folder) {
  TRY_ASSIGN(std::vector<std::string> found, listImportedFiles(folder));
  std::erase_if(found, [](const std::string& file) { return isProgramOfOurs(file) || !standsAlone(file); });
  dropPairedFragmentFiles(found);
  if (found.empty()) return fail({folder}, "the folder holds no graph or shader");
  return found;
}

void reportPassedOver(const std::string& folder, const std::set<std::string>& read,
                      Diagnostics& diagnostics) {
  const Result<std::vector<std::string>> imported = listImportedFiles(folder);
  if (!imported) return;  // compiling the folder has reported that
  const std::set<std::string> isImported(imported->begin(), imported->end());
  // The rest of a project is Unity's cache, which is large and holds nothing of the user's.
  const std::string assets = joinPath(folder, "Assets");
  const bool isProject = isFolder(assets) && isFolder(joinPath(folder, "ProjectSettings"));
  std::set<std::string> files = isImported;
  if (const auto all = listFiles(isProject ? assets : folder)) files.insert(all->begin(), all->end());

  std::map<std::string, std::vector<std::string>> byReason;
  for (const std::string& file : files) {
    if (isProgramOfOurs(file) || read.contains(absolutePath(file))) continue;
    const std::string reason = reasonToPassOver(file, isImported.contains(file));
    if (!reason.empty()) byReason[reason].push_back(file);
  }
  constexpr size_t mostNamed = 5;
  for (const auto& [reason, passed] : byReason) {
    for (size_t i = 0; i < std::min(passed.size(), mostNamed); ++i) {
      const size_t more = i + 1 == mostNamed ? passed.size() - mostNamed : 0;
      diagnostics.push_back(
          {Severity::Note,
           {passed[i]},
           fmt::format("not compiled{}: {}", more > 0 ? ", nor are " + counted(more, "other") : "", reason)});
    }
  }
}

}  // namespace shadetrim
