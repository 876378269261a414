#pragma once

#include "compiler/codegen/names.h"
#include "compiler/graph/catalogue.h"
#include "compiler/import/materialx/value.h"

namespace shadetrim::mtlx {

struct Argument {
  std::string name;
  Value value;
  const Element* port = nullptr;  // what messages blame
};

/// A node of the standard library, with the values of the inputs that are set.
struct Call {
  const Element* node = nullptr;
  std::string type;
  std::vector<Argument> arguments;
  std::string standIn;  // the plain texture that suits its use, should it read an image that is absent

  const Argument* find(std::string_view name) const;
  /// Removes the argument, if it is there.
  std::optional<Argument> take(std::string_view name);
  void rename(std::string_view from, const std::string& to);
  /// Supplies the argument, unless it is there.
  void assume(const std::string& name, Value value);
  /// Fails for an argument that is not listed.
  Result<> allow(const std::vector<std::string>& known) const;
  /// The error for a node that does not come in this type.
  Failure wrongType(std::string_view hint = {}) const;
};

/// A node's values by the names of its outputs. The first serves a link that names none.
using Outputs = std::vector<std::pair<std::string, Value>>;

/// Collects the nodes and properties of one shader.
class GraphBuilder {
 public:
  GraphBuilder(const Document& document, const Catalogue& catalogue, Diagnostics& warnings)
      : document(document), catalogue(catalogue), warnings(warnings) {}

  /// Returns a wire from the node, which is named after `origin`.
  Wire addNode(const std::string& type, std::vector<Setting> settings, const Element& origin);
  /// Returns the property's name, which is made unique.
  std::string addProperty(GraphProperty property);
  /// The same value, read from a new material property. `port` supplies the label and range.
  Result<Value> publish(const Value& value, const std::string& name, const Element& port);

  /// The components that `channels` names, as in `zyx1`.
  Result<Value> pick(const Value& value, const std::string& channels, const Element& port);
  /// A scalar in every component of `type`; any other value as it is.
  static Value spread(Value value, const std::string& type);

  /// The graph, without the nodes and properties that reach no output.
  Graph finish(const std::string& name, const Location& where, const Shading& shading) &&;

  const Document& document;
  const Catalogue& catalogue;
  Diagnostics& warnings;
  std::map<std::tuple<Place, std::string>, std::string> textures;  // by the file's port and colour space
  std::map<std::string, Value> meshProperties;

 private:
  Graph graph_;
  UniqueNames names_;
};

/// What a material calls the value of this port: an interface's own name, else with its node's before it.
std::string propertyNameOf(const Element& port);

}  // namespace shadetrim::mtlx
