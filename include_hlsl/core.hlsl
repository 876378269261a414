// What every shader starts with.
#ifndef SHADETRIM_CORE_HLSL
#define SHADETRIM_CORE_HLSL

#include "normal_maps.hlsl"
#include "textures.hlsl"
#include "uniforms/lighting.hlsl"
#include "view.hlsl"

#endif
