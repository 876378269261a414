#pragma once

#include <deque>
#include <map>
#include <memory>
#include <set>

#include "base/formats/sources.h"
#include "base/formats/xml.h"
#include "compiler/shader/shader.h"

namespace shadetrim::mtlx {

constexpr size_t maxNesting = 64;  // of includes, of definitions that use or inherit others

/// An element that knows its parent, and its children by name.
struct Element {
  const XmlElement* xml = nullptr;
  const Element* parent = nullptr;  // of a top-level element: the root of its own file
  std::string name;
  std::vector<const Element*> children;
  std::map<std::string_view, const Element*> named;

  const std::string& tag() const { return xml->name; }
  const Location& where() const { return xml->where; }
  std::string get(std::string_view attribute) const { return xml->get(attribute); }
  /// The attribute of this element, or of the nearest one around it that has it.
  std::string inherited(std::string_view attribute) const;

  const Element* child(std::string_view childName) const;
  std::vector<const Element*> childrenTagged(std::string_view childTag) const;
  bool isInput() const { return tag() == "input" || tag() == "parameter"; }
  /// Of the children of a document or node graph: whether it is a node, not a port, graph, look or the like.
  bool isNode() const;

  /// `<image> 'wood'`, or `input 'file' of <image> 'wood'`.
  std::string describe() const;
};

/// A file with all that it includes.
struct Document {
  const Element* root = nullptr;  // its children are the top-level elements of every file
  std::multimap<std::string, const Element*> definitionsOfNode;
  std::map<std::string, const Element*> graphOfDefinition;
  std::map<std::string, double> unitScales;  // those that the document defines
  std::set<std::string> inputNames;

  std::deque<XmlElement> files;
  std::deque<Element> elements;
};

Result<std::unique_ptr<Document>> readDocument(const std::string& path, const LoadOptions& options,
                                               Sources& sources, Diagnostics& warnings);

/// `name` without the `namespace:` before it.
std::string withoutNamespace(const std::string& name);

}  // namespace shadetrim::mtlx
