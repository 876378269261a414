// 2D lighting. The engine draws the lights of each blend style into a texture, and a sprite combines the four.
#ifndef SHADETRIM_SHAPE_LIGHTS_HLSL
#define SHADETRIM_SHAPE_LIGHTS_HLSL

#include "core.hlsl"
#include "debug_modes.hlsl"
#include "uniforms/shape_lights.hlsl"

struct SurfaceData2D
{
    half3 albedo;
    half alpha;
    half4 mask;
    half3 normalTS;
};

struct InputData2D
{
    float2 uv;
    float2 lightingUV;  // the screen UV
};

// One style's texel, whatever the keywords say. With it a "sight" light can drive a sprite's alpha.
half4 SampleShapeLight(int style, float2 lightingUV)
{
    half4 light;
    if (style == 0)
        light = _ShapeLightTexture0.SampleLevel(sampler_LinearClamp, lightingUV, 0);
    else if (style == 1)
        light = _ShapeLightTexture1.SampleLevel(sampler_LinearClamp, lightingUV, 0);
    else if (style == 2)
        light = _ShapeLightTexture2.SampleLevel(sampler_LinearClamp, lightingUV, 0);
    else
        light = _ShapeLightTexture3.SampleLevel(sampler_LinearClamp, lightingUV, 0);
    return light;
}

half3 BlendShapeLight(Texture2D lightTexture, half4 maskFilter, half4 invertedFilter, half4 blendFactors,
                      SurfaceData2D surfaceData, InputData2D inputData)
{
    half3 light = lightTexture.SampleLevel(sampler_LinearClamp, inputData.lightingUV, 0).rgb;
    if (any(maskFilter != 0))
        light *= dot(maskFilter, lerp(surfaceData.mask, 1 - surfaceData.mask, invertedFilter));
    return light * (surfaceData.albedo * blendFactors.x + blendFactors.y);
}

half4 ApplySpriteDebugOverride(half4 color, SurfaceData2D surfaceData)
{
    if (_DebugSceneOverrideMode != 0)
        color = _DebugColor;
    else if (_DebugMaterialMode == DEBUGMATERIALMODE_ALBEDO)
        color = half4(surfaceData.albedo, 1);
    else if (_DebugMaterialMode == DEBUGMATERIALMODE_ALPHA)
        color = half4((half3)surfaceData.alpha, 1);
    else if (_DebugMaterialMode == DEBUGMATERIALMODE_NORMAL_WORLD_SPACE || _DebugMaterialMode == DEBUGMATERIALMODE_NORMAL_TANGENT_SPACE)
        color = half4(surfaceData.normalTS * 0.5 + 0.5, 1);
    else if (_DebugMaterialMode == DEBUGMATERIALMODE_SPRITE_MASK)
        color = half4(surfaceData.mask.rgb, 1);
    else if (_DebugMaterialMode != 0)
        color = _DebugColorInvalidMode;
    return color;
}

// `styles` says how much each blend style lights this material. URP has no such choice.
half4 CombinedShapeLightShared(SurfaceData2D surfaceData, InputData2D inputData, half4 styles)
{
    if (surfaceData.alpha == 0)
        discard;

    half3 color = surfaceData.albedo;
    if (USE_SHAPE_LIGHT_TYPE_0 || USE_SHAPE_LIGHT_TYPE_1 || USE_SHAPE_LIGHT_TYPE_2 || USE_SHAPE_LIGHT_TYPE_3)
    {
        half3 lit = 0;
        if (USE_SHAPE_LIGHT_TYPE_0 && styles.x != 0)
            lit += styles.x * BlendShapeLight(_ShapeLightTexture0, _ShapeLightMaskFilter0, _ShapeLightInvertedFilter0, _ShapeLightBlendFactors0, surfaceData, inputData);
        if (USE_SHAPE_LIGHT_TYPE_1 && styles.y != 0)
            lit += styles.y * BlendShapeLight(_ShapeLightTexture1, _ShapeLightMaskFilter1, _ShapeLightInvertedFilter1, _ShapeLightBlendFactors1, surfaceData, inputData);
        if (USE_SHAPE_LIGHT_TYPE_2 && styles.z != 0)
            lit += styles.z * BlendShapeLight(_ShapeLightTexture2, _ShapeLightMaskFilter2, _ShapeLightInvertedFilter2, _ShapeLightBlendFactors2, surfaceData, inputData);
        if (USE_SHAPE_LIGHT_TYPE_3 && styles.w != 0)
            lit += styles.w * BlendShapeLight(_ShapeLightTexture3, _ShapeLightMaskFilter3, _ShapeLightInvertedFilter3, _ShapeLightBlendFactors3, surfaceData, inputData);
        color = lerp(color, lit * _HDREmulationScale, _UseSceneLighting);
    }
    half4 result = max(half4(color, surfaceData.alpha), 0.0);
    if (DEBUG_DISPLAY)
        result = ApplySpriteDebugOverride(result, surfaceData);
    return result;
}

half4 CombinedShapeLightShared(SurfaceData2D surfaceData, InputData2D inputData)
{
    return CombinedShapeLightShared(surfaceData, inputData, half4(1, 1, 1, 1));
}

#endif
