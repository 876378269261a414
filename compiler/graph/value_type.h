#pragma once

#include <string>
#include <vector>

#include "shadetrim/reflection.h"

namespace shadetrim {

enum class ValueType {
  Float,
  Vector2,
  Vector3,
  Vector4,
  Bool,
  Matrix2,
  Matrix3,
  Matrix4,
  Texture2D,
  Texture2DArray,
  Texture3D,
  Cubemap,
  Sampler,
  Gradient,
  // Only ports of node definitions have these. The node's wires decide what they become.
  Dynamic,
  DynamicMatrix,
  Any,
};

/// As XML spells them, in the order of ValueType.
const std::vector<std::string>& valueTypeNames();
const std::string& nameOf(ValueType type);

/// A float, vector or Boolean: these all convert to each other.
bool isNumeric(ValueType type);
bool isMatrix(ValueType type);
bool isTexture(ValueType type);
/// The components of a numeric type, or the rows of a matrix.
int widthOf(ValueType type);
ValueType vectorType(int width);
ValueType matrixType(int width);
ValueType valueTypeOf(PropertyType type);
PropertyType propertyTypeOfTexture(ValueType texture);

/// Whether a wire of one type may enter a port of the other.
bool converts(ValueType from, ValueType to);

}  // namespace shadetrim
