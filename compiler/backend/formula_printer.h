#pragma once

#include <functional>
#include <string>

#include "compiler/backend/formulas.h"

namespace shadetrim {

/// Writes formulas as GLSL or HLSL. Every operator within another stands in parentheses: SPIRV-Cross counts
/// on that when it turns `x = x * y` into `x *= y`.
class FormulaPrinter {
 public:
  /// Gives the text of a value that SPIRV-Cross knows; if asked, in a form that binds tighter than any
  /// operator.
  using OutsideText = std::function<std::string(uint32_t id, bool enclosed)>;

  /// `names` has those of the variables that SPIRV-Cross does not know, by id.
  FormulaPrinter(const Formulas& formulas, TextTarget target, const std::vector<std::string>& names,
                 OutsideText outsideText);

  /// The text is valid until the next call.
  const std::string& expression(uint32_t root);
  const std::string& declaration(uint32_t root);

 private:
  using Node = Formulas::Node;

  void writeValue(uint32_t id, bool enclosed);
  void writeOperation(const Node& node);
  void writeArguments(std::span<const uint32_t> values);
  void writeNumber(const Node& node, bool enclosed);
  void writeVector(const Node& node);
  void writeShuffle(const Node& node);
  void writeType(const Node& node);
  bool isWrittenAsOperator(const Node& node) const;
  bool isSpeltOutMultiplyAdd(const Node& node) const;

  const Formulas& formulas_;
  TextTarget target_;
  const std::vector<std::string>& names_;
  OutsideText outsideText_;
  std::string text_;
};

}  // namespace shadetrim
