#pragma once

#include <json/value.h>

#include <span>
#include <string>
#include <vector>

#include "preview/gpu/device.h"

namespace shadetrim::oracle {

/// Runs vectors that call a function of the shader library: one result for each. `mapsPath` is read only if a
/// vector names a map.
std::vector<Result<>> replayLibraryVectors(std::span<const Json::Value> vectors, const std::string& mapsPath,
                                           const gpu::Device& device);

}  // namespace shadetrim::oracle
