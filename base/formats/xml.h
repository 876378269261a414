#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "shadetrim/result.h"

namespace shadetrim {

/// An element as plain data. Its readers name the file, line, element and attribute when they fail.
struct XmlElement {
  std::string name;
  Location where;
  std::vector<std::pair<std::string, std::string>> attributes;
  std::vector<XmlElement> children;
  std::string text;

  const std::string* find(std::string_view attribute) const;
  std::string get(std::string_view attribute, std::string_view fallback = {}) const;
  Result<std::string> require(std::string_view attribute) const;

  /// Separated by spaces or commas; empty if the attribute is absent.
  Result<std::vector<double>> numbers(std::string_view attribute) const;
  Result<double> number(std::string_view attribute, double fallback) const;
  Result<bool> flag(std::string_view attribute, bool fallback) const;
  /// The index of the attribute's value among `names`.
  Result<size_t> choice(std::string_view attribute, const std::vector<std::string>& names,
                        size_t fallback) const;

  /// Refuse an attribute or child that is not listed, and suggest the nearest that is.
  Result<> allowAttributes(const std::vector<std::string>& known) const;
  Result<> allowChildren(const std::vector<std::string>& known) const;
};

/// The root element. `file` names the text in diagnostics.
Result<XmlElement> parseXml(std::string_view text, const std::string& file);
/// A document, indented by two spaces.
std::string toXml(const XmlElement& root);

/// Numbers as people type them. `0,5 0,2` could be two numbers or four, so it is refused.
Result<std::vector<double>> parseNumberList(std::string_view text, const Location& where,
                                            std::string_view what);

}  // namespace shadetrim
