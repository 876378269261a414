#pragma once

#include <string>

namespace shadetrim {

/// The way from `folder` to `path`.
std::string relativePath(const std::string& path, const std::string& folder);

}  // namespace shadetrim
