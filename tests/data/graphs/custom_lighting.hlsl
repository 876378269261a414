// Custom lighting as tutorials teach it: a guard, preview stubs, both precisions, URP's keywords and macros.
#ifndef TOON_LIGHTS_INCLUDED
#define TOON_LIGHTS_INCLUDED

#pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE _MAIN_LIGHT_SHADOWS_SCREEN
#pragma multi_compile _ _ADDITIONAL_LIGHTS_VERTEX _ADDITIONAL_LIGHTS
#pragma multi_compile_fragment _ _SHADOWS_SOFT

#ifndef SHADERGRAPH_PREVIEW
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
#include "Packages/com.unity.render-pipelines.universal/Editor/ShaderGraph/Includes/ShaderPass.hlsl"
#if (SHADERPASS != SHADERPASS_FORWARD)
#undef REQUIRES_VERTEX_SHADOW_COORD_INTERPOLATOR
#endif
#endif

float Bands(float light) { return floor(light * _Bands) / _Bands; }
half Bands(half light) { return floor(light * _Bands) / _Bands; }

void Sun_float(float3 WorldPos, out float3 Direction, out float3 Color, out float Shadow)
{
#if SHADERGRAPH_PREVIEW
    Direction = normalize(float3(1, 1, 0));
    Color = Shadow = 1;
#else
#if defined(_MAIN_LIGHT_SHADOWS_SCREEN) && !defined(_SURFACE_TYPE_TRANSPARENT)
    float4 coord = ComputeScreenPos(TransformWorldToHClip(WorldPos));
#else
    float4 coord = TransformWorldToShadowCoord(WorldPos);
#endif
    Light sun = GetMainLight(coord);
    Direction = sun.direction;
    Color = sun.color;
    Shadow = sun.shadowAttenuation * sun.distanceAttenuation;
#endif
}

void Sun_half(half3 WorldPos, out half3 Direction, out half3 Color, out half Shadow)
{
    Sun_float(WorldPos, Direction, Color, Shadow);
}

void RawShadow_float(float3 WorldPos, out float Shadow)
{
    ShadowSamplingData sampling = GetMainLightShadowSamplingData();
    Shadow = SampleShadowmap(TransformWorldToShadowCoord(WorldPos), TEXTURE2D_ARGS(_MainLightShadowmapTexture, sampler_MainLightShadowmapTexture),
                             sampling, GetMainLightShadowStrength(), false);
}

void Lamps_half(half3 WorldPos, half3 Normal, bool Banded, out half3 Diffuse, out bool AnyLamp)
{
    Diffuse = 0;
    AnyLamp = false;
#ifdef _ADDITIONAL_LIGHTS
    int count = GetAdditionalLightsCount();
    for (int i = 0; i < count; ++i)
    {
        Light lamp = GetAdditionalLight(i, WorldPos, half4(1, 1, 1, 1));
        half reach = lamp.distanceAttenuation * lamp.shadowAttenuation;
        Diffuse += LightingLambert(lamp.color * (Banded ? Bands(reach) : reach), lamp.direction, Normal);
        AnyLamp = true;
    }
#endif
}

#endif
