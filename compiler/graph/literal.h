#pragma once

#include <span>
#include <string_view>

#include "compiler/graph/typed_graph.h"

namespace shadetrim {

/// Whether an input's text is a value, not the name of a source.
bool isLiteral(std::string_view text);

/// The value for a port of that type. `what` names the port in messages.
Result<Source> readLiteral(std::string_view text, ValueType port, bool gamma, const Location& where,
                           std::string_view what);

/// Takes the rgb of a colour from its own encoding to the graph's.
void convertColor(std::span<float> color, bool isSrgb, bool gamma);

const std::vector<std::string>& plainTextureNames();

}  // namespace shadetrim
