#pragma once

#include <json/value.h>

#include <span>
#include <vector>

#include "preview/gpu/device.h"

namespace shadetrim::oracle {

/// Runs vectors that evaluate a Shader Graph node, through the importer and the code generator: one result
/// for each.
std::vector<Result<>> replayNodeVectors(std::span<const Json::Value> vectors, const gpu::Device& device);

}  // namespace shadetrim::oracle
