// URP's names for what MetaPass.hlsl holds.
#ifndef SHADETRIM_PACKAGES_METAINPUT_HLSL
#define SHADETRIM_PACKAGES_METAINPUT_HLSL

#include "../urp/lighting.hlsl"
#include "MetaPass.hlsl"

#define MetaInput UnityMetaInput
#define MetaFragment UnityMetaFragment

float4 MetaVertexPosition(float4 positionOS, float2 uv1, float2 uv2, float4 lightmapST, float4 dynamicLightmapST)
{
    return UnityMetaVertexPosition(positionOS.xyz, uv1, uv2, lightmapST, dynamicLightmapST);
}

#endif
