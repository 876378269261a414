// The normal encodings of Unity's Packing.hlsl.
#ifndef SHADETRIM_URP_PACKING_HLSL
#define SHADETRIM_URP_PACKING_HLSL

#include "../math.hlsl"
#include "../normal_maps.hlsl"

#define UnpackNormalMapRGorAG UnpackNormalmapRGorAG  // as Unity 6 spells it

// From -1 to 1.
float2 PackNormalOctQuadEncode(float3 normal)
{
    return OctahedralUV(normal) * 2 - 1;
}

float3 UnpackNormalOctQuadEncode(float2 p)
{
    float z = 1 - abs(p.x) - abs(p.y);
    float2 away = step(0.0, p) * 2 - 1;
    return normalize(float3(p - away * max(-z, 0.0), z));
}

#endif
