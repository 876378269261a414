#include "preview/probe/probe.h"

#include <algorithm>
#include <cstring>
#include <set>
#include <utility>

#include "base/error.h"
#include "preview/probe/stages.h"
#include "runtime/pack/spirv_words.h"

namespace shadetrim {
namespace {

// The depth of a pixel that nothing was drawn to. A fragment has one chance in millions of matching it.
constexpr float untouchedDepth = 0.987654321e-6F;

/// One port for each colour attachment; one that the program does not write has no components.
std::vector<StagePort> attachmentsOf(const Variant& variant) {
  const StagePorts ports = portsOf(variant.fragment);
  std::vector<StagePort> attachments(1, {.components = 0});
  for (const StagePort& output : ports.outputs) {
    const uint32_t end = output.location + std::max(output.arrayLength, 1U);
    attachments.resize(std::max<size_t>(attachments.size(), end), {.components = 0});
    std::fill(attachments.begin() + output.location, attachments.begin() + end, output);
  }
  return attachments;
}

/// The probe does not blend, so the second colour of dual-source blending gets the next target.
void showSecondColor(std::vector<uint32_t>& program) {
  std::set<uint32_t> second;
  forEachInstruction(std::span(program), [&](uint32_t op, std::span<uint32_t> x) {
    if (op == SpvOpDecorate && x.size() == 3 && x[1] == SpvDecorationIndex && std::exchange(x[2], 0) != 0)
      second.insert(x[0]);
  });
  forEachInstruction(std::span(program), [&](uint32_t op, std::span<uint32_t> x) {
    if (op == SpvOpDecorate && x.size() == 3 && x[1] == SpvDecorationLocation && second.contains(x[0]))
      ++x[2];
  });
}

gpu::Format formatOf(ScalarType type) {
  if (type == ScalarType::Float) return gpu::Format::Rgba32F;
  return type == ScalarType::Int ? gpu::Format::Rgba32Int : gpu::Format::Rgba32Uint;
}

Result<ProbeResult> readResult(const gpu::Target& target, const std::vector<StagePort>& attachments) {
  ProbeResult result;
  TRY_ASSIGN(result.depth, gpu::readTexture(target.depth));
  for (Float4& pixel : result.depth.pixels) {
    result.drawn.push_back(pixel[0] != untouchedDepth);
    if (pixel[0] == untouchedDepth) pixel = {};
  }
  for (size_t i = 0; i < attachments.size(); ++i) {
    Image& color = result.colors.emplace_back(result.depth.width, result.depth.height);
    if (attachments[i].components == 0) continue;
    TRY_ASSIGN(color, gpu::readTexture(target.colors[i]));
    // Vulkan leaves the channels that a shader does not write undefined.
    for (Float4& pixel : color.pixels) std::fill(pixel.begin() + attachments[i].components, pixel.end(), 0);
    if (attachments[i].type == ScalarType::Float) continue;
    TRY_ASSIGN(const std::vector<std::byte> texels, gpu::readTexels(target.colors[i]));
    std::vector<uint32_t>& words = result.integers.emplace_back(color.pixels.size() * 4);
    for (size_t word = 0; word < words.size(); word += 4) {
      std::memcpy(&words[word], &texels[word * sizeof(uint32_t)],
                  attachments[i].components * sizeof(uint32_t));
    }
  }
  return result;
}

}  // namespace

Result<gpu::Program> makeProbeProgram(const gpu::Device& device, const ShaderReflection& shader,
                                      Variant variant, std::optional<uint64_t> varyingSeed) {
  TRY(supplyMissingStage(variant, varyingSeed));
  showSecondColor(variant.fragment);
  variant.state = {.cull = CullMode::Off, .depthTest = Comparison::Always};
  return gpu::makeProgram(device, shader, std::move(variant));
}

Result<ProbeResult> drawProbe(const gpu::Program& program, const Probe& probe) {
  const gpu::Device& device = gpu::deviceOf(program);
  const Variant& variant = gpu::variantOf(program);
  const std::vector<StagePort> attachments = attachmentsOf(variant);
  gpu::TextureInfo info{
      .width = probe.width, .height = probe.height, .format = gpu::Format::Depth, .topRowFirst = true};
  gpu::Target target{.clearColor = Float4{}, .clearDepth = untouchedDepth};
  TRY_ASSIGN(target.depth, gpu::makeTexture(device, info));
  for (const StagePort& attachment : attachments) {
    info.format = formatOf(attachment.type);
    TRY_ASSIGN(target.colors.emplace_back(), gpu::makeTexture(device, info));
  }

  gpu::Draw draw{.program = program,
                 .inputs = {&probe.inputs},
                 .instances = probe.instances,
                 .depthClamp = probe.depthClamp};
  if (!variant.vertexInputs.empty()) {
    draw.mesh = probe.mesh;
    if (!draw.mesh) {
      TRY_ASSIGN(draw.mesh, gpu::makeMesh(device, gpu::fullScreenQuad()));
    }
  }
  gpu::Commands commands(device);
  commands.beginPass(target);
  commands.draw(draw);
  TRY(commands.submit());
  return readResult(target, attachments);
}

}  // namespace shadetrim
