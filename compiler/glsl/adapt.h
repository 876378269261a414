#pragma once

#include <span>
#include <string>
#include <string_view>

#include "compiler/spirv/declarations.h"
#include "shadetrim/reflection.h"

namespace shadetrim {

/// Turns preprocessed GLSL as OpenGL and WebGL 2 take it into Vulkan's dialect. The text starts with its
/// #version. Loose uniforms become one block, and what lacks a binding or a location gets the placeholders of
/// compiler/spirv/interface.h. Lines keep their numbers.
std::string adaptGlsl(std::string_view text, Stage stage);

/// adaptGlsl renames a variable whose name Vulkan's dialect reserves, such as `sampler`. This undoes that in
/// the compiled module.
Words withSourceNames(std::span<const uint32_t> words);

}  // namespace shadetrim
