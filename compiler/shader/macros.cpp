#include "compiler/shader/macros.h"

#include <ranges>

#include <algorithm>
#include <utility>

#include "base/error.h"

namespace shadetrim {
namespace {

/// Reads `(a, b, ...)` from line[1]. Returns where the body starts, or nothing if the list is malformed.
std::optional<size_t> readParameters(TokenSpan line, Macro& macro) {
  if (line.size() > 2 && line[2].is(")")) return 3;
  for (size_t i = 2; i + 1 < line.size(); i += 2) {
    macro.variadic = line[i].is("...");
    if (!macro.variadic && !line[i].isName()) break;
    macro.parameters.push_back(macro.variadic ? "__VA_ARGS__" : line[i].text);
    if (!macro.variadic && i + 2 < line.size() && line[i + 1].is("...")) {
      macro.variadic = true;
      ++i;
    }
    if (line[i + 1].is(")")) return i + 2;
    if (macro.variadic || !line[i + 1].is(",") || macro.parameters.size() > size_t{maxNesting}) break;
  }
  return std::nullopt;
}

std::optional<size_t> parameterIndex(const Macro& macro, const Token& token) {
  const auto found = std::find(macro.parameters.begin(), macro.parameters.end(), token.text);
  if (found == macro.parameters.end()) return std::nullopt;
  return found - macro.parameters.begin();
}

}  // namespace

void Macros::declareKeyword(std::string_view name, bool on) {
  names_[name].declared = true;
  names_[name].on = on;
}

std::set<std::string> Macros::keywords() const {
  std::set<std::string> found;
  for (const auto& [text, name] : names_) {
    if (name.declared || name.library) found.emplace(text);
  }
  return found;
}

bool Macros::isKeywordOn(std::string_view name) const {
  const auto found = names_.find(name);
  return found != names_.end() && found->second.on && !found->second.undefined;
}

void Macros::markTested(std::string_view name) {
  if (const auto found = names_.find(name); found != names_.end() && found->second.declared)
    tested_.emplace(name);
}

const Macro* Macros::find(std::string_view name) const {
  const auto found = names_.find(name);
  return found == names_.end() ? nullptr : found->second.macro;
}

void Macros::define(TokenSpan line, uint32_t piece) {
  Macro macro{.piece = piece};
  macro.takesArguments = line.size() > 1 && line[1].is("(") && !line[1].spaceBefore;
  const std::optional<size_t> bodyStart = macro.takesArguments ? readParameters(line, macro) : 1;
  if (!bodyStart) return stop({}, fmt::format("the parameters of macro '{}' are malformed", line[0].text));
  macro.body = line.subspan(*bodyStart);
  if (!macro.body.empty() && (macro.body.front().is("##") || macro.body.back().is("##")))
    return stop({}, fmt::format("macro '{}' starts or ends with ##", line[0].text));
  Name& name = names_[line[0].text];
  name.library |= name.macro && name.macro->derived;  // later code still tests it with `if`
  name.macro = &definitions_.emplace_back(std::move(macro));
  if (name.declared) tested_.emplace(line[0].text);
}

void Macros::defineDerived(TokenSpan line, uint32_t piece) {
  Name& name = names_[line[0].text];
  if (name.macro && !name.macro->derived) {
    name.library = true;  // the source has forced its value
    return;
  }
  name.macro = &definitions_.emplace_back(Macro{.body = line.subspan(1), .derived = true, .piece = piece});
}

void Macros::undefine(std::string_view name) {
  const auto found = names_.find(name);
  if (found == names_.end()) return;
  found->second.library |= found->second.macro && found->second.macro->derived;
  found->second.macro = nullptr;
  found->second.undefined = true;
  markTested(name);
}

void Macros::stop(const Token& at, const std::string& message) {
  stopped_ = true;
  host_.reportError(at, message);
}

bool Macros::spend(TokenSpan tokens, const Token& at) {
  for (const Token& token : tokens) spent_ += 1 + token.text.size() / sizeof(Token);
  if (spent_ > maxTokens) stop(at, fmt::format("macros expand to more than {} tokens", maxTokens));
  return !stopped_;
}

Token Macros::read(Stream& stream, bool inCall) {
  while (!stream.stack.empty()) {
    Replacement& top = stream.stack.back();
    if (top.position < top.tokens.size() && !stopped_) return top.tokens[top.position++];
    if (top.macro) top.macro->expanding = false;
    stream.stack.pop_back();
  }
  return stream.readsSource ? host_.readSource(inCall) : Token{};
}

bool Macros::opensCall(Stream& stream) {
  for (const auto& level : std::views::reverse(stream.stack)) {
    if (level.position < level.tokens.size()) return level.tokens[level.position].is("(");
  }
  return stream.readsSource && host_.sourceOpensCall();
}

/// A name that no macro replaces.
Token Macros::plainName(Token token, const Name& name) {
  if (name.on && !name.undefined) token.kind = TokenKind::KeywordOn;
  if (name.on && name.undefined && !inDirective_) token.text = "false";
  return token;
}

Token Macros::nextFrom(Stream& stream) {
  while (true) {
    Token token = read(stream, false);
    if (inDirective_ && !token.is("(")) {
      if (std::exchange(stream.afterDefined, token.is("defined"))) token.painted = true;
    }
    if (token.kind != TokenKind::Identifier || token.painted) return token;
    const auto found = names_.find(token.text);
    if (found == names_.end()) {
      if (!token.is("__LINE__") && !token.is("__FILE__")) return token;
      token.kind = token.is("__LINE__") ? TokenKind::Number : TokenKind::String;
      token.text = madeText.emplace_back(token.is("__LINE__") ? std::to_string(token.line)
                                                              : '"' + host_.fileName(token) + '"');
      return token;
    }
    const Name name = found->second;
    Macro* macro = name.macro;
    token.painted = macro && macro->expanding;
    if (!macro || token.painted || (macro->takesArguments && !opensCall(stream)))
      return plainName(token, name);
    if (!inDirective_) host_.noteUse(*macro, token);
    if (macro->body.empty() && !macro->takesArguments && (name.library || name.declared)) {
      token.kind = TokenKind::KeywordOn;
      return token;
    }
    const auto arguments = macro->takesArguments ? readArguments(stream, *macro, token) : Arguments{};
    if (!arguments) return {};
    stream.stack.push_back({substitute(*macro, *arguments, token), 0, macro});
    macro->expanding = true;
  }
}

std::optional<Macros::Arguments> Macros::readArguments(Stream& stream, const Macro& macro,
                                                       const Token& call) {
  read(stream, true);
  Arguments arguments(1);
  for (int depth = 0;;) {
    Token token = read(stream, true);
    if (token.kind == TokenKind::End) {
      stop(call, fmt::format("the call of macro '{}' is never closed", call.text));
      return std::nullopt;
    }
    if (!spend({&token, 1}, call)) return std::nullopt;
    if (token.is(")") && depth-- == 0) break;
    if (token.is("(")) ++depth;
    if (token.is(",") && depth == 0 && !(macro.variadic && arguments.size() == macro.parameters.size())) {
      arguments.emplace_back();
      continue;
    }
    if (const Macro* named = token.isName() ? find(token.text) : nullptr; named && named->expanding)
      token.painted = !named->derived;
    arguments.back().push_back(token);
  }
  if (macro.parameters.empty() && arguments.size() == 1 && arguments[0].empty()) arguments.clear();
  if (macro.variadic && arguments.size() + 1 == macro.parameters.size()) arguments.emplace_back();
  if (arguments.size() == macro.parameters.size()) return arguments;
  stop(call, fmt::format("macro '{}' takes {} arguments, not {}", call.text, macro.parameters.size(),
                         arguments.size()));
  return std::nullopt;
}

Tokens Macros::substitute(const Macro& macro, const Arguments& arguments, const Token& call) {
  const TokenSpan body = macro.body;
  std::vector<std::optional<Tokens>> expanded(arguments.size());
  Tokens result;
  bool leftIsEmpty = false;
  for (size_t i = 0; i < body.size(); ++i) {
    const bool pasted = body[i].is("##");
    if (pasted) ++i;
    const bool spaceBefore = body[i].spaceBefore;
    const bool quoted = body[i].is("#") && i + 1 < body.size() && parameterIndex(macro, body[i + 1]);
    if (quoted) ++i;
    const std::optional<size_t> parameter = parameterIndex(macro, body[i]);
    TokenSpan operand = parameter ? TokenSpan(arguments[*parameter]) : body.subspan(i, 1);
    Token string;
    if (quoted) {
      string = stringify(operand);
      operand = {&string, 1};
    } else if (parameter && !pasted && (i + 1 == body.size() || !body[i + 1].is("##"))) {
      if (!expanded[*parameter]) expanded[*parameter] = expandAll(operand);
      operand = *expanded[*parameter];
    }
    if (!spend(operand, call)) return {};
    const bool commaBeforeRest = pasted && !leftIsEmpty && macro.variadic &&
                                 parameter == arguments.size() - 1 && result.back().is(",");
    if (commaBeforeRest && operand.empty()) {
      result.pop_back();
      leftIsEmpty = true;
      continue;
    }
    if (pasted && !leftIsEmpty && !operand.empty()) {
      paste(result, operand, call);
    } else if (!operand.empty()) {
      result.insert(result.end(), operand.begin(), operand.end())->spaceBefore = spaceBefore;
    }
    leftIsEmpty = operand.empty() && (!pasted || leftIsEmpty);
  }
  for (Token& token : result) {
    token.line = call.line;
    token.file = call.file;
    token.piece = call.piece;
  }
  if (!result.empty()) result[0].spaceBefore = call.spaceBefore;
  return result;
}

Token Macros::stringify(TokenSpan tokens) {
  for (const Token& token : tokens) markTested(token.text);
  std::string text = "\"";
  for (const char c : spell(tokens)) {
    if (c == '"' || c == '\\') text += '\\';
    text += c;
  }
  return {madeText.emplace_back(text + '"'), TokenKind::String};
}

/// Where the two make no single token, as in `name##.xy`, they stay two. HLSL compilers allow that.
void Macros::paste(Tokens& result, TokenSpan right, const Token& call) {
  Token& left = result.back();
  markTested(left.text);
  markTested(right[0].text);
  const std::string& text = madeText.emplace_back(std::string(left.spelling()).append(right[0].spelling()));
  const Result<Tokens> joined = tokenize(text, {});
  if (joined && joined->size() == 2 && spend(*joined, call)) {
    left = {joined->front().text, joined->front().kind, left.spaceBefore};
    right = right.subspan(1);
  }
  result.insert(result.end(), right.begin(), right.end());
}

Tokens Macros::expandAll(TokenSpan tokens) {
  if (tokens.empty()) return {};
  if (nesting_ >= maxNesting) {
    stop(tokens[0], fmt::format("macro calls are nested more than {} deep", maxNesting));
    return {};
  }
  ++nesting_;
  Stream stream;
  stream.stack.push_back({{tokens.begin(), tokens.end()}});
  Tokens result;
  for (Token token = nextFrom(stream); token.kind != TokenKind::End; token = nextFrom(stream))
    result.push_back(token);
  --nesting_;
  return result;
}

Tokens Macros::expandLine(TokenSpan line) {
  const bool outer = std::exchange(inDirective_, true);
  Tokens result = expandAll(line);
  inDirective_ = outer;
  return result;
}

}  // namespace shadetrim
