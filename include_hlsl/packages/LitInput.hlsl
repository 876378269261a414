// The properties of URP's Lit, for shaders that borrow its passes. graphs/lit.xml is the whole material.
#ifndef SHADETRIM_PACKAGES_LITINPUT_HLSL
#define SHADETRIM_PACKAGES_LITINPUT_HLSL

#include "SurfaceInput.hlsl"

cbuffer UnityPerMaterial
{
    float4 _BaseMap_ST;
    float4 _BaseColor;
    float4 _SpecColor;
    float4 _EmissionColor;
    float _Cutoff;
    float _Smoothness;
    float _Metallic;
    float _BumpScale;
    float _OcclusionStrength;
    float _Surface;
};

#endif
