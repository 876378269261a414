// Fog by distance from the near plane. A fog factor is linear in depth, so it may be interpolated.
#ifndef SHADETRIM_FOG_HLSL
#define SHADETRIM_FOG_HLSL

#include "core.hlsl"

float ComputeFogFactorZ0ToFar(float depth)
{
    float factor = 0;
    if (FOG_LINEAR)
        factor = saturate(depth * unity_FogParams.z + unity_FogParams.w);
    else if (FOG_EXP || FOG_EXP2)
        factor = depth * unity_FogParams.x;  // URP takes x for both
    return factor;
}

// Clip z runs from near down to 0 with reversed Z, and from 0 up to far otherwise.
float ComputeFogFactor(float zPositionCS)
{
    float depth = UNITY_REVERSED_Z ? (1 - zPositionCS / _ProjectionParams.y) * _ProjectionParams.z : zPositionCS;
    return ComputeFogFactorZ0ToFar(max(depth, 0.0));
}

float ComputeFogFactorAt(float3 positionWS)
{
    return ComputeFogFactorZ0ToFar(max(-TransformWorldToView(positionWS).z - _ProjectionParams.y, 0.0));
}

// How much of a surface shows through: 1 without fog.
half ComputeFogIntensity(half fogFactor)
{
    half visible = 1;
    if (FOG_LINEAR)
        visible = fogFactor;
    else if (FOG_EXP)
        visible = saturate(exp2(-fogFactor));
    else if (FOG_EXP2)
        visible = saturate(exp2(-fogFactor * fogFactor));
    return visible;
}

half FogAmount(float3 positionWS)
{
    return 1 - ComputeFogIntensity(ComputeFogFactorAt(positionWS));
}

half3 MixFogColor(half3 color, half3 fogColor, half fogFactor)
{
    if (USE_FOG)
        color = lerp(fogColor, color, ComputeFogIntensity(fogFactor));
    return color;
}

half3 MixFog(half3 color, half fogFactor)
{
    return MixFogColor(color, unity_FogColor.rgb, fogFactor);
}

#endif
