#pragma once

#include <optional>

#include "compiler/import/materialx/definitions.h"

namespace shadetrim::mtlx {

/// The document, a node graph in it, or one use of a definition's graph.
struct Scope {
  const Element* graph = nullptr;
  const Scope* outer = nullptr;
  std::vector<const Element*> caller;      // the lineage of the node that uses the definition
  std::vector<const Element*> definition;  // that of the <nodedef>
  bool inDefinition = false;
  size_t depth = 0;
};

struct Place {
  const Scope* scope = nullptr;
  const Element* element = nullptr;

  auto operator<=>(const Place&) const = default;
};

/// Where a port gets its value from, past all interfaces, graph outputs and definitions.
struct Origin {
  enum class Kind { Nothing, Literal, Geometry, Node };

  Kind kind = Kind::Nothing;
  Place place;  // the port that holds the value or `defaultgeomprop`, or a node of the standard library
  const Element* link = nullptr;  // the port that names that node, and its output
  std::string channels;           // what 1.38's `channels` on the way pick of it, as in `zyx1`
};

/// Of elements that one document may expand to, over all its shaders.
constexpr size_t maxExpandedElements = 200'000;

class Links {
 public:
  explicit Links(const Document& document) : document_(document), root_{document.root} {}

  const Scope& root() const { return root_; }
  /// The scope of a node graph that stands in `outer`.
  Result<const Scope*> enterGraph(const Scope& outer, const Element& graph);

  /// `start` is an input, an output, or a node, which stands for its first output.
  Result<Origin> follow(const Place& start);
  /// Fails if what the port names is not there. It looks one step far.
  Result<> checkLink(const Place& port);

  /// Counts work against the limit.
  Result<> spend(size_t elements, const Element& culprit);

 private:
  struct Step {
    std::optional<Place> next;
    Origin origin;  // without a next place, the way ends here
  };

  Result<Step> step(const Place& place);
  Result<Step> stepToInterface(const Place& port) const;
  Result<Step> stepInto(const Place& target, const Element* link);
  Result<const Scope*> enterDefinition(const Place& node, OwnDefinition definition);

  const Document& document_;
  Scope root_;
  std::map<Place, Scope> scopes_;
  std::map<Place, std::optional<Origin>> origins_;  // empty while it is being followed
  size_t spent_ = 0;
};

/// The letters of `rgba`, `xyzw`, `0` and `1` as the latter two sets.
Result<std::string> readChannels(const std::string& text, const Element& port);

}  // namespace shadetrim::mtlx
