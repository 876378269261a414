// The terms of a pixel's light, kept apart until the end so that DEBUG_DISPLAY can leave some out.
#ifndef SHADETRIM_LIGHTING_DATA_HLSL
#define SHADETRIM_LIGHTING_DATA_HLSL

#include "debug_display.hlsl"

struct LightingData
{
    half3 giColor;
    half3 mainLightColor;
    half3 additionalLightsColor;
    half3 vertexLightingColor;
    half3 emissionColor;
};

half3 KeepIfDebugged(int feature, half3 term)
{
    return IsLightingFeatureEnabled(feature) ? term : half3(0, 0, 0);
}

half4 CalculateFinalColor(LightingData lighting, InputData inputData, SurfaceData surfaceData, AmbientOcclusionFactor aoFactor)
{
    if (DEBUG_DISPLAY)
    {
        lighting.giColor = KeepIfDebugged(DEBUGLIGHTINGFEATUREFLAGS_GLOBAL_ILLUMINATION, lighting.giColor);
        lighting.mainLightColor = KeepIfDebugged(DEBUGLIGHTINGFEATUREFLAGS_MAIN_LIGHT, lighting.mainLightColor);
        lighting.additionalLightsColor = KeepIfDebugged(DEBUGLIGHTINGFEATUREFLAGS_ADDITIONAL_LIGHTS, lighting.additionalLightsColor);
        lighting.vertexLightingColor = KeepIfDebugged(DEBUGLIGHTINGFEATUREFLAGS_VERTEX_LIGHTING, lighting.vertexLightingColor);
        lighting.emissionColor = KeepIfDebugged(DEBUGLIGHTINGFEATUREFLAGS_EMISSION, lighting.emissionColor);
        if (_DebugLightingFeatureFlags == DEBUGLIGHTINGFEATUREFLAGS_AMBIENT_OCCLUSION)
            lighting.giColor = aoFactor.indirectAmbientOcclusion;
    }
    half3 light = lighting.giColor + lighting.mainLightColor + lighting.emissionColor;
    if (USE_PIXEL_LIGHTS)
        light += lighting.additionalLightsColor;
    if (USE_VERTEX_LIGHTS)
        light += lighting.vertexLightingColor;
    if (REAL_IS_HALF)
        light = min(light, HALF_MAX);
    half4 color = half4(light, surfaceData.alpha);
    if (DEBUG_DISPLAY)
        color = ApplyDebugOverride(color, inputData, surfaceData);
    return color;
}

#endif
