#pragma once

#include <optional>

#include "compiler/shader/shader.h"
#include "compiler/unity/build_plan.h"

namespace shadetrim {

/// A shader with the passes and keyword sets that Unity gives it, which our library has only in part.
struct UnityView {
  Shader shader;  // to count, not to compile
  std::string guid;
  std::string doubt;
  bool isHidden = false;  // URP draws with it by itself
};

/// Of a stock shader, a `.shader` file, and in a project of a graph. Nothing where `ours` already is what
/// Unity sees. `plan` and `ours` may be null.
Result<std::optional<UnityView>> unityViewOf(const std::string& input, const Shader* ours,
                                             const BuildPlan* plan, const LoadOptions& options,
                                             Sources& sources, Diagnostics& warnings);

/// The pass of `ours` that does the job of one of Unity's.
std::optional<size_t> counterpartOf(const Pass& unityPass, const Shader& ours);

}  // namespace shadetrim
