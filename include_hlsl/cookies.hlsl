// A cookie is a picture that a light shines through.
#ifndef SHADETRIM_COOKIES_HLSL
#define SHADETRIM_COOKIES_HLSL

#include "math.hlsl"
#include "uniforms/camera.hlsl"
#include "uniforms/lighting.hlsl"

half3 SampleMainLightCookie(float3 positionWS)
{
    float2 uv = mul(_MainLightWorldToLight, float4(positionWS, 1)).xy * 0.5 + 0.5;
    return _MainLightCookieTexture.Sample(sampler_LinearRepeat, uv).rgb;
}

half3 SampleAdditionalLightCookie(int lightIndex, float3 positionWS)
{
    float4 rect = _AdditionalLightsCookieAtlasUVRects[lightIndex];
    float3 color = 1;
    if (rect.x != 0)
    {
        float4 positionLS = mul(_AdditionalLightsWorldToLights[lightIndex], float4(positionWS, 1));
        bool isDirectional = _AdditionalLightsPosition[lightIndex].w == 0;
        bool isSpot = _AdditionalLightsAttenuation[lightIndex].z != 0;
        float2 projected = positionLS.xy / max(positionLS.w, 1e-6) * 0.5 + 0.5;
        float2 uv = isDirectional ? frac(projected) : isSpot ? saturate(projected) : OctahedralUV(positionLS.xyz);
        // Neighbouring pixels may be at different lights, so there are no derivatives to choose a mip by.
        color = _AdditionalLightsCookieAtlasTexture.SampleLevel(sampler_LinearClamp, uv * rect.xy + rect.zw, 0).rgb;
    }
    return color;
}

#endif
