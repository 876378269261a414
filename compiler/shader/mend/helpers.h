#pragma once

#include "compiler/shader/syntax/syntax.h"

namespace shadetrim {

struct MatrixElement {
  int row = 0;
  int column = 0;
};

/// The elements of a swizzle such as `_m00_m11` or `_11_22`; none if the name is something else.
std::vector<MatrixElement> matrixSwizzle(std::string_view name);

/// Collects the HLSL functions that mended code calls. Each method returns the name to call.
class MendHelpers {
 public:
  /// A remainder with the sign of the dividend. For Unknown, the compiler chooses the type.
  std::string remainder(BaseType base);
  /// Two matrices multiplied element by element.
  std::string elementProduct(const HlslType& matrix);
  /// `matrix` may be of unknown type.
  std::string swizzleReader(std::string_view swizzle, const HlslType& matrix);
  std::string swizzleWriter(std::string_view swizzle, const HlslType& matrix);
  /// An intrinsic that glslang gets wrong, or lacks for scalars or for legacy samplers.
  std::string intrinsic(std::string_view name);

  void declareSampler(std::string_view name);

  std::string text() const;

 private:
  std::set<std::string> functions_;
};

}  // namespace shadetrim
