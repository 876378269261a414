#pragma once

#include <functional>
#include <random>

#include "tests/compiler/variants/small_shaders.h"

namespace shadetrim::test {

using Keywords = std::set<std::string>;

/// A small shader with a profile, and what the profile keeps as worked out by trying every variant.
struct RandomSpace {
  Shader shader;
  std::string profile;
  std::set<Keywords> declared;
  std::set<Keywords> kept;

  /// As the keywords that the stage sees of it.
  Keywords inStage(const Keywords& variant, Stage stage) const;
};

RandomSpace randomSpace(uint32_t seed);

std::string spelled(const Keywords& keywords);
Variants spelled(const std::set<Keywords>& variants);

/// The pragmas of the shader's first pass.
std::string pragmasOf(const Shader& shader);

}  // namespace shadetrim::test
