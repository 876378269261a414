#include <windows.h>

#include <stdexcept>

#include "base/files.h"
#include "base/native_path.h"
#include "tests/support/skip.h"
#include "tests/support/system/spawn.h"

namespace shadetrim::test {
namespace {

/// As CommandLineToArgvW reads it: backslashes are doubled only before a quote.
std::wstring quotedArgument(const std::string& argument) {
  std::wstring quoted = L"\"";
  size_t backslashes = 0;
  for (const std::filesystem::path wide = nativePath(argument); const wchar_t letter : wide.native()) {
    if (letter == L'"') quoted.append(backslashes + 1, L'\\');
    backslashes = letter == L'\\' ? backslashes + 1 : 0;
    quoted += letter;
  }
  return quoted.append(backslashes, L'\\') + L'"';
}

/// Ours, with another LOCALAPPDATA if `cacheFolder` is not empty.
std::wstring environmentBlock(const std::string& cacheFolder) {
  const std::wstring name = L"LOCALAPPDATA=";
  std::wstring block = cacheFolder.empty() ? L"" : name + nativePath(cacheFolder).native() + L'\0';
  wchar_t* const ours = GetEnvironmentStringsW();
  for (std::wstring_view entry = ours; !entry.empty(); entry = entry.data() + entry.size() + 1) {
    if (cacheFolder.empty() || !entry.starts_with(name)) block.append(entry) += L'\0';
  }
  FreeEnvironmentStringsW(ours);
  return block;
}

HANDLE createInheritedFile(const std::string& path) {
  SECURITY_ATTRIBUTES inherited{.nLength = sizeof inherited, .bInheritHandle = TRUE};
  return CreateFileW(nativePath(path).c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE, &inherited,
                     CREATE_ALWAYS, 0, nullptr);
}

}  // namespace

Finished spawnAndWait(std::vector<std::string> arguments, const std::string& outFile,
                      const std::string& errFile, const std::string& cacheFolder) {
  if (folderOf(arguments[0]).empty() || !isFile(arguments[0]))
    skipTest("it runs " + fileNameOf(arguments[0]) + ", which Windows lacks");
  std::wstring line;
  for (const std::string& argument : arguments) line += quotedArgument(argument) + L' ';
  std::wstring environment = environmentBlock(cacheFolder);
  STARTUPINFOW startup{.cb = sizeof startup,
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdOutput = createInheritedFile(outFile),
                       .hStdError = createInheritedFile(errFile)};
  PROCESS_INFORMATION child{};
  const bool started =
      CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, CREATE_UNICODE_ENVIRONMENT,
                     environment.data(), nullptr, &startup, &child);
  CloseHandle(startup.hStdOutput);
  CloseHandle(startup.hStdError);
  if (!started) throw std::runtime_error("cannot run " + arguments[0]);
  DWORD status = 0;
  WaitForSingleObject(child.hProcess, INFINITE);
  GetExitCodeProcess(child.hProcess, &status);
  CloseHandle(child.hThread);
  CloseHandle(child.hProcess);
  return {.status = static_cast<int>(status)};
}

}  // namespace shadetrim::test
