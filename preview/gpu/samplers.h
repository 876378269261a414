#pragma once

#include "preview/gpu/objects.h"

namespace shadetrim::gpu {

/// The sampler that a draw binds for this resource, as Inputs::samplers describes. The device owns it.
Result<VkSampler> samplerFor(DeviceObject& device, const Resource& resource, const ShaderReflection& shader,
                             std::span<const Inputs* const> layers);

}  // namespace shadetrim::gpu
