#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/graph/value_type.h"

namespace shadetrim {

/// A value as HLSL that can stand beside any operator. Constants and textures are followed here, at
/// generation, so that the code names them directly.
struct Operand {
  ValueType type = ValueType::Float;
  std::string text;
  std::vector<size_t> uses;    // the statements that must come before it
  std::vector<float> numbers;  // of a constant; matrices by rows

  std::string sampler;  // a texture's own
  std::string texelSize;
  std::string transform;  // tiling and offset; empty if the texture has none

  bool widensWithOne = false;  // as a vector4, this float is (x, x, x, 1)
};

Operand constantOperand(ValueType type, std::vector<float> numbers);

/// `converts(from.type, to)` must hold.
Operand convertOperand(const Operand& from, ValueType to);
/// Of a number or vector, by letters of xyzw. Components that it lacks are 0.
Operand swizzleOperand(const Operand& from, std::string_view components);
/// Of a matrix. A row that it lacks is 0.
Operand rowOfOperand(const Operand& from, int row);

/// A texture's tiling and offset as a float4, whether it has any or not.
std::string transformOf(const Operand& texture);

/// Textures and samplers are the plain HLSL objects.
std::string hlslType(ValueType type, bool half = false);

}  // namespace shadetrim
