// What URP's 2D files give beyond our shape_lights.hlsl.
#ifndef SHADETRIM_URP_SPRITES_HLSL
#define SHADETRIM_URP_SPRITES_HLSL

#include "../shape_lights.hlsl"
#include "core.hlsl"

// The library declares all four styles already.
#define SHAPE_LIGHT(index)
#define sampler_ShapeLightTexture0 sampler_LinearClamp
#define sampler_ShapeLightTexture1 sampler_LinearClamp
#define sampler_ShapeLightTexture2 sampler_LinearClamp
#define sampler_ShapeLightTexture3 sampler_LinearClamp

void InitializeSurfaceData(half3 albedo, half alpha, half4 mask, half3 normalTS, out SurfaceData2D surfaceData)
{
    surfaceData.albedo = albedo;
    surfaceData.alpha = alpha;
    surfaceData.mask = mask;
    surfaceData.normalTS = normalTS;
}

void InitializeSurfaceData(half3 albedo, half alpha, half4 mask, out SurfaceData2D surfaceData)
{
    InitializeSurfaceData(albedo, alpha, mask, half3(0, 0, 1), surfaceData);
}

void InitializeSurfaceData(half3 albedo, half alpha, out SurfaceData2D surfaceData)
{
    InitializeSurfaceData(albedo, alpha, half4(1, 1, 1, 1), surfaceData);
}

void InitializeInputData(float2 uv, float2 lightingUV, out InputData2D inputData)
{
    inputData.uv = uv;
    inputData.lightingUV = lightingUV;
}

void InitializeInputData(float2 uv, out InputData2D inputData)
{
    InitializeInputData(uv, float2(0, 0), inputData);
}

#endif
