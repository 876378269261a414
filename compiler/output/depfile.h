#pragma once

#include <span>
#include <string>

#include "shadetrim/result.h"

namespace shadetrim {

/// One rule in the syntax that Make and Ninja share. A name that they cannot both read is an error.
Result<std::string> makeDepfile(std::span<const std::string> outputs, std::span<const std::string> inputs);
bool depfileCanName(const std::string& path);

}  // namespace shadetrim
