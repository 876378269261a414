#pragma once

#include "preview/gpu/commands.h"

namespace shadetrim {

/// How a variant is drawn to see what it computes: into 32-bit targets, without blending, culling or a depth
/// test. The top row comes first, so SV_Position.xy at pixel (x, y) of the picture is (x + 0.5, y + 0.5).
struct Probe {
  uint32_t width = 1;
  uint32_t height = 1;
  gpu::Inputs inputs;
  /// Null: gpu::fullScreenQuad(). A pass that reads no attribute gets three vertices instead.
  gpu::Mesh mesh;
  uint32_t instances = 1;
  bool depthClamp = false;
};

struct ProbeResult {
  /// SV_Target0 and on; at least one. A pass without a fragment stage shows a mix of its varyings.
  std::vector<Image> colors;
  Image depth;
  /// Row after row; false where the pixel was discarded or no triangle reached. Such pixels are zero.
  std::vector<bool> drawn;
  /// The integer outputs again, with all their bits: by output, four words a pixel.
  std::vector<std::vector<uint32_t>> integers{};

  const Float4& at(uint32_t x = 0, uint32_t y = 0) const { return colors[0].at(x, y); }
  bool discarded(uint32_t x = 0, uint32_t y = 0) const { return !drawn[size_t{y} * depth.width + x]; }
};

/// Supplies the stage that the pass lacks, as supplyMissingStage does. The program keeps its pipeline, for
/// many draws.
Result<gpu::Program> makeProbeProgram(const gpu::Device& device, const ShaderReflection& shader,
                                      Variant variant, std::optional<uint64_t> varyingSeed = {});
Result<ProbeResult> drawProbe(const gpu::Program& program, const Probe& probe);

}  // namespace shadetrim
