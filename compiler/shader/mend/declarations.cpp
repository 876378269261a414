#include "compiler/shader/mend/declarations.h"

#include "base/error.h"
#include "base/text.h"

namespace shadetrim {
namespace {

struct Signature {
  std::string text;
  int precision = 0;  // the sum over its parameters
};

Signature signatureOf(const Syntax& function, TokenSpan tokens, const Edits& edits) {
  Signature signature{edits.textOf(function.at)};
  for (const Syntax& parameter : parametersOf(function)) {
    const std::string_view spelt = tokens[parameter.at].text;
    const bool collides =
        parameter.type.isNumeric() && parameter.type.width != 0 && !spelt.starts_with("double");
    const uint32_t typeEnd = parameter.children.empty() ? parameter.end : parameter.children[0].begin;
    signature.text += ' ' + (collides ? typeName(parameter.type)
                                      : spell(tokens.subspan(parameter.at, typeEnd - parameter.at)));
    if (!parameter.children.empty()) {
      for (const Syntax& part : dimensionsOf(parameter.children[0]))
        signature.text += spell(tokens.subspan(part.begin, part.end - part.begin));
    }
    signature.precision += spelt.starts_with("fixed")  ? 0
                           : spelt.starts_with("min")  ? 1
                           : spelt.starts_with("half") ? 2
                                                       : 3;
  }
  return signature;
}

/// VFACE is 1 in front and -1 behind. glslang would take it for a varying.
void mendFacing(const Syntax& parameter, const Syntax& body, TokenSpan tokens, Edits& edits) {
  const uint32_t name = parameter.children[0].at;
  const std::string type = typeName(parameter.type);
  edits.replace(parameter.at, "bool");
  edits.replace(name, "hlsl_isFront");
  edits.replace(parameter.end - 1, "SV_IsFrontFace");
  edits.wrap(
      body.at, body.at + 1, "",
      fmt::format(" {} {} = hlsl_isFront ? 1 : {};", type, tokens[name].text, type == "bool" ? 0 : -1));
}

bool definesFunction(const Syntax& declaration, const Edits& edits) {
  return declaration.kind == SyntaxKind::Function && bodyOf(declaration) && !edits.isRemoved(declaration);
}

}  // namespace

void renameLibraryRivals(const std::vector<Syntax>& declarations, const Expansion& expansion, Edits& edits) {
  const Tokens& tokens = expansion.tokens;
  std::map<std::string, bool> ofLibrary;  // by signature, whose the first definition is
  std::set<std::string_view> names;
  for (const Syntax& function : declarations) {
    if (!definesFunction(function, edits)) continue;
    const Token& name = tokens[function.at];
    const bool builtin = expansion.files[name.file].builtin;
    if (ofLibrary.try_emplace(signatureOf(function, tokens, edits).text, builtin).first->second != builtin)
      names.insert(name.text);
  }
  for (uint32_t i = 1; !names.empty() && i < tokens.size(); ++i) {
    if (expansion.files[tokens[i].file].builtin && names.contains(tokens[i].text) &&
        edits.fate(i) == Fate::Kept && !tokens[i - 1].is("."))
      edits.replace(i, fmt::format("library_{}", tokens[i].text));
  }
}

void removeRepeatedResources(const std::vector<Syntax>& declarations, const Expansion& expansion,
                             Edits& edits) {
  const Tokens& tokens = expansion.tokens;
  std::set<std::pair<std::string_view, std::string_view>> provided;  // type and name
  std::set<std::string_view> ofShapeLights;  // URP leaves these uniforms to the shader, in any precision
  for (const Syntax& declaration : declarations) {
    const Token& group = tokens[declaration.at];
    if (declaration.kind == SyntaxKind::Group && group.is("ShapeLights") &&
        expansion.files[group.file].builtin) {
      for (const Syntax& member : declaration.children) {
        for (const Syntax& declarator : member.children) ofShapeLights.insert(tokens[declarator.at].text);
      }
    }
    if (declaration.kind != SyntaxKind::Variables) continue;
    for (const Syntax& declarator : declaration.children) {
      const Token& name = tokens[declarator.at];
      const std::pair key(tokens[declaration.at].text, name.text);
      const bool repeats =
          (provided.contains(key) || ofShapeLights.contains(name.text)) && declarator.children.empty();
      if (expansion.files[name.file].builtin) {
        if (!declaration.type.isNumeric() || hasQualifier(declaration, tokens, "static"))
          provided.insert(key);
      } else if (repeats && declaration.children.size() == 1) {
        edits.remove(declaration);
      } else if (repeats && edits.fate(declarator.at) == Fate::Kept) {
        edits.replace(declarator.at, fmt::format("unused_{}", name.text));
      }
    }
  }
}

void removeCollidingOverloads(const std::vector<Syntax>& declarations, TokenSpan tokens, Edits& edits) {
  std::map<std::string, std::pair<const Syntax*, int>> kept;
  for (const Syntax& function : declarations) {
    if (!definesFunction(function, edits)) continue;
    const Signature signature = signatureOf(function, tokens, edits);
    auto& [rival, precision] = kept.try_emplace(signature.text, &function, signature.precision).first->second;
    if (signature.precision < precision) {
      edits.remove(function);
    } else if (signature.precision > precision) {
      // The code between the two may call it.
      edits.replace(*bodyOf(*rival), ";");
      rival = &function;
      precision = signature.precision;
    }
  }
}

void mendParameters(const Syntax& function, TokenSpan tokens, Edits& edits) {
  const Syntax* body = bodyOf(function);
  const bool isEntry = body && tokens[body->begin - 2].is(":");
  for (const Syntax& parameter : parametersOf(function)) {
    if (parameter.children.empty()) continue;
    for (uint32_t i = parameter.begin; i < parameter.at; ++i) {
      if (tokens[i].is("uniform") && !isEntry) edits.remove(i, i + 1);
    }
    if (parameter.type.base == BaseType::LegacySampler) splitLegacySamplers(parameter, ",", tokens, edits);
    if (body && parameter.type.isNumeric() && toUpper(tokens[parameter.end - 1].text) == "VFACE" &&
        tokens[parameter.end - 2].is(":"))
      mendFacing(parameter, *body, tokens, edits);
  }
}

void splitLegacySamplers(const Syntax& variables, std::string_view separator, TokenSpan tokens,
                         Edits& edits) {
  const std::string_view legacy = variables.type.name;
  const char* texture = legacy.starts_with("samplerCUBE") ? "TextureCube"
                        : legacy.starts_with("sampler3D") ? "Texture3D"
                                                          : "Texture2D";
  edits.replace(variables.at, texture);
  for (const Syntax& declarator : variables.children) {
    const std::string_view name = tokens[declarator.at].text;
    edits.replace(declarator, fmt::format("{0}{1} SamplerState sampler{0}", name, separator));
    if (&declarator != &variables.children.back())
      edits.replace(declarator.end, fmt::format("; {}", texture));
  }
}

std::optional<uint32_t> flippedMatrixOrder(const std::vector<Syntax>& declarations, TokenSpan tokens) {
  std::map<std::string_view, uint32_t> ordered;  // structs, each with its qualifier
  for (const Syntax& declaration : declarations) {
    if (declaration.kind == SyntaxKind::Variables && tokens[declaration.at].is("ConstantBuffer")) {
      if (const auto found = ordered.find(declaration.type.name); found != ordered.end())
        return found->second;
    }
    if (declaration.kind != SyntaxKind::Struct) continue;
    for (uint32_t i = declaration.at + 1; i < declaration.end; ++i) {
      const auto inner = ordered.find(tokens[i].text);
      if (inner != ordered.end()) ordered.emplace(tokens[declaration.at].text, inner->second);
      if (tokens[i].is("row_major") || tokens[i].is("column_major"))
        ordered.emplace(tokens[declaration.at].text, i);
    }
  }
  return std::nullopt;
}

}  // namespace shadetrim
