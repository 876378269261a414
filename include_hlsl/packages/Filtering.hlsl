// Cubic B-spline filtering.
#ifndef SHADETRIM_PACKAGES_FILTERING_HLSL
#define SHADETRIM_PACKAGES_FILTERING_HLSL

#include "../urp/core.hlsl"

// The weights of four texels in a row, for a point that lies t of the way from the second to the third.
float2 BSpline3Leftmost(float2 t) { return t * t * t / 6; }
float2 BSpline3MiddleLeft(float2 t) { return (1 + 3 * t * (1 + t * (1 - t))) / 6; }
float2 BSpline3MiddleRight(float2 t) { return BSpline3MiddleLeft(1 - t); }
float2 BSpline3Rightmost(float2 t) { return BSpline3Leftmost(1 - t); }

// A bilinear tap between two texels gives their weighted sum, so two taps an axis do for four texels.
// Sigg and Hadwiger, "Fast Third-Order Texture Filtering", GPU Gems 2, 2005.
void BicubicFilter(float2 t, out float2 weights[2], out float2 offsets[2])
{
    weights[0] = BSpline3Rightmost(t) + BSpline3MiddleRight(t);
    weights[1] = 1 - weights[0];
    offsets[0] = BSpline3MiddleRight(t) / weights[0] - 1;
    offsets[1] = BSpline3Leftmost(t) / weights[1] + 1;
}

// `size` is the width, the height and their inverses. There is one eye, so `slice` is not used.
float4 SampleTexture2DBicubic(Texture2D map, SamplerState mapSampler, float2 uv, float4 size, float2 maxUV, uint slice)
{
    float2 texel = uv * size.xy - 0.5;
    float2 weights[2], offsets[2];
    BicubicFilter(frac(texel), weights, offsets);
    float4 sum = 0;
    [unroll] for (int tap = 0; tap < 4; ++tap)
    {
        float2 center = floor(texel) + 0.5 + float2(offsets[tap & 1].x, offsets[tap >> 1].y);
        sum += weights[tap & 1].x * weights[tap >> 1].y * map.SampleLevel(mapSampler, min(center * size.zw, maxUV), 0);
    }
    return sum;
}

#endif
