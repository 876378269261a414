// Unity's macros for declaring and sampling resources.
#ifndef SHADETRIM_TEXTURES_HLSL
#define SHADETRIM_TEXTURES_HLSL

#define CBUFFER_START(name) cbuffer name {
#define CBUFFER_END };

#define TEXTURE2D(name) Texture2D name
#define TEXTURE2D_ARRAY(name) Texture2DArray name
#define TEXTURE3D(name) Texture3D name
#define TEXTURECUBE(name) TextureCube name
#define SAMPLER(name) SamplerState name

#define TEXTURE2D_PARAM(map, mapSampler) Texture2D map, SamplerState mapSampler
#define TEXTURE2D_ARGS(map, mapSampler) map, mapSampler

#define SAMPLE_TEXTURE2D(map, mapSampler, uv) map.Sample(mapSampler, uv)
#define SAMPLE_TEXTURE2D_LOD(map, mapSampler, uv, lod) map.SampleLevel(mapSampler, uv, lod)
#define SAMPLE_TEXTURE2D_BIAS(map, mapSampler, uv, bias) map.SampleBias(mapSampler, uv, bias)
#define SAMPLE_TEXTURE2D_GRAD(map, mapSampler, uv, dx, dy) map.SampleGrad(mapSampler, uv, dx, dy)
#define SAMPLE_TEXTURE2D_ARRAY(map, mapSampler, uv, index) map.Sample(mapSampler, float3(uv, index))
#define SAMPLE_TEXTURE2D_ARRAY_LOD(map, mapSampler, uv, index, lod) map.SampleLevel(mapSampler, float3(uv, index), lod)
#define SAMPLE_TEXTURE3D(map, mapSampler, uvw) map.Sample(mapSampler, uvw)
#define SAMPLE_TEXTURE3D_LOD(map, mapSampler, uvw, lod) map.SampleLevel(mapSampler, uvw, lod)
#define SAMPLE_TEXTURECUBE(map, mapSampler, direction) map.Sample(mapSampler, direction)
#define SAMPLE_TEXTURECUBE_LOD(map, mapSampler, direction, lod) map.SampleLevel(mapSampler, direction, lod)
#define LOAD_TEXTURE2D(map, pixel) map.Load(int3(pixel, 0))

#define TRANSFORM_TEX(uv, name) ((uv).xy * name##_ST.xy + name##_ST.zw)

#endif
