#pragma once

#include <cstdint>

// The arithmetic that GLSL and HLSL both write as one operator or one call.
namespace shadetrim {

/// Of a scalar or vector of Booleans or 32-bit numbers. `None` is any other type.
enum class NumberKind : uint8_t { None, Bool, Int, Uint, Float };

struct Operation {
  enum class Form : uint8_t { Infix, Prefix, Call, Cast, Select, Extract, Shuffle, Construct };
  enum class Width : uint8_t { Any, Scalars, Vectors };

  Form form = Form::Call;
  NumberKind takes = NumberKind::None;  // of every operand. `None`: that of the last one
  const char* glsl = "";
  const char* hlsl = nullptr;           // if it differs
  NumberKind gives = NumberKind::None;  // `None`: what it takes
  Width width = Width::Any;             // of its first operand
};

/// Null for any other instruction.
const Operation* operationOf(uint32_t op);
const Operation* operationOfExtended(uint32_t glslInstruction);

}  // namespace shadetrim
