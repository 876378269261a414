// Where a caster's vertex goes: into a shadow map, or flat onto a plane.
#ifndef SHADETRIM_SHADOW_CASTING_HLSL
#define SHADETRIM_SHADOW_CASTING_HLSL

#include "uniforms/lighting.hlsl"

// Moves a caster away from the light, and inward where the light grazes it, so that it does not shadow itself
// (Holbert, "Saying Goodbye to Shadow Acne", GDC 2011). Both parts of the bias are negative.
float3 ApplyShadowBias(float3 positionWS, float3 normalWS, float3 lightDirection, float2 bias)
{
    return positionWS + lightDirection * bias.x + normalWS * (bias.y * (1 - saturate(dot(normalWS, lightDirection))));
}

float3 ApplyShadowBias(float3 positionWS, float3 normalWS, float3 lightDirection)
{
    return ApplyShadowBias(positionWS, normalWS, lightDirection, _ShadowBias.xy);
}

// Flattens casters that are nearer to a directional light than its near plane onto that plane, where they still cast.
float4 ApplyShadowClamping(float4 positionCS)
{
    positionCS.z = UNITY_REVERSED_Z ? min(positionCS.z, positionCS.w) : max(positionCS.z, 0.0);
    return positionCS;
}

float4 TransformWorldToShadowSlice(float3 positionWS, float3 normalWS, uint slice)
{
    float3 lightDirection = _ShadowCasterLight.xyz;
    if (_CASTING_PUNCTUAL_LIGHT_SHADOW)
        lightDirection = normalize(_ShadowCasterLight.xyz - positionWS);
    positionWS = ApplyShadowBias(positionWS, normalWS, lightDirection, _ShadowSliceBias[slice].xy);
    float4 positionCS = mul(_ShadowSliceWorldToClip[slice], float4(positionWS, 1));
    if (!_CASTING_PUNCTUAL_LIGHT_SHADOW)
        positionCS = ApplyShadowClamping(positionCS);
    return positionCS;
}

// Slides a point along the main light onto the plane (Blinn, "Me and My (Fake) Shadow", 1988).
// w is negative if it casts nothing: it is under the plane, or the light is.
float4 ProjectOntoShadowPlane(float3 positionWS)
{
    const float lowestSun = 0.01;  // a lower one would stretch shadows without end
    float height = dot(positionWS, _PlanarShadowPlane.xyz) - _PlanarShadowPlane.w;
    float rise = dot(_MainLightPosition.xyz, _PlanarShadowPlane.xyz);
    return float4(positionWS - _MainLightPosition.xyz * (height / max(rise, lowestSun)), rise < lowestSun ? -1.0 : height);
}

#endif
