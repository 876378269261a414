// Percentage-closer filtering (Reeves et al., "Rendering Antialiased Shadows with Depth Maps", 1987).
// A tap is the hardware's bilinear blend of four depth comparisons, and 1 is lit.
#ifndef SHADETRIM_SHADOW_FILTER_HLSL
#define SHADETRIM_SHADOW_FILTER_HLSL

#include "types.hlsl"

#define SOFT_SHADOW_QUALITY_OFF 0
#define SOFT_SHADOW_QUALITY_LOW 1
#define SOFT_SHADOW_QUALITY_MEDIUM 2
#define SOFT_SHADOW_QUALITY_HIGH 3

struct ShadowSamplingData
{
    float4 shadowOffset0;
    float4 shadowOffset1;
    float4 shadowmapSize;
    float softShadowQuality;
};

float FilterFourTaps(Texture2D map, SamplerComparisonState compare, float3 coord, ShadowSamplingData sampling)
{
    return 0.25 * (map.SampleCmpLevelZero(compare, coord.xy + sampling.shadowOffset0.xy, coord.z) +
                   map.SampleCmpLevelZero(compare, coord.xy + sampling.shadowOffset0.zw, coord.z) +
                   map.SampleCmpLevelZero(compare, coord.xy + sampling.shadowOffset1.xy, coord.z) +
                   map.SampleCmpLevelZero(compare, coord.xy + sampling.shadowOffset1.zw, coord.z));
}

// The area of a tent of area 1 between its centre and t, where its feet are at -1 and 1.
float4 TentIntegral(float4 t)
{
    t = clamp(t, -1.0, 1.0);
    return t - 0.5 * t * abs(t);
}

// Along one axis, in texels. A texel weighs what the tent covers of it, and one bilinear tap, placed between two
// texels by their weights, reads both (Castano, "Shadow Mapping Summary", 2013).
void TentTaps(float center, float radius, out float4 positions, out float4 weights)
{
    float4 pairs = floor(center + 0.5) - (radius + 0.5) + float4(0, 2, 4, 6);
    float4 start = (pairs - center) / radius;
    float4 end = TentIntegral(start + 2 / radius);
    weights = end - TentIntegral(start);
    positions = pairs + 0.5 + (end - TentIntegral(start + 1 / radius)) / max(weights, 1e-6);
}

// A tent 5 texels wide in 9 taps, or 7 wide in 16.
float FilterTent(Texture2D map, SamplerComparisonState compare, float3 coord, float4 size, bool wide)
{
    float radius = wide ? 3.5 : 2.5;
    float4 u, v, columnWeights, rowWeights;
    TentTaps(coord.x * size.z, radius, u, columnWeights);
    TentTaps(coord.y * size.w, radius, v, rowWeights);
    u *= size.x;
    v *= size.y;

    float lit = 0;
    int rows = wide ? 4 : 3;
    for (int row = 0; row < rows; ++row)
    {
        float rowSum = columnWeights.x * map.SampleCmpLevelZero(compare, float2(u.x, v.x), coord.z) +
                       columnWeights.y * map.SampleCmpLevelZero(compare, float2(u.y, v.x), coord.z) +
                       columnWeights.z * map.SampleCmpLevelZero(compare, float2(u.z, v.x), coord.z);
        if (wide)
            rowSum += columnWeights.w * map.SampleCmpLevelZero(compare, float2(u.w, v.x), coord.z);
        lit += rowWeights.x * rowSum;
        // Rotating stays in registers, where indexing by row would go through memory.
        v = v.yzwx;
        rowWeights = rowWeights.yzwx;
    }
    return lit;
}

// Under _SHADOWS_SOFT each light chooses its quality. The three keywords of Unity 6 fix it for all.
float FilterShadowmap(Texture2D map, SamplerComparisonState compare, float3 coord, ShadowSamplingData sampling)
{
    float quality = sampling.softShadowQuality;
    float lit;
    if (_SHADOWS_SOFT_MEDIUM || _SHADOWS_SOFT_HIGH || (_SHADOWS_SOFT && quality >= SOFT_SHADOW_QUALITY_MEDIUM))
        lit = FilterTent(map, compare, coord, sampling.shadowmapSize,
                         _SHADOWS_SOFT_HIGH || (_SHADOWS_SOFT && quality >= SOFT_SHADOW_QUALITY_HIGH));
    else if (_SHADOWS_SOFT_LOW || (_SHADOWS_SOFT && quality >= SOFT_SHADOW_QUALITY_LOW))
        lit = FilterFourTaps(map, compare, coord, sampling);
    else
        lit = map.SampleCmpLevelZero(compare, coord.xy, coord.z);
    return lit;
}

// What lies outside the map's range of depth is lit.
float ApplyShadowStrength(float lit, float depth, float strength)
{
    return depth <= 0 || depth >= 1 ? 1.0 : lerp(1.0, lit, strength);
}

half SampleShadowmap(Texture2D map, SamplerComparisonState compare, float4 shadowCoord, ShadowSamplingData sampling,
                     float4 shadowParams, bool isPerspectiveProjection = true)
{
    float3 coord = isPerspectiveProjection ? shadowCoord.xyz / shadowCoord.w : shadowCoord.xyz;
    return ApplyShadowStrength(FilterShadowmap(map, compare, coord, sampling), coord.z, shadowParams.x);
}

#endif
