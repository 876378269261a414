#pragma once

#include <mutex>

#include "base/hash.h"
#include "preview/verify/compare.h"

namespace shadetrim {

/// Devices for the threads that draw. A software driver compiles shaders on its queue's one thread, so each
/// of ours needs a device of its own.
class DevicePool {
 public:
  /// Fails if there is no device.
  static Result<std::shared_ptr<DevicePool>> open(const gpu::DeviceOptions& options);
  const gpu::DeviceInfo& info() const { return info_; }

  Result<gpu::Device> take();
  void giveBack(gpu::Device device);

 private:
  gpu::DeviceOptions options_;
  gpu::DeviceInfo info_;
  std::mutex mutex_;
  std::vector<gpu::Device> idle_;
};

/// Draws the variants of one shader in the probe scenes, from any thread. Equal programs are drawn once.
class Painter {
 public:
  Painter(DevicePool& devices, ShaderReflection shader) : devices_(devices), shader_(std::move(shader)) {}

  /// `nudge` is added to the mesh's attributes.
  Result<std::shared_ptr<const Pictures>> paint(const Variant& variant, float nudge = 0);

 private:
  Result<Pictures> draw(const gpu::Device& device, const Variant& variant, float nudge);

  DevicePool& devices_;
  ShaderReflection shader_;
  std::mutex mutex_;
  std::map<gpu::Device, std::vector<Probe>> scenes_;
  std::map<Hash, std::shared_ptr<const Pictures>> painted_;
};

/// Without RelaxedPrecision, under which a driver may round two correct programs differently.
Variant atFullPrecision(Variant variant);

/// Equal for variants that must draw the same.
Hash identityOf(const Variant& variant);

}  // namespace shadetrim
