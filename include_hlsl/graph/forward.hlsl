// From a graph's outputs to the arguments of the UniversalFragment functions, and from their result to the target.
#ifndef SHADETRIM_GRAPH_FORWARD_HLSL
#define SHADETRIM_GRAPH_FORWARD_HLSL

#include "../debug_modes.hlsl"
#include "../fog.hlsl"
#include "../input_data.hlsl"
#include "../surface_data.hlsl"
#include "fragment_stage.hlsl"

SurfaceData ToSurfaceData(SurfaceDescription surface)
{
    SurfaceData surfaceData;
    surfaceData.albedo = surface.BaseColor;
    surfaceData.specular = _SPECULAR_SETUP || _SPECULAR_COLOR || _SPECGLOSSMAP ? surface.Specular : float3(0, 0, 0);
    surfaceData.metallic = saturate(surface.Metallic);
    surfaceData.smoothness = saturate(surface.Smoothness);
    surfaceData.normalTS = surface.NormalTS;
    surfaceData.emission = surface.Emission;
    surfaceData.occlusion = surface.Occlusion;
    surfaceData.alpha = _SURFACE_TYPE_TRANSPARENT ? saturate(surface.Alpha) : 1.0;
    surfaceData.clearCoatMask = saturate(surface.CoatMask);
    surfaceData.clearCoatSmoothness = saturate(surface.CoatSmoothness);
    return surfaceData;
}

InputData ToInputData(GeometryInputs IN, SurfaceDescription surface)
{
    InputData inputData = (InputData)0;
    inputData.positionWS = IN.WorldSpacePosition;
    inputData.normalWS = SurfaceNormalWS(IN, surface);
    inputData.viewDirectionWS = IN.WorldSpaceViewDirection;
    inputData.normalizedScreenSpaceUV = IN.NDCPosition;
    if (DEBUG_DISPLAY)
        inputData.tangentToWorld[2] = IN.WorldSpaceNormal;
    return inputData;
}

half4 ApplyFog(half4 color, float3 positionWS)
{
    if (USE_FOG && !(DEBUG_DISPLAY && IsAnyDebugModeActive()))
        color.rgb = MixFog(color.rgb, ComputeFogFactorAt(positionWS));
    return color;
}

#endif
