// Noise for MaterialX's nodes, four channels at once. The hash is ours, so the patterns are not the reference's.
#ifndef SHADETRIM_NODES_MATERIALX_NOISE_HLSL
#define SHADETRIM_NODES_MATERIALX_NOISE_HLSL

#include "../vector.hlsl"

#define MX_MOST_OCTAVES 24

// Odd multipliers spread the coordinates, and the finalizer of Appleby's MurmurHash3 mixes them.
uint4 MxHash(uint3 key)
{
    uint seed = key.x * 0x9E3779B1u ^ key.y * 0x7FEB352Du ^ key.z * 0x846CA68Bu;
    uint4 h = seed + uint4(0x243F6A88u, 0x85A308D3u, 0x13198A2Eu, 0x03707344u);
    h = (h ^ (h >> 16)) * 0x85EBCA6Bu;
    h = (h ^ (h >> 13)) * 0xC2B2AE35u;
    return h ^ (h >> 16);
}

uint4 MxHashCell(float3 p)
{
    return MxHash(asuint(int3(floor(p))));
}

float4 MxUnitInterval(uint4 h)
{
    return float4(h >> 8) / 16777216.0;
}

float4 MxCellNoise(float3 p)
{
    return MxUnitInterval(MxHashCell(p));
}

// Inputs within 1/4096 of each other mostly give one result, so that rounding does not speckle a flat area.
float4 MxRandom(float input, float seed)
{
    float scaled = floor(input * 4096 + 0.5);
    return MxCellNoise(float3(frac(scaled / 65536) * 65536, scaled / 65536, seed));
}

float4 MxSignOfBit(uint4 h, uint bit)
{
    return float4((h >> bit) & 1u) * 2 - 1;
}

// Eight gradients, a knight's move each.
float4 MxCornerSlope(float2 cell, float2 f, float2 corner)
{
    uint4 h = MxHashCell(float3(cell + corner, 0));
    float4 steep = float4(h & 1u);
    return MxSignOfBit(h, 1) * (1 + steep) * (f.x - corner.x) + MxSignOfBit(h, 2) * (2 - steep) * (f.y - corner.y);
}

// Twelve gradients, toward the edges of a cube.
float4 MxCornerSlope(float3 cell, float3 f, float3 corner)
{
    uint4 h = MxHashCell(cell + corner);
    float4 unused = floor(MxUnitInterval(h) * 3);
    float3 d = f - corner;
    return MxSignOfBit(h, 0) * min(unused, 1.0) * d.x + MxSignOfBit(h, 1) * abs(unused - 1) * d.y +
           MxSignOfBit(h, 2) * min(2 - unused, 1.0) * d.z;
}

float3 MxFade(float3 f)
{
    return f * f * f * (f * (f * 6 - 15) + 10);
}

// Perlin, "Improving Noise", 2002. Both forms are scaled to lie within -1 to 1.
float4 MxPerlin(float2 p)
{
    float2 cell = floor(p);
    float2 f = p - cell;
    float3 w = MxFade(float3(f, 0));
    return 0.66 * lerp(lerp(MxCornerSlope(cell, f, float2(0, 0)), MxCornerSlope(cell, f, float2(1, 0)), w.x),
                       lerp(MxCornerSlope(cell, f, float2(0, 1)), MxCornerSlope(cell, f, float2(1, 1)), w.x), w.y);
}

float4 MxPerlinLayer(float3 cell, float3 f, float3 w, float z)
{
    return lerp(lerp(MxCornerSlope(cell, f, float3(0, 0, z)), MxCornerSlope(cell, f, float3(1, 0, z)), w.x),
                lerp(MxCornerSlope(cell, f, float3(0, 1, z)), MxCornerSlope(cell, f, float3(1, 1, z)), w.x), w.y);
}

float4 MxPerlin(float3 p)
{
    float3 cell = floor(p);
    float3 f = p - cell;
    float3 w = MxFade(f);
    return 0.96 * lerp(MxPerlinLayer(cell, f, w, 0), MxPerlinLayer(cell, f, w, 1), w.z);
}

#define MX_DEFINE_FRACTAL(Point)                                                 \
    float4 MxFractal(Point p, float octaves, float lacunarity, float diminish)   \
    {                                                                            \
        float4 sum = 0;                                                          \
        float amplitude = 1;                                                     \
        for (int i = 0; i < min(int(octaves), MX_MOST_OCTAVES); i++)             \
        {                                                                        \
            sum += amplitude * MxPerlin(p);                                      \
            amplitude *= diminish;                                               \
            p *= lacunarity;                                                     \
        }                                                                        \
        return sum;                                                              \
    }

MX_DEFINE_FRACTAL(float2)
MX_DEFINE_FRACTAL(float3)

// The distances to the three nearest points, one point a cell. In two dimensions p.z is 0.
// Worley, "A Cellular Texture Basis Function", 1996.
float3 MxNearestPoints(float3 p, int dimensions, float jitter, out float3 nearestCell)
{
    float3 home = floor(p);
    float3 used = float3(1, 1, dimensions - 2);
    float3 nearest = 1e6;
    nearestCell = home;
    for (int i = 0; i < (dimensions == 2 ? 9 : 27); i++)
    {
        float3 neighbor = (float3(i % 3, i / 3 % 3, i / 9) - 1) * used;
        float3 toPoint = (neighbor + 0.5 + (MxCellNoise(home + neighbor).yzw - 0.5) * jitter - (p - home)) * used;
        float squared = dot(toPoint, toPoint);
        nearestCell = squared < nearest.x ? home + neighbor : nearestCell;
        nearest = min(nearest, max(squared, float3(0, nearest.xy)));
    }
    return sqrt(nearest);
}

float3 MxWorley(float3 p, int dimensions, float jitter, float style)
{
    float3 cell;
    float3 distances = MxNearestPoints(p, dimensions, jitter, cell);
    return style == 1 ? MxCellNoise(cell).xyz : distances;
}

float MxUnifiedNoise(float3 p, int dimensions, float kind, float jitter, float style, float octaves, float lacunarity, float diminish)
{
    // The other kinds have no points to move, so a jitter other than 1 turns their lattice.
    float3 turned = float3(NodeTurn(p.xy, (1 - jitter) * 1000), p.z);
    float result;
    if (kind == 0)
        result = (dimensions == 2 ? MxPerlin(turned.xy).x : MxPerlin(turned).x) * 0.5 + 0.5;
    else if (kind == 1)
        result = MxCellNoise(turned).x;
    else if (kind == 2)
        result = MxWorley(p, dimensions, jitter, style).x;
    else
        result = MxFractal(turned, octaves, lacunarity, diminish).x;
    return result;
}

// Four random numbers for the flake at p, or zeros between flakes.
float4 MxFlake(float3 p, int dimensions, float coverage)
{
    float3 cell;
    MxNearestPoints(p, dimensions, 1, cell);
    return MxCellNoise(cell).x < coverage ? MxUnitInterval(MxHash(MxHashCell(cell).xyz)) : float4(0, 0, 0, 0);
}

// Draws a normal from the GGX distribution.
float3 MxFlakeNormal(float2 random, float roughness, float3 tangent, float3 bitangent, float3 normal)
{
    float2 slope = NodeTurn(float2(roughness * roughness * sqrt(random.x / (1 - random.x)), 0), random.y * TWO_PI);
    return normalize(tangent * slope.x + bitangent * slope.y + normal);
}

#endif
