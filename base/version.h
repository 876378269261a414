#pragma once

namespace shadetrim {

constexpr const char* version = "0.1.0";  // as in CMakeLists.txt

}  // namespace shadetrim
