#pragma once

#include "compiler/shader/shaderlab/cursor.h"
#include "shadetrim/reflection.h"

namespace shadetrim {

/// Reads the braces after `Properties`.
Result<std::vector<Property>> readLabProperties(LabCursor& cursor);

}  // namespace shadetrim
