#pragma once

#include <json/value.h>

#include <span>

#include "preview/gpu/inputs.h"

namespace shadetrim::oracle {

/// One `.shadergraph` that holds the nodes of several vectors, compiled. Inputs are properties, so nothing is
/// folded away, and each number of a result has a pixel of its own, in red.
struct NodeGraph {
  Pack pack;
  std::map<std::string, std::vector<double>> properties;
  std::vector<std::map<std::string, uint32_t>> firstPixels;  // for each vector, by the output's name
  uint32_t width = 0;
};

bool isGammaVector(const Json::Value& vector);

/// The vectors must agree on the colour space. Fails if a result has another type than the expected value.
Result<NodeGraph> compileNodeGraph(std::span<const Json::Value* const> vectors);

/// The uniforms that stand for a vector's `context`.
gpu::Inputs inputsOfContext(const Json::Value& context);

}  // namespace shadetrim::oracle
