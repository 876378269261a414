// The four blend styles of 2D lighting. Each texture covers the screen and holds the sum of the style's lights.
#ifndef SHADETRIM_UNIFORMS_SHAPE_LIGHTS_HLSL
#define SHADETRIM_UNIFORMS_SHAPE_LIGHTS_HLSL

[[vk::binding(9, 0)]] cbuffer ShapeLights
{
    float4 _ShapeLightMaskFilter0;      // 1 in the channel of the sprite's mask that scales the light
    float4 _ShapeLightInvertedFilter0;  // 1 in a channel that is read as 1 - mask
    float4 _ShapeLightBlendFactors0;    // multiply (1, 0), additive (0, 1) or subtractive (0, -1)
    float4 _ShapeLightMaskFilter1;
    float4 _ShapeLightInvertedFilter1;
    float4 _ShapeLightBlendFactors1;
    float4 _ShapeLightMaskFilter2;
    float4 _ShapeLightInvertedFilter2;
    float4 _ShapeLightBlendFactors2;
    float4 _ShapeLightMaskFilter3;
    float4 _ShapeLightInvertedFilter3;
    float4 _ShapeLightBlendFactors3;
    float _HDREmulationScale;           // the textures hold light divided by this, to fit 8 bits
    float _UseSceneLighting;
};

[[vk::binding(32, 0)]] Texture2D _ShapeLightTexture0;
[[vk::binding(33, 0)]] Texture2D _ShapeLightTexture1;
[[vk::binding(34, 0)]] Texture2D _ShapeLightTexture2;
[[vk::binding(35, 0)]] Texture2D _ShapeLightTexture3;

#endif
