// Small functions that several subjects share.
#ifndef SHADETRIM_MATH_HLSL
#define SHADETRIM_MATH_HLSL

#include "types.hlsl"

#define PI 3.14159265358979323846
#define TWO_PI 6.28318530717958647693
#define HALF_PI 1.57079632679489661923
#define INV_PI 0.31830988618379067154

// Gives zero for a zero vector, where normalize gives NaN.
float3 SafeNormalize(float3 v)
{
    return v * rsqrt(max(dot(v, v), FLT_MIN));
}

half Pow4(half x)
{
    half square = x * x;
    return square * square;
}

// The weights of ITU-R BT.709, for linear colour.
half Luminance(half3 color)
{
    return dot(color, half3(0.2126729, 0.7151522, 0.0721750));
}

// A direction as a point of the unit square, with +z at its centre.
// Cigolle et al., "A Survey of Efficient Representations for Independent Unit Vectors", 2014.
float2 OctahedralUV(float3 direction)
{
    float3 p = direction / max(dot(abs(direction), float3(1, 1, 1)), 1e-6);
    float2 away = step(0.0, p.xy) * 2 - 1;
    return (p.xy + away * saturate(-p.z)) * 0.5 + 0.5;
}

#endif
