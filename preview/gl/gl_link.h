#pragma once

#include <array>
#include <optional>

#include "compiler/backend/text_target.h"
#include "shadetrim/pack.h"

namespace shadetrim {

/// By Stage; none where the pass lacks the stage.
using TextPair = std::array<std::optional<TextProgram>, 2>;

/// Windows and macOS have no EGL, so linkWithOpenGl is not built there.
#ifdef SHADETRIM_WITHOUT_EGL
constexpr bool canLinkWithOpenGl = false;
#else
constexpr bool canLinkWithOpenGl = true;
#endif

/// Compiles and links GLSL or ESSL with the machine's OpenGL driver, through EGL. Fails if the driver refuses
/// it, or if a binding, a member's offset or an attribute's location is not what the slots and `variant` say.
Result<> linkWithOpenGl(const TextPair& programs, TextTarget target, const Variant& variant);

}  // namespace shadetrim
