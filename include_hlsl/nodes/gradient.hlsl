// Gradients, laid out as custom functions expect them. They are constants, so the loops fold away.
#ifndef SHADETRIM_NODES_GRADIENT_HLSL
#define SHADETRIM_NODES_GRADIENT_HLSL

#include "color.hlsl"

struct Gradient
{
    int type;  // 0 blend, 1 fixed, 2 perceptual
    int colorsLength;
    int alphasLength;
    float4 colors[8];  // rgb, time
    float2 alphas[8];  // alpha, time
};

Gradient NewGradient(int type, int colorsLength, int alphasLength,
                     float4 c0, float4 c1, float4 c2, float4 c3, float4 c4, float4 c5, float4 c6, float4 c7,
                     float2 a0, float2 a1, float2 a2, float2 a3, float2 a4, float2 a5, float2 a6, float2 a7)
{
    Gradient gradient = {type, colorsLength, alphasLength, {c0, c1, c2, c3, c4, c5, c6, c7}, {a0, a1, a2, a3, a4, a5, a6, a7}};
    return gradient;
}

Gradient NodeWhiteGradient()
{
    return NewGradient(0, 1, 1, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0);
}

// Ottosson, "A perceptual color space for image processing", 2020. Oklab is a linear map of these cube roots, so
// mixing them is mixing in Oklab.
float3 NodeToPerceptual(float3 color)
{
    float3 cones = mul(float3x3(0.4122214708, 0.5363325363, 0.0514459929,
                                0.2119034982, 0.6806995451, 0.1073969566,
                                0.0883024619, 0.2817188376, 0.6299787005), color);
    return pow(max(cones, 0.0), 1.0 / 3);
}

float3 NodeFromPerceptual(float3 roots)
{
    return mul(float3x3(4.0767416621, -3.3077115913, 0.2309699292,
                        -1.2684380046, 2.6097574011, -0.3413193965,
                        -0.0041960863, -0.7034186147, 1.7076147010), roots * roots * roots);
}

// How far the time is from one key to the next.
float NodeKeyWeight(float time, float from, float to, bool isFixed)
{
    float weight = saturate((time - from) / max(to - from, 1e-9));
    return isFixed ? step(0.01, weight) : weight;
}

float4 NodeSampleGradient(Gradient gradient, float time)
{
    bool isFixed = gradient.type == 1;
    bool isPerceptual = gradient.type == 2;
    float3 color = isPerceptual ? NodeToPerceptual(gradient.colors[0].rgb) : gradient.colors[0].rgb;
    float alpha = gradient.alphas[0].x;
    [unroll] for (int i = 1; i < 8; i++)
    {
        float4 key = gradient.colors[i];
        if (isPerceptual)
            key.rgb = NodeToPerceptual(key.rgb);
        if (i < gradient.colorsLength)
            color = lerp(color, key.rgb, NodeKeyWeight(time, gradient.colors[i - 1].w, key.w, isFixed));
        if (i < gradient.alphasLength)
            alpha = lerp(alpha, gradient.alphas[i].x, NodeKeyWeight(time, gradient.alphas[i - 1].y, gradient.alphas[i].y, isFixed));
    }
    return float4(isPerceptual ? NodeFromPerceptual(color) : color, alpha);
}

#endif
