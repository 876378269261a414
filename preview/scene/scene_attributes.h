#pragma once

#include "base/formats/xml.h"
#include "shadetrim/lighting.h"

namespace shadetrim {

/// Reads an element's attributes into values that hold their defaults. It remembers the first fault, and
/// which attributes were asked for, so that finish() can refuse the others.
class SceneAttributes {
 public:
  static constexpr double largest = 1e9;

  explicit SceneAttributes(const XmlElement& element) : element_(element) {}

  bool has(const std::string& name) const { return element_.find(name) != nullptr; }
  void text(const std::string& name, std::string& value);
  void flag(const std::string& name, bool& value);
  void number(const std::string& name, float& value, double least = -largest, double most = largest);
  /// One number fills them all if `uniform`.
  void numbers(const std::string& name, std::span<float> values, bool uniform = false);
  /// With or without alpha.
  void color(const std::string& name, std::span<float> value);
  /// Numbers from 0 to 31, as a mask.
  void layers(const std::string& name, uint32_t& mask);

  template <class Integer>
  void whole(const std::string& name, Integer& value, int64_t least, int64_t most) {
    value = static_cast<Integer>(wholeNumber(name, value, least, most));
  }
  /// `names` are in the order of the enumeration.
  template <class Enumeration>
  void choice(const std::string& name, Enumeration& value, const std::vector<std::string>& names) {
    value = static_cast<Enumeration>(indexAmong(name, static_cast<size_t>(value), names));
  }

  void require(bool condition, const std::string& message);
  /// Those that nothing has asked for.
  std::vector<std::pair<std::string, std::string>> takeOthers();
  Result<> finish() const;

 private:
  bool ask(const std::string& name);
  template <class T>
  bool check(const Result<T>& result);
  int64_t wholeNumber(const std::string& name, int64_t fallback, int64_t least, int64_t most);
  size_t indexAmong(const std::string& name, size_t fallback, const std::vector<std::string>& names);

  const XmlElement& element_;
  std::vector<std::string> asked_;
  Result<> status_;
};

}  // namespace shadetrim
