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

// For normals with z >= 0: the upper half of the octahedron, turned by 45 degrees to fill the square.
float2 PackNormalHemiOctEncode(float3 normal)
{
    float2 p = normal.xy / (abs(normal.x) + abs(normal.y) + abs(normal.z));
    return float2(p.x + p.y, p.x - p.y);
}

float3 UnpackNormalHemiOctEncode(float2 square)
{
    float2 p = float2(square.x + square.y, square.x - square.y) / 2;
    return normalize(float3(p, 1 - abs(p.x) - abs(p.y)));
}

// Two values from 0 to 1, of 12 bits each: their low bytes, then a byte with their high bits.
float3 PackFloat2To888(float2 value)
{
    uint2 bits = uint2(value * 4095.5);
    return float3(bits & 255u, (bits.x >> 8) | (bits.y >> 8 << 4)) / 255;
}

float2 Unpack888ToFloat2(float3 packed)
{
    uint3 bytes = uint3(packed * 255.5);
    return float2(bytes.xy | (uint2(bytes.z & 15u, bytes.z >> 4) << 8)) / 4095;
}

#endif
