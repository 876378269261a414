#include "compiler/import/materialx/definitions.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "compiler/import/materialx/surfaces.h"

namespace shadetrim::mtlx {
namespace {

std::string outputTypeOf(const std::vector<const Element*>& lineage) {
  for (const Element* definition : lineage) {
    const std::vector<const Element*> outputs = definition->childrenTagged("output");
    if (!outputs.empty()) return outputs.size() == 1 ? outputs[0]->get("type") : "multioutput";
  }
  return lineage[0]->get("type");
}

Result<> checkSignature(const std::vector<const Element*>& lineage, const Element& node) {
  const std::string definition = lineage[0]->describe();
  if (const std::string type = outputTypeOf(lineage); type != node.get("type")) {
    return fail(node.where(), "{} has the type '{}', but {} gives '{}'", node.describe(), node.get("type"),
                definition, type);
  }
  const std::string version = node.get("version");
  if (!version.empty() && version != lineage[0]->get("version")) {
    return fail(node.where(), "{} asks for version '{}', which no definition of it has", node.describe(),
                version);
  }
  for (const Element* input : node.children) {
    if (!input->isInput()) continue;
    const Element* declared = inheritedChild(lineage, input->name);
    if (!declared) {
      std::vector<std::string> known;
      for (const Element* each : lineage[0]->childrenTagged("input")) known.push_back(each->name);
      return fail(input->where(), "{} is not declared by {}{}", input->describe(), definition,
                  didYouMean(input->name, known));
    }
    if (input->xml->find("type") && input->get("type") != declared->get("type")) {
      return fail(input->where(), "{} is a {}, but {} declares a {}", input->describe(), input->get("type"),
                  definition, declared->get("type"));
    }
  }
  return {};
}

}  // namespace

Result<std::vector<const Element*>> lineageOf(const Document& document, const Element& element) {
  std::vector<const Element*> lineage = {&element};
  const Element& container = element.parent->tag() == "materialx" ? *document.root : *element.parent;
  while (!lineage.back()->get("inherit").empty()) {
    const Element& heir = *lineage.back();
    const Element* ancestor = container.child(withoutNamespace(heir.get("inherit")));
    if (!ancestor) {
      return fail(heir.where(), "{} inherits from '{}', which the document lacks", heir.describe(),
                  heir.get("inherit"));
    }
    if (lineage.size() > maxNesting) {
      return fail(element.where(), "{} inherits in a cycle, or more than {} deep", element.describe(),
                  maxNesting);
    }
    lineage.push_back(ancestor);
  }
  return lineage;
}

const Element* inheritedChild(const std::vector<const Element*>& lineage, std::string_view name) {
  for (const Element* element : lineage) {
    if (const Element* child = element->child(name)) return child;
  }
  return nullptr;
}

Result<OwnDefinition> findOwnDefinition(const Document& document, const Element& node) {
  // Exporters may embed the surfaces' definitions, which are graphs of BSDFs.
  if (isSurfaceModel(node.tag())) return OwnDefinition();
  const Element* named = document.root->child(withoutNamespace(node.get("nodedef")));
  OwnDefinition best;
  Result<> mismatch;
  const auto [first, last] = document.definitionsOfNode.equal_range(withoutNamespace(node.tag()));
  for (auto each = first; each != last; ++each) {
    const Element& definition = *each->second;
    if (named && named != &definition) continue;
    TRY_ASSIGN(std::vector<const Element*> lineage, lineageOf(document, definition));
    const auto implemented = std::ranges::find_if(
        lineage, [&](const Element* one) { return document.graphOfDefinition.contains(one->name); });
    if (implemented == lineage.end()) continue;
    if (const Result<> fits = checkSignature(lineage, node); !fits) {
      if (mismatch || outputTypeOf(lineage) == node.get("type")) mismatch = fits;
    } else if (!best.graph || definition.get("isdefaultversion") == "true") {
      const Element* graph = document.graphOfDefinition.at((*implemented)->name);
      best = {std::move(lineage), graph};
    }
  }
  if (!best.graph) best.mismatch = mismatch;
  return best;
}

}  // namespace shadetrim::mtlx
