#pragma once

#include "compiler/driver/build.h"

namespace shadetrim {

/// Writes the request's depfile, in which the manifests of `built` depend on all that the build has read.
Result<> writeDepfile(const BuildRequest& request, const std::vector<BuiltEntry>& built,
                      const Sources& sources);

}  // namespace shadetrim
