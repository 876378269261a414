#pragma once

#include <string>
#include <variant>
#include <vector>

namespace shadetrim {

/// A number, vector or matrix, the last by rows.
struct LiteralValue {
  enum class Kind { Plain, Boolean, SrgbColor, LinearColor };

  std::vector<float> numbers;
  Kind kind = Kind::Plain;
  bool hasComma = false;
  bool commaMayBeDecimal = false;  // it was typed as `0,9`, which only its port can tell from two numbers

  bool operator==(const LiteralValue&) const = default;
};

/// Leads from a node, a property, a custom interpolator or an input of the sub-graph.
struct Wire {
  std::string from;
  std::string output;      // of a node; empty: its first
  std::string components;  // letters of xyzw or of rgba; empty: all

  bool operator==(const Wire&) const = default;
};

/// A value that the pipeline supplies, such as `uv0`, or a plain texture, such as `white`.
struct BuiltinValue {
  std::string name;
  std::string components;

  bool operator==(const BuiltinValue&) const = default;
};

/// What an option is set to: one of its choices, or free text if it has none.
struct OptionValue {
  std::string text;

  bool operator==(const OptionValue&) const = default;
};

/// What a graph says of one port or option. The first alternative leaves it at its default.
using PortValue = std::variant<std::monostate, LiteralValue, Wire, BuiltinValue, OptionValue>;

inline bool isSet(const PortValue& value) {
  return !std::holds_alternative<std::monostate>(value);
}

inline PortValue scalarValue(float number) {
  return LiteralValue{{number}};
}

inline PortValue booleanValue(bool flag) {
  return LiteralValue{{flag ? 1.0F : 0.0F}, LiteralValue::Kind::Boolean};
}

}  // namespace shadetrim
