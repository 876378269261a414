// A surface that shows its own colour.
#ifndef SHADETRIM_UNLIT_HLSL
#define SHADETRIM_UNLIT_HLSL

#include "debug_display.hlsl"

half4 UniversalFragmentUnlit(InputData inputData, SurfaceData surfaceData)
{
    if (DEBUG_DISPLAY)
        ApplyDebugLightingMode(inputData, surfaceData);
    half4 color = half4(surfaceData.albedo + surfaceData.emission, surfaceData.alpha);
    if (DEBUG_DISPLAY)
        color = ApplyDebugOverride(color, inputData, surfaceData);
    return color;
}

half4 UniversalFragmentUnlit(InputData inputData, half3 color, half alpha)
{
    SurfaceData surfaceData = (SurfaceData)0;
    surfaceData.albedo = color;
    surfaceData.alpha = alpha;
    surfaceData.normalTS = half3(0, 0, 1);
    surfaceData.smoothness = 1;
    surfaceData.occlusion = 1;
    return UniversalFragmentUnlit(inputData, surfaceData);
}

#endif
