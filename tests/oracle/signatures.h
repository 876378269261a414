#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace shadetrim::oracle {

struct Signature {
  std::string returnType;
  std::vector<std::string> parameterTypes;
  size_t requiredParameters = 0;  // the others have defaults
};

/// The overloads of a function that preprocessed HLSL defines, in their order.
std::vector<Signature> findSignatures(std::string_view source, std::string_view function);

}  // namespace shadetrim::oracle
