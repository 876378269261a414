// Value, gradient and cellular noise. `legacy` is a constant that picks the hash of Unity's older nodes.
#ifndef SHADETRIM_NODES_NOISE_HLSL
#define SHADETRIM_NODES_NOISE_HLSL

#include "hash.hlsl"

// The corners are (0, 0), (1, 0), (0, 1), (1, 1).
float NodeMixCorners(float4 corners, float2 weight)
{
    float2 rows = lerp(corners.xz, corners.yw, weight.x);
    return lerp(rows.x, rows.y, weight.y);
}

float NodeCornerValue(float2 corner, bool legacy)
{
    return legacy ? NodeSineHash(corner) : NodeIntegerHash(corner).x;
}

float NodeValueNoise(float2 p, bool legacy)
{
    float2 cell = floor(p);
    float2 f = p - cell;
    float4 corners = float4(NodeCornerValue(cell, legacy), NodeCornerValue(cell + float2(1, 0), legacy),
                            NodeCornerValue(cell + float2(0, 1), legacy), NodeCornerValue(cell + 1, legacy));
    return NodeMixCorners(corners, f * f * (3 - 2 * f));
}

float NodeSimpleNoise(float2 p, bool legacy)
{
    return NodeValueNoise(p, legacy) / 8 + NodeValueNoise(p / 2, legacy) / 4 + NodeValueNoise(p / 4, legacy) / 2;
}

float NodeCornerSlope(float2 cell, float2 f, float2 corner, bool legacy)
{
    float h = legacy ? NodePermutationHash(cell + corner) : NodeIntegerHash(cell + corner).x;
    return dot(normalize(float2(h - floor(h + 0.5), abs(h) - 0.5)), f - corner);
}

// Perlin, "Improving Noise", 2002.
float NodeGradientNoise(float2 p, bool legacy)
{
    float2 cell = floor(p);
    float2 f = p - cell;
    float4 corners = float4(NodeCornerSlope(cell, f, float2(0, 0), legacy), NodeCornerSlope(cell, f, float2(1, 0), legacy),
                            NodeCornerSlope(cell, f, float2(0, 1), legacy), NodeCornerSlope(cell, f, float2(1, 1), legacy));
    return NodeMixCorners(corners, f * f * f * (f * (f * 6 - 15) + 10)) + 0.5;
}

// The distance to the nearest point, and that point's x within its cell.
// Worley, "A Cellular Texture Basis Function", 1996.
float2 NodeVoronoi(float2 p, float angleOffset, bool legacy)
{
    float2 cell = floor(p);
    float2 nearest = float2(8, 0);
    for (int y = -1; y <= 1; y++)
    {
        for (int x = -1; x <= 1; x++)
        {
            float2 neighbor = float2(x, y);
            float2 angles = angleOffset * (legacy ? NodeSinePairHash(cell + neighbor) : NodeIntegerHash(cell + neighbor));
            float2 within = 0.5 + 0.5 * float2(sin(angles.y), cos(angles.x));
            float gap = distance(neighbor + within, p - cell);
            nearest = gap < nearest.x ? float2(gap, within.x) : nearest;
        }
    }
    return nearest;
}

#endif
