// What a pixel is made of.
#ifndef SHADETRIM_SURFACE_DATA_HLSL
#define SHADETRIM_SURFACE_DATA_HLSL

#include "types.hlsl"

struct SurfaceData
{
    half3 albedo;
    half3 specular;
    half metallic;
    half smoothness;
    half3 normalTS;
    half3 emission;
    half occlusion;
    half alpha;
    half clearCoatMask;
    half clearCoatSmoothness;
};

#endif
