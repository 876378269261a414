#pragma once

#include <set>

#include "base/formats/sources.h"

// What can be told from the bare text of users' HLSL, before there is a pass to preprocess it in.
namespace shadetrim {

/// The file, and those near it that it includes.
std::string textWithIncludes(const std::string& path, Sources& sources);

bool mentionsName(std::string_view text, std::string_view name);

/// In Unity, whether the scene's textures are in scope depends on the graph's other nodes, so code either
/// uses or declares them. Returns the lines that supply those that it only uses.
std::string sceneTextureIncludes(std::string_view text);

/// Declares the samplers that Unity would, such as `SamplerState_Point_Clamp`, if the text only uses them.
std::string unitySamplerDeclarations(std::string_view text);

/// The macros that the text may define and whose names start with a small letter.
std::set<std::string> lowerCaseMacros(std::string_view text);

/// Empty unless the text has one plain definition of the function.
std::vector<std::string> parameterTypesOf(std::string_view text, std::string_view function);

}  // namespace shadetrim
