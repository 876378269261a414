#include "compiler/codegen/operand.h"

#include <fmt/core.h>

#include <cmath>

#include "base/text.h"

namespace shadetrim {
namespace {

constexpr std::string_view allComponents = "xyzw";

std::string floatText(float number) {
  std::string text = fmt::format("{}", number);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

Operand derivedFrom(const Operand& from, ValueType type, std::string text) {
  return {.type = type, .text = std::move(text), .uses = from.uses};
}

Operand cutMatrix(const Operand& from, ValueType to) {
  if (from.numbers.empty()) return derivedFrom(from, to, fmt::format("(({}){})", hlslType(to), from.text));
  std::vector<float> numbers;
  for (int row = 0; row < widthOf(to); ++row) {
    const auto first = from.numbers.begin() + row * widthOf(from.type);
    numbers.insert(numbers.end(), first, first + widthOf(to));
  }
  return constantOperand(to, std::move(numbers));
}

Operand padVector(const Operand& from, ValueType to) {
  const bool needsZ = from.type == ValueType::Vector2;
  const bool needsW = to == ValueType::Vector4;
  if (from.numbers.empty()) {
    return derivedFrom(
        from, to,
        fmt::format("{}({}{}{})", hlslType(to), from.text, needsZ ? ", 0.0" : "", needsW ? ", 1.0" : ""));
  }
  std::vector<float> numbers = from.numbers;
  if (needsZ) numbers.push_back(0);
  if (needsW) numbers.push_back(1);
  return constantOperand(to, std::move(numbers));
}

}  // namespace

Operand constantOperand(ValueType type, std::vector<float> numbers) {
  Operand constant{.type = type, .numbers = std::move(numbers)};
  const float first = constant.numbers[0];
  if (type == ValueType::Bool) {
    constant.numbers = {first != 0 ? 1.0F : 0.0F};
    constant.text = first != 0 ? "true" : "false";
  } else if (type == ValueType::Float) {
    constant.text = std::signbit(first) ? "(" + floatText(first) + ")" : floatText(first);
  } else {
    std::vector<std::string> parts;
    for (const float number : constant.numbers) parts.push_back(floatText(number));
    constant.text = fmt::format("{}({})", hlslType(type), join(parts, ", "));
  }
  return constant;
}

Operand convertOperand(const Operand& from, ValueType to) {
  if (from.type == to) return from;
  if (isMatrix(to)) return cutMatrix(from, to);
  if (to == ValueType::Bool) {
    const Operand x = swizzleOperand(from, "x");
    return x.numbers.empty() ? derivedFrom(from, to, "(" + x.text + " != 0.0)")
                             : constantOperand(to, x.numbers);
  }
  if (widthOf(from.type) == 1) {
    if (from.widensWithOne && to == ValueType::Vector4) return padVector(swizzleOperand(from, "xxx"), to);
    return swizzleOperand(from, std::string(widthOf(to), 'x'));
  }
  if (widthOf(to) < widthOf(from.type)) return swizzleOperand(from, allComponents.substr(0, widthOf(to)));
  return padVector(from, to);
}

Operand swizzleOperand(const Operand& from, std::string_view components) {
  const ValueType type = vectorType(static_cast<int>(components.size()));
  const std::string_view present = allComponents.substr(0, widthOf(from.type));
  if (!from.numbers.empty() || components.find_first_of(present) == std::string_view::npos) {
    std::vector<float> numbers;
    for (const char component : components) {
      const size_t index = present.find(component);
      numbers.push_back(index == std::string_view::npos ? 0 : from.numbers[index]);
    }
    return constantOperand(type, std::move(numbers));
  }
  const std::string whole = from.type == ValueType::Bool ? "float(" + from.text + ")" : from.text;
  if (components == present) return derivedFrom(from, type, whole);
  if (components.find_first_not_of(present) == std::string_view::npos) {
    return derivedFrom(from, type, fmt::format("{}.{}", whole, components));
  }
  std::vector<std::string> parts;
  for (size_t i = 0; i < components.size(); ++i)
    parts.push_back(swizzleOperand(from, components.substr(i, 1)).text);
  return derivedFrom(from, type, fmt::format("{}({})", hlslType(type), join(parts, ", ")));
}

Operand rowOfOperand(const Operand& from, int row) {
  const int size = widthOf(from.type);
  if (row >= size) return constantOperand(vectorType(size), std::vector<float>(size, 0));
  if (from.numbers.empty()) return derivedFrom(from, vectorType(size), fmt::format("{}[{}]", from.text, row));
  const auto first = from.numbers.begin() + row * size;
  return constantOperand(vectorType(size), {first, first + size});
}

std::string transformOf(const Operand& texture) {
  return texture.transform.empty() ? "float4(1.0, 1.0, 0.0, 0.0)" : texture.transform;
}

std::string hlslType(ValueType type, bool half) {
  switch (type) {
    case ValueType::Float: return half ? "half" : "float";
    case ValueType::Bool: return "bool";
    case ValueType::Texture2D: return "Texture2D";
    case ValueType::Texture2DArray: return "Texture2DArray";
    case ValueType::Texture3D: return "Texture3D";
    case ValueType::Cubemap: return "TextureCube";
    case ValueType::Sampler: return "SamplerState";
    case ValueType::Gradient: return "Gradient";
    default: break;
  }
  if (isMatrix(type)) return fmt::format("float{0}x{0}", widthOf(type));
  return fmt::format("{}{}", half ? "half" : "float", widthOf(type));
}

}  // namespace shadetrim
