// The rest of Unity's macros for textures.
#ifndef SHADETRIM_URP_TEXTURE_MACROS_HLSL
#define SHADETRIM_URP_TEXTURE_MACROS_HLSL

#include "../textures.hlsl"

#define Texture2D_float Texture2D
#define Texture2D_half Texture2D
#define TEXTURE2D_FLOAT(name) Texture2D name
#define TEXTURE2D_HALF(name) Texture2D name
#define TEXTURE2D_SHADOW(name) Texture2D name
#define TEXTURE2D_X(name) Texture2D name
#define TEXTURE2D_X_FLOAT(name) Texture2D name
#define TEXTURE2D_X_HALF(name) Texture2D name
#define TEXTURE3D_FLOAT(name) Texture3D name
#define TEXTURE3D_HALF(name) Texture3D name
#define TEXTURECUBE_ARRAY(name) TextureCubeArray name
#define SAMPLER_CMP(name) SamplerComparisonState name

#define TEXTURE2D_X_PARAM(map, mapSampler) Texture2D map, SamplerState mapSampler
#define TEXTURE2D_ARRAY_PARAM(map, mapSampler) Texture2DArray map, SamplerState mapSampler
#define TEXTURE2D_SHADOW_PARAM(map, mapSampler) Texture2D map, SamplerComparisonState mapSampler
#define TEXTURE3D_PARAM(map, mapSampler) Texture3D map, SamplerState mapSampler
#define TEXTURECUBE_PARAM(map, mapSampler) TextureCube map, SamplerState mapSampler
#define TEXTURE2D_X_ARGS(map, mapSampler) map, mapSampler
#define TEXTURE2D_ARRAY_ARGS(map, mapSampler) map, mapSampler
#define TEXTURE2D_SHADOW_ARGS(map, mapSampler) map, mapSampler
#define TEXTURE3D_ARGS(map, mapSampler) map, mapSampler
#define TEXTURECUBE_ARGS(map, mapSampler) map, mapSampler

#define SAMPLE_TEXTURE2D_X(map, mapSampler, uv) map.Sample(mapSampler, uv)
#define SAMPLE_TEXTURE2D_X_LOD(map, mapSampler, uv, lod) map.SampleLevel(mapSampler, uv, lod)
#define SAMPLE_TEXTURE2D_ARRAY_BIAS(map, mapSampler, uv, index, bias) map.SampleBias(mapSampler, float3(uv, index), bias)
#define SAMPLE_TEXTURE2D_ARRAY_GRAD(map, mapSampler, uv, index, dx, dy) map.SampleGrad(mapSampler, float3(uv, index), dx, dy)
#define SAMPLE_TEXTURECUBE_BIAS(map, mapSampler, direction, bias) map.SampleBias(mapSampler, direction, bias)
#define SAMPLE_TEXTURECUBE_ARRAY_LOD(map, mapSampler, direction, index, lod) map.SampleLevel(mapSampler, float4(direction, index), lod)
#define SAMPLE_TEXTURE2D_SHADOW(map, mapSampler, coord) map.SampleCmpLevelZero(mapSampler, (coord).xy, (coord).z)
#define SAMPLE_DEPTH_TEXTURE(map, mapSampler, uv) map.Sample(mapSampler, uv).r
#define SAMPLE_DEPTH_TEXTURE_LOD(map, mapSampler, uv, lod) map.SampleLevel(mapSampler, uv, lod).r
#define CALCULATE_TEXTURE2D_LOD(map, mapSampler, uv) map.CalculateLevelOfDetail(mapSampler, uv)

#define LOAD_TEXTURE2D_LOD(map, pixel, lod) map.Load(int3(pixel, lod))
#define LOAD_TEXTURE2D_X(map, pixel) map.Load(int3(pixel, 0))
#define LOAD_TEXTURE2D_X_LOD(map, pixel, lod) map.Load(int3(pixel, lod))
#define LOAD_TEXTURE2D_ARRAY(map, pixel, index) map.Load(int4(pixel, index, 0))
#define LOAD_TEXTURE2D_ARRAY_LOD(map, pixel, index, lod) map.Load(int4(pixel, index, lod))
#define LOAD_TEXTURE3D(map, texel) map.Load(int4(texel, 0))
#define LOAD_TEXTURE3D_LOD(map, texel, lod) map.Load(int4(texel, lod))

#define GATHER_TEXTURE2D(map, mapSampler, uv) map.Gather(mapSampler, uv)
#define GATHER_RED_TEXTURE2D(map, mapSampler, uv) map.GatherRed(mapSampler, uv)
#define GATHER_GREEN_TEXTURE2D(map, mapSampler, uv) map.GatherGreen(mapSampler, uv)
#define GATHER_BLUE_TEXTURE2D(map, mapSampler, uv) map.GatherBlue(mapSampler, uv)
#define GATHER_ALPHA_TEXTURE2D(map, mapSampler, uv) map.GatherAlpha(mapSampler, uv)

// The library's textures share a few samplers.
#define sampler_MainLightShadowmapTexture sampler_LinearClampCompare
#define sampler_AdditionalLightsShadowmapTexture sampler_LinearClampCompare
#define samplerunity_SpecCube0 sampler_TrilinearClamp
#define samplerunity_SpecCube1 sampler_TrilinearClamp
#define sampler_GlossyEnvironmentCubeMap sampler_TrilinearClamp
#define samplerunity_Lightmap sampler_LinearClamp
#define samplerunity_ShadowMask sampler_LinearClamp

#endif
