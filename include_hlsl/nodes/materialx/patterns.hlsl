// Ramps and shapes for MaterialX's nodes.
#ifndef SHADETRIM_NODES_MATERIALX_PATTERNS_HLSL
#define SHADETRIM_NODES_MATERIALX_PATTERNS_HLSL

#include "../../math.hlsl"

// The kinds are: along u, around the middle, out from it in circles, and in squares.
float MxRampPosition(float2 uv, float kind)
{
    float2 p = uv - 0.5;
    return kind == 0 ? uv.x : kind == 1 ? atan2(p.x, p.y) / TWO_PI + 0.5 : kind == 2 ? length(p) * sqrt(2.0) : 2 * max(abs(p.x), abs(p.y));
}

// `ramp` holds the position, the interpolation (linear, smooth or step) and the number of colours in use.
float4 MxRampSpan(float4 before, float3 ramp, float span, float start, float end, float4 startColor, float4 endColor)
{
    float t = saturate((ramp.x - start) / max(end - start, 1e-20));
    float weight = ramp.y == 0 ? t : ramp.y == 1 ? t * t * (3 - 2 * t) : step(end, ramp.x);
    return span < ramp.z && ramp.x > start ? lerp(startColor, endColor, weight) : before;
}

float MxSegmentDistance(float2 p, float2 a, float2 b)
{
    float along = saturate(dot(p - a, b - a) / max(dot(b - a, b - a), FLT_MIN));
    return length(p - lerp(a, b, along));
}

float MxCircle(float2 p, float radius)
{
    return step(length(p), radius);
}

float MxCloverleaf(float2 p, float radius)
{
    float2 folded = float2(max(abs(p.x), abs(p.y)), min(abs(p.x), abs(p.y)));
    return MxCircle(folded - float2(radius / 2, 0), radius / 2);
}

float MxHexagon(float2 p, float radius)
{
    const float sin60 = 0.8660254;
    return step(max(abs(p.x), dot(abs(p), float2(0.5, sin60))), radius * sin60);
}

// From -1 to 1 across a cell. Staggering moves every other row by half a cell.
float2 MxBrickCell(float2 p, bool staggered)
{
    float shift = staggered ? frac(floor(p.y) / 2) : 0.0;
    return frac(p + float2(shift, 0)) * 2 - 1;
}

// The same, around the nearest centre, where staggered rows move closer, as in a honeycomb.
float2 MxPackedCell(float2 p, bool staggered)
{
    float2 period = float2(1, sqrt(3.0));
    float2 fromEven = (frac((p - 0.5) / period + 0.5) - 0.5) * period;
    float2 fromOdd = (frac((p - 0.5) / period) - 0.5) * period;
    float2 nearest = dot(fromEven, fromEven) <= dot(fromOdd, fromOdd) ? fromEven : fromOdd;
    return staggered ? nearest * 2 : frac(p) * 2 - 1;
}

float MxGrid(float2 cell, float thickness)
{
    return max(abs(cell.x), abs(cell.y)) > 1 - thickness ? 1.0 : 0.0;
}

float MxCrosshatch(float2 cell, float thickness)
{
    return step(abs(abs(cell.x) - abs(cell.y)) * sqrt(0.5), thickness);
}

#endif
