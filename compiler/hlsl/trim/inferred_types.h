#pragma once

#include <set>
#include <unordered_map>

#include "compiler/hlsl/parse/syntax.h"

// As much of the types as trimming needs. Unlike the checker it judges nothing, so that GLSL, an include by
// itself and faulty code can be trimmed too: what it cannot tell is Unknown.
namespace shadetrim::hlsl::trim {

/// In the order of HLSL's promotions, from Bool to Float.
enum class BaseType : uint8_t { Unknown, Bool, Int, Uint, Float, Struct };
/// Literals and integers have None, and take that of the other operand.
enum class Precision : uint8_t { None, Min10, Min16, Half, Full, Unknown };

struct InferredType {
  BaseType base = BaseType::Unknown;
  uint8_t rows = 0;   // 0 unless it is a matrix
  uint8_t width = 0;  // of a vector or a row; 0 if not known
  Precision precision = Precision::Unknown;
  uint8_t arrayDepth = 0;  // a buffer or a texture counts as an array of its elements
  std::string_view name;   // of a struct

  bool isMatrix() const { return rows != 0 && arrayDepth == 0; }
  bool isNumeric() const { return base >= BaseType::Bool && base <= BaseType::Float && arrayDepth == 0; }
};

struct InferredTypes {
  /// Of expressions, Types and Declarators.
  std::unordered_map<const Syntax*, InferredType> byNode;
  /// Of each function, its name and parameters without their precision.
  std::unordered_map<const Syntax*, std::string> signatures;
  /// The token of a call's name, with an overload that it does not call since one in another precision fits
  /// better.
  std::set<std::pair<uint32_t, const Syntax*>> losingOverloads;

  InferredType of(const Syntax& node) const;
};

InferredTypes inferTypes(const std::vector<Syntax>& declarations, TokenSpan tokens);

/// What a name such as `half3x3` stands for.
InferredType numericType(std::string_view name);
/// As in `float3x3`. The type must be numeric, and its width known.
std::string typeName(const InferredType& type);
/// The type of an arithmetic operation.
InferredType commonType(const InferredType& a, const InferredType& b);
InferredType withBase(InferredType type, BaseType base);
InferredType literalType(std::string_view text);
InferredType intrinsicType(std::string_view name, std::span<const InferredType> arguments);

}  // namespace shadetrim::hlsl::trim
