#include "tests/oracle/signatures.h"

#include <cctype>

#include "base/text.h"

namespace shadetrim::oracle {
namespace {

/// Names, numbers and single marks, without directives and without what stands between braces.
std::vector<std::string_view> outerTokens(std::string_view source) {
  const auto isWordCharacter = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  std::vector<std::string_view> tokens;
  int depth = 0;
  for (size_t at = 0, end = 0; at < source.size(); at = end) {
    const char first = source[at];
    end = first == '#' ? source.find('\n', at) : at + 1;
    while (isWordCharacter(first) && end < source.size() && isWordCharacter(source[end])) ++end;
    depth += (first == '{') - (first == '}');
    if (depth == 0 && first != '#' && std::isspace(static_cast<unsigned char>(first)) == 0)
      tokens.push_back(source.substr(at, end - at));
  }
  return tokens;
}

/// `tokens` start after the opening parenthesis.
void readParameters(std::span<const std::string_view> tokens, Signature& signature) {
  int depth = 0;
  bool needsType = true;
  for (const std::string_view token : tokens) {
    depth += (token == "(") - (token == ")");
    if (depth < 0) return;
    if (token == "," && depth == 0) {
      needsType = true;
    } else if (token == "=") {
      --signature.requiredParameters;
    } else if (needsType && token != "in" && token != "out" && token != "inout" && token != "const") {
      signature.parameterTypes.emplace_back(token);
      ++signature.requiredParameters;
      needsType = false;
    }
  }
}

}  // namespace

std::vector<Signature> findSignatures(std::string_view source, std::string_view function) {
  const std::vector<std::string_view> tokens = outerTokens(source);
  std::vector<Signature> signatures;
  for (size_t i = 1; i + 1 < tokens.size(); ++i) {
    if (tokens[i] != function || tokens[i + 1] != "(" || !isIdentifier(tokens[i - 1])) continue;
    readParameters(std::span(tokens).subspan(i + 2), signatures.emplace_back(std::string(tokens[i - 1])));
  }
  return signatures;
}

}  // namespace shadetrim::oracle
