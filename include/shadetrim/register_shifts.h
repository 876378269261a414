#pragma once

#include <cstdint>

namespace shadetrim {

/// What is added to the number of an HLSL register to give its binding, as by DXC's -fvk-b-shift and its kin.
struct RegisterShifts {
  uint32_t b = 0;
  uint32_t t = 128;
  uint32_t s = 256;
  uint32_t u = 384;
  /// Added too where only the fragment stage uses the resource. Direct3D gives each stage registers of its
  /// own, but in Vulkan the stages share their bindings.
  uint32_t fragment = 0;
};

}  // namespace shadetrim
