#include "compiler/shader/mend/helpers.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace shadetrim {
namespace {

/// The type if it is known, else every float matrix that has the elements.
std::vector<HlslType> possibleMatrices(const HlslType& matrix, const std::vector<MatrixElement>& elements) {
  if (matrix.isMatrix() && matrix.isNumeric()) return {matrix};
  std::vector<HlslType> types;
  for (uint8_t rows = 2; rows <= 4; ++rows) {
    for (uint8_t columns = 2; columns <= 4; ++columns) {
      const auto fits = [&](const MatrixElement& element) {
        return element.row < rows && element.column < columns;
      };
      if (std::ranges::all_of(elements, fits)) types.push_back({BaseType::Float, rows, columns});
    }
  }
  return types;
}

std::string vectorName(BaseType base, size_t width) {
  return typeName({base, 0, uint8_t(width)});
}

std::string remainderOverload(std::string_view name, const HlslType& a, const HlslType& b) {
  const HlslType result = commonType(a, b);
  const char* value = result.base == BaseType::Float ? "a - b * trunc(a / b)" : "a - b * (a / b)";
  return fmt::format("{} {}({} a, {} b) {{ return {}; }}", typeName(result), name, typeName(a), typeName(b),
                     value);
}

std::string legacySampling(std::string_view name) {
  const std::string_view shape = name.substr(3, name.starts_with("texCUBE") ? 4 : 2);
  const std::string_view mode = name.substr(3 + shape.size());
  const bool flat = shape == "2D";
  const char* coordinate = flat ? "float2" : "float3";
  const char* swizzle = flat ? "xy" : "xyz";
  std::string parameters = "float4 p";
  std::string call = fmt::format("Sample(s, p.{} / p.w)", swizzle);
  if (mode == "lod" || mode == "bias") {
    call = fmt::format("Sample{}(s, p.{}, p.w)", mode == "lod" ? "Level" : "Bias", swizzle);
  } else if (mode == "grad") {
    parameters = fmt::format("{0} p, {0} dx, {0} dy", coordinate);
    call = "SampleGrad(s, p, dx, dy)";
  } else if (mode.empty()) {
    parameters = fmt::format("{} p", coordinate);
    call = "Sample(s, p)";
  }
  return fmt::format("float4 hlsl_{}(Texture{} t, SamplerState s, {}) {{ return t.{}; }}", name,
                     shape == "CUBE" ? "Cube" : shape, parameters, call);
}

}  // namespace

std::vector<MatrixElement> matrixSwizzle(std::string_view name) {
  const bool fromZero = name.starts_with("_m");
  const size_t step = fromZero ? 4 : 3;
  std::vector<MatrixElement> elements;
  if (name.size() % step != 0 || name.size() > 4 * step) return {};
  for (; !name.empty(); name.remove_prefix(step)) {
    const MatrixElement element{name[step - 2] - (fromZero ? '0' : '1'),
                                name[step - 1] - (fromZero ? '0' : '1')};
    if (!name.starts_with(fromZero ? "_m" : "_") || unsigned(element.row) > 3 || unsigned(element.column) > 3)
      return {};
    elements.push_back(element);
  }
  return elements;
}

std::string MendHelpers::remainder(BaseType base) {
  using enum BaseType;
  std::string name = base == Float ? "hlsl_fmod" : base == Int ? "hlsl_imod" : "hlsl_mod";
  const std::vector<BaseType> bases = base == Unknown ? std::vector{Int, Uint, Float} : std::vector{base};
  for (const BaseType a : bases) {
    for (const BaseType b : bases) {
      for (uint8_t width = 1; width <= 4; ++width) {
        functions_.insert(remainderOverload(name, {a, 0, width}, {b, 0, width}));
        functions_.insert(remainderOverload(name, {a, 0, width}, {b, 0, 1}));
        functions_.insert(remainderOverload(name, {a, 0, 1}, {b, 0, width}));
      }
    }
  }
  return name;
}

std::string MendHelpers::elementProduct(const HlslType& matrix) {
  std::vector<std::string> rows(matrix.rows);
  for (size_t row = 0; row < rows.size(); ++row) rows[row] = fmt::format("a[{0}] * b[{0}]", row);
  functions_.insert(
      fmt::format("{0} hlsl_times({0} a, {0} b) {{ return {0}({1}); }}", typeName(matrix), join(rows, ", ")));
  return "hlsl_times";
}

std::string MendHelpers::swizzleReader(std::string_view swizzle, const HlslType& matrix) {
  const std::vector<MatrixElement> elements = matrixSwizzle(swizzle);
  std::vector<std::string> values;
  values.reserve(elements.size());
  for (const auto& [row, column] : elements) values.push_back(fmt::format("m[{}][{}]", row, column));
  for (const HlslType& type : possibleMatrices(matrix, elements)) {
    functions_.insert(fmt::format("{0} hlsl_get{1}({2} m) {{ return {0}({3}); }}",
                                  vectorName(type.base, elements.size()), swizzle, typeName(type),
                                  join(values, ", ")));
  }
  return fmt::format("hlsl_get{}", swizzle);
}

std::string MendHelpers::swizzleWriter(std::string_view swizzle, const HlslType& matrix) {
  const std::vector<MatrixElement> elements = matrixSwizzle(swizzle);
  std::string stores;
  for (size_t i = 0; i < elements.size(); ++i)
    stores += fmt::format("m[{}][{}] = v[{}]; ", elements[i].row, elements[i].column, i);
  for (const HlslType& type : possibleMatrices(matrix, elements)) {
    functions_.insert(fmt::format("{0} hlsl_set{1}(inout {2} m, {0} v) {{ {3}return v; }}",
                                  vectorName(type.base, elements.size()), swizzle, typeName(type), stores));
  }
  return fmt::format("hlsl_set{}", swizzle);
}

std::string MendHelpers::intrinsic(std::string_view name) {
  if (name == "lit") {
    functions_.insert(
        "float4 hlsl_lit(float l, float h, float m) { return float4(1, max(l, 0), min(l, h) < 0 ? 0 : pow(h, "
        "m), 1); }");
  } else if (name.starts_with("tex")) {
    functions_.insert(legacySampling(name));
  } else if (name == "frexp" || name == "modf") {
    // glslang converts the output of a function, but not of an intrinsic.
    for (size_t width = 1; width <= 4; ++width) {
      functions_.insert(fmt::format("{0} hlsl_{1}({0} v, out {0} part) {{ return {1}(v, part); }}",
                                    vectorName(BaseType::Float, width), name));
    }
  } else {
    const bool normalizes = name == "normalize";
    for (size_t width = 1; width <= 4; ++width) {
      const std::string type = vectorName(BaseType::Float, width);
      const std::string value = width > 1 ? fmt::format("{}(v)", name) : normalizes ? "v / abs(v)" : "v != 0";
      functions_.insert(
          fmt::format("{} hlsl_{}({} v) {{ return {}; }}", normalizes ? type : "bool", name, type, value));
    }
  }
  return fmt::format("hlsl_{}", name);
}

void MendHelpers::declareSampler(std::string_view name) {
  functions_.insert(fmt::format("SamplerState {};", name));
}

std::string MendHelpers::text() const {
  std::string text;
  for (const std::string& function : functions_) text += function + '\n';
  return text;
}

}  // namespace shadetrim
