#include "preview/verify/painter.h"

#include <cstdlib>

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/system.h"
#include "compiler/spirv/declarations.h"
#include "compiler/spirv/interface.h"
#include "preview/gpu/lavapipe.h"
#include "preview/verify/probe_scenes.h"

namespace shadetrim {
namespace {

constexpr size_t maxRememberedPictures = 256;  // half a megabyte each
constexpr uint64_t probeVaryingSeed = 1;

/// Gives colours to each depth texture of the shader that this variant does not compare with.
Variant withUncomparedTextures(Variant variant, const ShaderReflection& shader) {
  const auto isDepths = [&](const UsedResource& used) {
    const std::string name = used.resource.name.substr(0, used.resource.name.find(':'));
    return used.resource.shape != TextureShape::None &&
           std::ranges::any_of(shader.resources,
                               [&](const Resource& r) { return r.comparison && r.name == name; });
  };
  // A plain build may compare in code that has no effect. Under a name that is not seeded, it gets a
  // stand-in.
  for (UsedResource& used : variant.resources) {
    if (used.resource.comparison && used.resource.shape != TextureShape::None && !isDepths(used))
      used.resource.name.insert(0, "unused/");
  }
  if (std::ranges::none_of(variant.resources, isDepths)) return variant;
  std::set<std::pair<uint32_t, uint32_t>> compared;
  for (const Words* program : {&variant.vertex, &variant.fragment}) {
    if (program->empty()) continue;
    const Interface interface = readInterface(*program, {});
    for (const auto& [id, resource] : interface.resources) {
      if (resource.comparison) compared.emplace(resource.set, resource.binding);
    }
  }
  for (UsedResource& used : variant.resources) {
    Resource& texture = used.resource;
    if (!isDepths(used) || texture.count != 1 || compared.contains({texture.set, texture.binding})) continue;
    texture.comparison = false;
    texture.name.insert(std::min(texture.name.find(':'), texture.name.size()), uncomparedSuffix);
  }
  return variant;
}

}  // namespace

Result<std::shared_ptr<DevicePool>> DevicePool::open(const gpu::DeviceOptions& options) {
  gpu::prepareLavapipeForHalfArithmetic();
  // The probe is small, so nearly all the time goes into compiling.
  if (!std::getenv("GALLIVM_PERF")) setEnvironmentVariable("GALLIVM_PERF", "nopt");
  auto pool = std::make_shared<DevicePool>();
  pool->options_ = options;
  TRY_ASSIGN(gpu::Device first, pool->take());
  pool->info_ = gpu::infoOf(first);
  pool->giveBack(std::move(first));
  return pool;
}

Result<gpu::Device> DevicePool::take() {
  const std::scoped_lock lock(mutex_);
  if (idle_.empty()) return gpu::openDevice(options_);
  gpu::Device device = std::move(idle_.back());
  idle_.pop_back();
  return device;
}

void DevicePool::giveBack(gpu::Device device) {
  const std::scoped_lock lock(mutex_);
  idle_.push_back(std::move(device));
}

Hash identityOf(const Variant& variant) {
  std::string parts = hashOf(bytesOf(variant.vertex)).hex() + hashOf(bytesOf(variant.fragment)).hex();
  for (const RuntimeKeyword& keyword : variant.runtimeKeywords) parts += keyword.on ? '1' : '0';
  for (const UsedResource& used : variant.resources) {
    parts += fmt::format(" {} {} {}", used.resource.name, used.resource.set, used.resource.binding);
  }
  return hashOf(parts);
}

Variant atFullPrecision(Variant variant) {
  for (std::vector<uint32_t>* program : {&variant.vertex, &variant.fragment}) {
    if (program->empty()) continue;
    *program = rewriteModule(*program, [](uint32_t op, std::span<const uint32_t> operands, auto& copy) {
      const bool relaxes = (op == SpvOpDecorate && operands[1] == SpvDecorationRelaxedPrecision) ||
                           (op == SpvOpMemberDecorate && operands[2] == SpvDecorationRelaxedPrecision);
      if (!relaxes) appendInstruction(copy, op, operands);
    });
  }
  return variant;
}

Result<Pictures> Painter::draw(const gpu::Device& device, const Variant& variant, float nudge) {
  std::unique_lock lock(mutex_);
  std::vector<Probe>& scenes = scenes_[device];  // only the thread that holds the device touches them
  lock.unlock();
  if (scenes.empty()) {
    TRY_ASSIGN(scenes, probeScenes(device, shader_));
  }
  gpu::Mesh mesh = scenes[0].mesh;
  if (nudge != 0) {
    TRY_ASSIGN(mesh, gpu::makeMesh(device, probeShape(nudge)));
  }
  TRY_ASSIGN(const gpu::Program program,
             makeProbeProgram(device, shader_, withUncomparedTextures(atFullPrecision(variant), shader_),
                              probeVaryingSeed));
  Pictures pictures;
  for (Probe scene : scenes) {
    scene.mesh = mesh;
    TRY_ASSIGN(pictures.emplace_back(), drawProbe(program, scene));
  }
  return pictures;
}

Result<std::shared_ptr<const Pictures>> Painter::paint(const Variant& variant, float nudge) {
  const Hash identity = hashOf(fmt::format("{} {}", identityOf(variant).hex(), nudge));
  {
    const std::scoped_lock lock(mutex_);
    if (const auto found = painted_.find(identity); found != painted_.end()) return found->second;
  }
  TRY_ASSIGN(gpu::Device device, devices_.take());
  Result<Pictures> pictures = draw(device, variant, nudge);
  devices_.giveBack(std::move(device));
  TRY(pictures);
  const std::scoped_lock lock(mutex_);
  if (painted_.size() == maxRememberedPictures) painted_.clear();
  return painted_[identity] = std::make_shared<const Pictures>(*std::move(pictures));
}

}  // namespace shadetrim
