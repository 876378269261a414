#pragma once

#include <json/value.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

// Writes files as Unity's Shader Graph saves them. A mistake in the description throws.
namespace shadetrim::test {

/// An output slot of a node.
struct UnityWire {
  std::string node;
  int slot = 0;
};

struct UnitySlot {
  std::string name;
  std::string kind = "DynamicVector";  // its class, without `MaterialSlot`
  Json::Value fields;
  std::optional<UnityWire> wire;
  bool isOutput = false;
  std::optional<int> id;  // empty: the one that Unity gives the name, else its place in the node
};

UnitySlot wired(const std::string& name, const UnityWire& from, const std::string& kind = "DynamicVector");
/// An unwired input with that JSON as its `m_Value`.
UnitySlot holding(const std::string& name, const std::string& kind, const std::string& value);
UnitySlot yielding(const std::string& name, const std::string& kind);

struct UnityNode {
  std::string id;
  std::map<std::string, int> outputs;

  UnityWire operator[](const std::string& output) const;
  UnityWire out() const { return (*this)["Out"]; }
};

struct UnityClassSlots {
  std::map<std::string, int> inputs;
  std::map<std::string, int> outputs;
};

/// The ids of each node class's slots by their names, kept apart from the definitions that they check.
const std::map<std::string, UnityClassSlots>& unityClassSlots();

Json::Value jsonLiteral(const std::string& text);

class ShaderGraphFile {
 public:
  /// A URP sub-target such as `Lit`. A graph without a target is a sub-graph, or has a master node.
  void target(const std::string& subTarget, const std::string& fields = "{}",
              const std::string& subTargetFields = "{}");
  /// Adds an object and returns its id. `list` is the field of the root that refers to it, if any does.
  std::string object(const std::string& className, Json::Value fields, const char* list = nullptr);

  /// A catalogued class gets its outputs by itself.
  UnityNode node(const std::string& className, std::vector<UnitySlot> slots = {},
                 const std::string& fields = "{}");
  /// Declares a property of a kind such as `Vector2`, and adds a node that reads it.
  UnityWire property(const std::string& kind, const std::string& name, const std::string& fields = "{}");
  /// Declares a keyword, and adds a node that chooses by it. Inputs are numbered from 1.
  UnityWire keyword(const std::string& name, const std::string& fields, std::vector<UnitySlot> inputs);
  UnityNode function(const std::string& name, const std::string& body, std::vector<UnitySlot> slots);
  /// Inputs are named after the sub-graph's properties. Outputs must stand first, in the sub-graph's order.
  UnityNode call(const std::string& name, const std::string& guid, std::vector<UnitySlot> slots,
                 const std::string& fields = "{}");
  /// The slot is named as the block, such as `SurfaceDescription.BaseColor`.
  void block(UnitySlot slot);
  /// The output node of a sub-graph.
  void results(std::vector<UnitySlot> slots);

  std::string text() const;
  /// In the format from before Shader Graph 10.
  std::string legacyText() const;

  Json::Value root{Json::objectValue};
  std::map<std::string, Json::Value> objects;
};

}  // namespace shadetrim::test
