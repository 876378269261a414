#include "compiler/hlsl/trim/hidden_names.h"

#include <algorithm>
#include <map>

#include "base/error.h"
#include "compiler/hlsl/parse/type_names.h"
#include "compiler/hlsl/trim/declarations.h"

namespace shadetrim::hlsl::trim {
namespace {

class HiddenNames {
 public:
  HiddenNames(const Expansion& expansion, const InferredTypes& types, Edits& edits)
      : expansion_(expansion), tokens_(expansion.tokens), types_(types), edits_(edits) {}

  void declare(const Syntax& node, const Syntax* buffer = nullptr) {
    using enum SyntaxKind;
    if (edits_.isRemoved(node)) return;
    if (node.kind == Buffer) {
      for (const Syntax& member : node.children) declare(member, &node);
    } else if (isFreeFunction(node) && bodyOf(node)) {
      declareAs(types_.signatures.at(&node), node);
      if (!isInLibrary(node.at)) userFunctions_.emplace(tokens_[node.at].text, &node);
    } else if (node.kind == Variables) {
      for (const Syntax& declarator : node.all(Declarator)) declareVariable(node, declarator, buffer);
    }
  }

  void rename() {
    if (hiddenFrom_.empty()) return;
    const std::vector<uint32_t> argumentCounts = countArguments(tokens_);
    for (uint32_t i = 1; i < tokens_.size(); ++i) {
      const auto hidden = hiddenFrom_.find(tokens_[i].text);
      if (hidden == hiddenFrom_.end() || !edits_.isKept(i) || tokens_[i - 1].is(".")) continue;
      if (isInLibrary(i) || i < hidden->second || callsOnlyLibrary(i, argumentCounts[i + 1]))
        edits_.replace(i, fmt::format("library_{}", tokens_[i].text));
    }
  }

 private:
  bool isInLibrary(uint32_t token) const { return expansion_.files[tokens_[token].file].builtin; }

  bool callsOnlyLibrary(uint32_t name, size_t argumentCount) const {
    const auto [first, last] = userFunctions_.equal_range(tokens_[name].text);
    return first != last && std::none_of(first, last, [&](const auto& entry) {
             return entry.second->at == name || takesArguments(*entry.second, argumentCount);
           });
  }

  void declareAs(const std::string& signature, const Syntax& node) {
    const uint32_t first = firstDeclarations_.try_emplace(signature, node.at).first->second;
    if (isInLibrary(first) == isInLibrary(node.at)) return;
    // A function's prototype may stand anywhere before it.
    const uint32_t ofUser = isInLibrary(first) ? node.at : first;
    hiddenFrom_.try_emplace(tokens_[node.at].text, node.kind == SyntaxKind::Function ? 0 : ofUser);
  }

  // Our library declares some uniforms and resources that URP leaves to the shader. A shader that declares
  // one means the same variable, so its declaration goes.
  void declareVariable(const Syntax& variables, const Syntax& declarator, const Syntax* buffer) {
    const std::string_view name = tokens_[declarator.at].text;
    const InferredType type = types_.of(declarator);
    const std::string_view spelt = tokens_[variables.at].text;
    const ObjectName* object = objectTypeNamed(spelt);
    const std::pair global(type.isNumeric() ? typeName(type) : std::string(object ? object->name : spelt),
                           name);
    if (isInLibrary(declarator.at)) {
      libraryGlobals_[global] = buffer && tokens_[buffer->at].is("ShapeLights");
    } else if (const auto found = libraryGlobals_.find(global); found != libraryGlobals_.end()) {
      const bool isLoose = !buffer && !hasQualifier(variables.children[0], tokens_, "const");
      if (object || isLoose || found->second) {
        if (variables.children.size() == 2) return edits_.remove(variables);
        return edits_.replace(declarator.at, fmt::format("unused_{}", name));
      }
    }
    declareAs(std::string(name) + ';', declarator);
  }

  const Expansion& expansion_;
  TokenSpan tokens_;
  const InferredTypes& types_;
  Edits& edits_;
  std::map<std::string, uint32_t> firstDeclarations_;
  std::multimap<std::string_view, const Syntax*> userFunctions_;
  // By type and name. True for those that a shader may repeat even inside a buffer of its own.
  std::map<std::pair<std::string, std::string_view>, bool> libraryGlobals_;
  std::unordered_map<std::string_view, uint32_t>
      hiddenFrom_;  // by name: the token from which the user's is meant
};

}  // namespace

void renameHiddenNames(const std::vector<Syntax>& declarations, const Expansion& expansion,
                       const InferredTypes& types, Edits& edits) {
  HiddenNames names(expansion, types, edits);
  for (const Syntax& declaration : declarations) names.declare(declaration);
  names.rename();
}

}  // namespace shadetrim::hlsl::trim
