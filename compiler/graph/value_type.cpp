#include "compiler/graph/value_type.h"

#include <cassert>

namespace shadetrim {

const std::vector<std::string>& valueTypeNames() {
  static const std::vector<std::string> names = {
      "float",   "vector2",  "vector3",   "vector4",         "bool",      "matrix2",
      "matrix3", "matrix4",  "texture2d", "texture2d_array", "texture3d", "cubemap",
      "sampler", "gradient", "dynamic",   "dynamic_matrix",  "any"};
  return names;
}

const std::string& nameOf(ValueType type) {
  return valueTypeNames()[static_cast<size_t>(type)];
}

bool isNumeric(ValueType type) {
  return type <= ValueType::Bool;
}

bool isMatrix(ValueType type) {
  return type >= ValueType::Matrix2 && type <= ValueType::Matrix4;
}

bool isTexture(ValueType type) {
  return type >= ValueType::Texture2D && type <= ValueType::Cubemap;
}

int widthOf(ValueType type) {
  if (isMatrix(type)) return static_cast<int>(type) - static_cast<int>(ValueType::Matrix2) + 2;
  return type <= ValueType::Vector4 ? static_cast<int>(type) + 1 : 1;
}

ValueType vectorType(int width) {
  assert(width >= 1 && width <= 4);
  return static_cast<ValueType>(width - 1);
}

ValueType matrixType(int width) {
  assert(width >= 2 && width <= 4);
  return static_cast<ValueType>(static_cast<int>(ValueType::Matrix2) + width - 2);
}

ValueType valueTypeOf(PropertyType type) {
  switch (type) {
    case PropertyType::Float:
    case PropertyType::Int: return ValueType::Float;
    case PropertyType::Bool: return ValueType::Bool;
    case PropertyType::Vector2: return ValueType::Vector2;
    case PropertyType::Vector3: return ValueType::Vector3;
    case PropertyType::Vector4:
    case PropertyType::Color: return ValueType::Vector4;
    case PropertyType::Matrix2: return ValueType::Matrix2;
    case PropertyType::Matrix3: return ValueType::Matrix3;
    case PropertyType::Matrix4: return ValueType::Matrix4;
    case PropertyType::Texture2D: return ValueType::Texture2D;
    case PropertyType::Texture2DArray: return ValueType::Texture2DArray;
    case PropertyType::Texture3D: return ValueType::Texture3D;
    case PropertyType::Cubemap: return ValueType::Cubemap;
  }
  return ValueType::Float;
}

PropertyType propertyTypeOfTexture(ValueType texture) {
  assert(isTexture(texture));
  const int kind = static_cast<int>(texture) - static_cast<int>(ValueType::Texture2D);
  return static_cast<PropertyType>(static_cast<int>(PropertyType::Texture2D) + kind);
}

bool converts(ValueType from, ValueType to) {
  if (isMatrix(from) && isMatrix(to)) return widthOf(from) >= widthOf(to);
  return from == to || (isNumeric(from) && isNumeric(to));
}

}  // namespace shadetrim
