// Parallax in one step (Kaneko et al., "Detailed Shape Representation with Parallax Mapping", 2001).
#ifndef SHADETRIM_PACKAGES_PARALLAXMAPPING_HLSL
#define SHADETRIM_PACKAGES_PARALLAXMAPPING_HLSL

#include "../urp/core.hlsl"

half3 GetViewDirectionTangentSpace(half4 tangentWS, half3 normalWS, half3 viewDirectionWS)
{
    float3x3 frame = CreateTangentToWorld(normalWS, tangentWS.xyz, FastSign(tangentWS.w));
    return mul(frame, viewDirectionWS) / length(normalWS);
}

// The 0.42 keeps the offset bounded at grazing angles.
half2 ParallaxOffset1Step(half height, half amplitude, half3 viewDirectionTS)
{
    half3 view = normalize(viewDirectionTS);
    return (height - 0.5) * amplitude * view.xy / (view.z + 0.42);
}

float2 ParallaxMapping(Texture2D heightMap, SamplerState mapSampler, half3 viewDirectionTS, half scale, float2 uv)
{
    return ParallaxOffset1Step(heightMap.Sample(mapSampler, uv).g, scale, viewDirectionTS);
}

#endif
