// The constants and small functions of Unity's Common.hlsl.
#ifndef SHADETRIM_URP_MATH_HLSL
#define SHADETRIM_URP_MATH_HLSL

#include "../math.hlsl"

#define FOUR_PI 12.5663706143591729538
#define INV_TWO_PI 0.15915494309189533577
#define INV_FOUR_PI 0.07957747154594766788
#define INV_HALF_PI 0.63661977236758134308
#define PI_DIV_FOUR 0.78539816339744830961
#define LOG2_E 1.44269504088896340736
#define INV_SQRT2 0.70710678118654752440
#define FLT_INF asfloat(0x7F800000u)
#define UINT_MAX 0xFFFFFFFFu
#define INT_MAX 0x7FFFFFFF
#define REAL_EPS (REAL_IS_HALF ? HALF_EPS : FLT_EPS)
#define REAL_MIN (REAL_IS_HALF ? HALF_MIN : FLT_MIN)
#define REAL_MAX (REAL_IS_HALF ? HALF_MAX : FLT_MAX)

#define DEFINE_COMMON_MATH(T)                                                       \
    T Sq(T x) { return x * x; }                                                     \
    T Min3(T a, T b, T c) { return min(min(a, b), c); }                             \
    T Max3(T a, T b, T c) { return max(max(a, b), c); }                             \
    T PositivePow(T base, T power) { return pow(abs(base), power); }                \
    T SafePositivePow(T base, T power) { return pow(max(abs(base), FLT_EPS), power); } \
    void Swap(inout T a, inout T b) { T first = a; a = b; b = first; }

DEFINE_COMMON_MATH(float)
DEFINE_COMMON_MATH(float2)
DEFINE_COMMON_MATH(float3)
DEFINE_COMMON_MATH(float4)

float Avg3(float a, float b, float c) { return (a + b + c) / 3; }
float3 NLerp(float3 a, float3 b, float t) { return normalize(lerp(a, b, t)); }
float DegToRad(float angle) { return radians(angle); }
float RadToDeg(float angle) { return degrees(angle); }
float Length2(float3 v) { return dot(v, v); }
float SafeSqrt(float x) { return sqrt(max(x, 0.0)); }
float SafeDiv(float a, float b) { return a == b ? 1.0 : a / b; }
float SinFromCos(float cosine) { return sqrt(saturate(1 - cosine * cosine)); }
float CopySign(float x, float s) { return s >= 0 ? abs(x) : -abs(x); }
float FastSign(float s) { return CopySign(1.0, s); }
float Smoothstep01(float x) { return x * x * (3 - 2 * x); }
float Smootherstep01(float x) { return x * x * x * (x * (x * 6 - 15) + 10); }
float Remap(float fromA, float fromB, float toA, float toB, float x) { return lerp(toA, toB, (x - fromA) / (fromB - fromA)); }
float Remap01(float x, float inverseLength, float startOverLength) { return saturate(x * inverseLength - startOverLength); }
float Remap10(float x, float inverseLength, float endOverLength) { return saturate(endOverLength - x * inverseLength); }
float RangeRemap(float least, float most, float x) { return saturate((x - least) / (most - least)); }
float3 Orthonormalize(float3 tangent, float3 normal) { return normalize(tangent - dot(tangent, normal) * normal); }

// By the bits, since an optimizer may assume that x == x.
bool IsNaN(float x) { return (asuint(x) & 0x7FFFFFFFu) > 0x7F800000u; }
bool IsInf(float x) { return (asuint(x) & 0x7FFFFFFFu) == 0x7F800000u; }
bool IsFinite(float x) { return (asuint(x) & 0x7FFFFFFFu) < 0x7F800000u; }
bool AnyIsNaN(float2 v) { return IsNaN(v.x) || IsNaN(v.y); }
bool AnyIsNaN(float3 v) { return AnyIsNaN(v.xy) || IsNaN(v.z); }
bool AnyIsNaN(float4 v) { return AnyIsNaN(v.xy) || AnyIsNaN(v.zw); }

// Unity approximates these; here they are exact.
float FastACos(float x) { return acos(x); }
float FastACosPos(float x) { return acos(abs(x)); }
float FastASin(float x) { return asin(x); }
float FastATan(float x) { return atan(x); }
float FastAtan2(float y, float x) { return atan2(y, x); }

// Jimenez, "Next Generation Post Processing in Call of Duty: Advanced Warfare", SIGGRAPH 2014.
float InterleavedGradientNoise(float2 pixel, int frame)
{
    pixel += frame * float2(47, 17) * 0.695;
    return frac(52.9829189 * frac(dot(pixel, float2(0.06711056, 0.00583715))));
}

float PerceptualSmoothnessToPerceptualRoughness(float smoothness) { return 1 - smoothness; }
float PerceptualRoughnessToPerceptualSmoothness(float perceptualRoughness) { return 1 - perceptualRoughness; }
float PerceptualRoughnessToRoughness(float perceptualRoughness) { return perceptualRoughness * perceptualRoughness; }
float PerceptualSmoothnessToRoughness(float smoothness) { return Sq(1 - smoothness); }
float RoughnessToPerceptualRoughness(float roughness) { return sqrt(roughness); }
float RoughnessToPerceptualSmoothness(float roughness) { return 1 - sqrt(roughness); }
float LerpWhiteTo(float value, float t) { return lerp(1.0, value, t); }
float3 LerpWhiteTo(float3 value, float t) { return 1 + (value - 1) * t; }

float3 BlendNormal(float3 a, float3 b)
{
    return normalize(float3(a.xy + b.xy, a.z * b.z));
}

// Barre-Brisebois and Hill, "Blending in Detail", 2012.
float3 BlendNormalRNM(float3 base, float3 detail)
{
    base.z += 1;
    detail.xy = -detail.xy;
    return base * (dot(base, detail) / base.z) - detail;
}

#endif
