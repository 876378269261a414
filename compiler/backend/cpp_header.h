#pragma once

#include <string>
#include <string_view>

#include "shadetrim/reflection.h"

namespace shadetrim {

constexpr std::string_view cppHeaderFirstLine = "// Written by shadetrim. Do not edit.\n";

/// A C++ header with a struct for each buffer, its offsets checked, and every resource's set and binding.
std::string writeCppHeader(const ShaderReflection& reflection);

}  // namespace shadetrim
