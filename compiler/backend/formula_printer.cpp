#include "compiler/backend/formula_printer.h"

#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "compiler/backend/numbers.h"

namespace shadetrim {

constexpr std::string_view componentLetters = "xyzw";

FormulaPrinter::FormulaPrinter(const Formulas& formulas, TextTarget target,
                               const std::vector<std::string>& names, OutsideText outsideText)
    : formulas_(formulas), target_(target), names_(names), outsideText_(std::move(outsideText)) {}

const std::string& FormulaPrinter::expression(uint32_t root) {
  text_.clear();
  writeOperation(formulas_[root]);
  return text_;
}

const std::string& FormulaPrinter::declaration(uint32_t root) {
  text_.clear();
  writeType(formulas_[root]);
  text_.append(" ").append(names_[root]).append(" = ");
  writeOperation(formulas_[root]);
  return text_ += ';';
}

void FormulaPrinter::writeValue(uint32_t id, bool enclosed) {
  const Node& node = formulas_[id];
  if (formulas_.isKnownOutside(id)) {
    text_ += outsideText_(id, enclosed);
  } else if (node.isNumber) {
    writeNumber(node, enclosed);
  } else if (node.hasVariable) {
    text_ += names_[id];
  } else if (enclosed && isWrittenAsOperator(node)) {
    text_ += '(';
    writeOperation(node);
    text_ += ')';
  } else {
    writeOperation(node);
  }
}

bool FormulaPrinter::isWrittenAsOperator(const Node& node) const {
  using enum Operation::Form;
  const Operation::Form form = node.operation->form;
  return form == Infix || form == Prefix || form == Select || isSpeltOutMultiplyAdd(node);
}

// OpenGL ES has `fma` only from version 3.2.
bool FormulaPrinter::isSpeltOutMultiplyAdd(const Node& node) const {
  return (target_ == TextTarget::Essl || target_ == TextTarget::Webgl2) &&
         node.operation == operationOfExtended(GLSLstd450Fma);
}

void FormulaPrinter::writeOperation(const Node& node) {
  const Operation& operation = *node.operation;
  const std::span<const uint32_t> x = node.operands;
  const auto writeBetween = [&](uint32_t left, std::string_view sign, uint32_t right) {
    writeValue(left, true);
    text_.append(" ").append(sign).append(" ");
    writeValue(right, true);
  };
  if (isSpeltOutMultiplyAdd(node)) {
    text_ += '(';
    writeBetween(x[0], "*", x[1]);
    text_ += ") + ";
    return writeValue(x[2], true);
  }
  switch (operation.form) {
    case Operation::Form::Infix: return writeBetween(x[0], operation.glsl, x[1]);
    case Operation::Form::Prefix: text_ += operation.glsl; return writeValue(x[0], true);
    case Operation::Form::Call:
      text_ += target_ == TextTarget::Hlsl && operation.hlsl ? operation.hlsl : operation.glsl;
      return writeArguments(x);
    case Operation::Form::Cast: writeType(node); return writeArguments(x);
    case Operation::Form::Select:
      writeValue(x[0], true);
      text_ += " ? ";
      return writeBetween(x[1], ":", x[2]);
    case Operation::Form::Extract:
      writeValue(x[0], true);
      text_.append(".").push_back(componentLetters[x[1]]);
      return;
    case Operation::Form::Shuffle: return writeShuffle(node);
    case Operation::Form::Construct: return writeVector(node);
  }
}

void FormulaPrinter::writeArguments(std::span<const uint32_t> values) {
  for (size_t i = 0; i < values.size(); ++i) {
    text_ += i == 0 ? "(" : ", ";
    writeValue(values[i], false);
  }
  text_ += ')';
}

void FormulaPrinter::writeNumber(const Node& node, bool enclosed) {
  if (node.components > 1) return writeVector(node);
  const uint32_t bits = node.operands[0];
  enclosed = enclosed && node.kind != NumberKind::Uint && std::bit_cast<int32_t>(bits) < 0;
  if (enclosed) text_ += '(';
  if (node.kind == NumberKind::Float) {
    appendShortestNumber(text_, std::bit_cast<float>(bits));
    if (target_ == TextTarget::Hlsl) text_ += 'f';
  } else if (node.kind == NumberKind::Int) {
    text_ += std::to_string(std::bit_cast<int32_t>(bits));
  } else {
    text_.append(std::to_string(bits)).push_back('u');
  }
  if (enclosed) text_ += ')';
}

void FormulaPrinter::writeVector(const Node& node) {
  const std::span<const uint32_t> parts = node.operands;
  const bool repeatsOne = std::cmp_equal(std::ranges::count(parts, parts[0]), node.components);
  if (!repeatsOne || target_ != TextTarget::Hlsl) {
    writeType(node);
    return writeArguments(repeatsOne ? parts.first(1) : parts);
  }
  // After the digits of an int, the point would be read as part of the number.
  const bool mayEndInDigit = node.kind == NumberKind::Int;
  if (mayEndInDigit) text_ += '(';
  writeValue(parts[0], !mayEndInDigit);
  text_.append(mayEndInDigit ? ")." : ".").append(node.components, 'x');
}

void FormulaPrinter::writeShuffle(const Node& node) {
  const std::span<const uint32_t> x = node.operands;
  const uint32_t firstSize = formulas_[x[0]].components;
  const auto sourceOf = [&](uint32_t index) { return x[index < firstSize ? 0 : 1]; };
  const std::span<const uint32_t> indices = x.subspan(2);
  const bool hasOneSource =
      std::ranges::all_of(indices, [&](uint32_t index) { return sourceOf(index) == sourceOf(indices[0]); });
  if (!hasOneSource) writeType(node);
  for (size_t at = 0; at < indices.size();) {
    const uint32_t source = sourceOf(indices[at]);
    if (!hasOneSource) text_ += at == 0 ? "(" : ", ";
    std::string letters;
    for (; at < indices.size() && sourceOf(indices[at]) == source; ++at)
      letters += componentLetters[indices[at] < firstSize ? indices[at] : indices[at] - firstSize];
    const bool isWhole = letters == componentLetters.substr(0, formulas_[source].components);
    writeValue(source, hasOneSource || !isWhole);
    if (!isWhole) text_.append(".").append(letters);
  }
  if (!hasOneSource) text_ += ')';
}

void FormulaPrinter::writeType(const Node& node) {
  constexpr std::array scalars = {"", "bool", "int", "uint", "float"};
  constexpr std::array glslVectors = {"", "bvec", "ivec", "uvec", "vec"};
  const bool isGlslVector = node.components > 1 && target_ != TextTarget::Hlsl;
  text_ += (isGlslVector ? glslVectors : scalars)[static_cast<size_t>(node.kind)];
  if (node.components > 1) text_ += static_cast<char>('0' + node.components);
}

}  // namespace shadetrim
