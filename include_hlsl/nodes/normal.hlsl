// Making and combining normals.
#ifndef SHADETRIM_NODES_NORMAL_HLSL
#define SHADETRIM_NODES_NORMAL_HLSL

#include "../normal_maps.hlsl"

// Barre-Brisebois and Hill, "Blending in Detail", 2012.
float3 NodeReorientNormal(float3 base, float3 detail)
{
    float3 t = base + float3(0, 0, 1);
    float3 u = float3(-detail.xy, detail.z);
    return t * dot(t, u) / t.z - u;
}

// Mikkelsen, "Bump Mapping Unparametrized Surfaces on the GPU", 2010.
float3 NodeNormalFromHeight(float height, float strength, float3 positionWS, float3 normalWS)
{
    float3 alongX = cross(ddy(positionWS), normalWS);
    float3 alongY = cross(normalWS, ddx(positionWS));
    float area = dot(ddx(positionWS), alongX);
    float3 slope = (alongX * ddx(height) + alongY * ddy(height)) * (area < 0 ? -1.0 : 1.0) / max(abs(area), 1.192e-15);
    return normalize(normalWS - strength * slope);
}

float3 NodeNormalFromTexture(Texture2D map, SamplerState mapSampler, float2 uv, float offset, float strength)
{
    float reach = 0.1 * offset * offset * offset;
    float2 beside = float2(map.Sample(mapSampler, uv + float2(reach, 0)).r, map.Sample(mapSampler, uv + float2(0, reach)).r);
    return normalize(float3((map.Sample(mapSampler, uv).r - beside) * strength, 1));
}

float4 NodeUnpackTangentLayer(float4 texel)
{
    return float4(UnpackNormal(texel), texel.a);
}

float4 NodeUnpackObjectLayer(float4 texel)
{
    return float4(UnpackNormalRGB(texel), texel.a);
}

#endif
