#pragma once

#include <span>
#include <string_view>

#include "compiler/graph/typed_graph.h"

namespace shadetrim {

/// The literal as a port of that type takes it. `what` names the port in messages.
Result<Source> sourceOfLiteral(const LiteralValue& literal, ValueType port, bool gamma, const Location& where,
                               std::string_view what);

const std::vector<std::string>& plainTextureNames();

}  // namespace shadetrim
