#include "compiler/graph/literal.h"

#include <cmath>

#include "base/error.h"
#include "compiler/shader/color.h"

namespace shadetrim {

Result<Source> sourceOfLiteral(const LiteralValue& literal, ValueType port, bool gamma, const Location& where,
                               std::string_view what) {
  using enum LiteralValue::Kind;
  Source source{.type = ValueType::Bool, .numbers = literal.numbers};
  if (literal.kind == Boolean) return source;
  if (literal.kind != Plain) convertColor(source.numbers, literal.kind == SrgbColor, gamma);
  for (const float number : source.numbers) {
    if (!std::isfinite(number)) return fail(where, "{} is too large for a float", what);
  }
  const size_t count = source.numbers.size();
  const bool fillsPort = isMatrix(port) || (isNumeric(port) && count == static_cast<size_t>(widthOf(port)));
  if (!fillsPort && (port == ValueType::Float ? literal.hasComma : literal.commaMayBeDecimal)) {
    return fail(where,
                "{} has {} numbers, which is not a {}; it seems to have decimal commas: write decimal "
                "points, or spaces between numbers",
                what, count, nameOf(isNumeric(port) ? port : ValueType::Float));
  }
  if (count == 9 || count == 16 || (count == 4 && (isMatrix(port) || port == ValueType::DynamicMatrix))) {
    source.type = matrixType(static_cast<int>(std::lround(std::sqrt(count))));
  } else if (count >= 1 && count <= 4) {
    source.type = vectorType(static_cast<int>(count));
  } else {
    return fail(where, "{} has {} numbers; a vector has 1 to 4, a matrix 4, 9 or 16", what, count);
  }
  return source;
}

const std::vector<std::string>& plainTextureNames() {
  static const std::vector<std::string> names = {"white", "black", "grey", "normal", "linear_grey", "red"};
  return names;
}

}  // namespace shadetrim
