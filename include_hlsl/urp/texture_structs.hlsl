// How Shader Graph hands a texture to a custom function: together with its sampler.
#ifndef SHADETRIM_URP_TEXTURE_STRUCTS_HLSL
#define SHADETRIM_URP_TEXTURE_STRUCTS_HLSL

struct UnitySamplerState
{
    SamplerState samplerstate;
};

// Each way to sample takes either kind of sampler.
#define SAMPLING_METHODS(Sampler, state, Coord, Derivative)                                                       \
    float4 Sample(Sampler s, Coord uv) { return tex.Sample(state, uv); }                                          \
    float4 SampleLevel(Sampler s, Coord uv, float lod) { return tex.SampleLevel(state, uv, lod); }                \
    float4 SampleBias(Sampler s, Coord uv, float bias) { return tex.SampleBias(state, uv, bias); }                \
    float4 SampleGrad(Sampler s, Coord uv, Derivative dx, Derivative dy) { return tex.SampleGrad(state, uv, dx, dy); }

#define FLAT_METHODS(Sampler, state)                                                                              \
    SAMPLING_METHODS(Sampler, state, float2, float2)                                                              \
    float4 Gather(Sampler s, float2 uv) { return tex.Gather(state, uv); }                                         \
    float4 GatherRed(Sampler s, float2 uv) { return tex.GatherRed(state, uv); }                                   \
    float4 GatherGreen(Sampler s, float2 uv) { return tex.GatherGreen(state, uv); }                               \
    float4 GatherBlue(Sampler s, float2 uv) { return tex.GatherBlue(state, uv); }                                 \
    float4 GatherAlpha(Sampler s, float2 uv) { return tex.GatherAlpha(state, uv); }                               \
    float CalculateLevelOfDetail(Sampler s, float2 uv) { return tex.CalculateLevelOfDetail(state, uv); }

struct UnityTexture2D
{
    Texture2D tex;
    SamplerState samplerstate;
    float4 texelSize;       // 1 / width, 1 / height, width, height
    float4 scaleTranslate;  // tiling, offset

    FLAT_METHODS(SamplerState, s)
    FLAT_METHODS(UnitySamplerState, s.samplerstate)
    float4 Load(int3 pixel) { return tex.Load(pixel); }
    float2 GetTransformedUV(float2 uv) { return uv * scaleTranslate.xy + scaleTranslate.zw; }
};

struct UnityTexture2DArray
{
    Texture2DArray tex;
    SamplerState samplerstate;

    SAMPLING_METHODS(SamplerState, s, float3, float2)
    SAMPLING_METHODS(UnitySamplerState, s.samplerstate, float3, float2)
    float4 Load(int4 pixel) { return tex.Load(pixel); }
};

struct UnityTexture3D
{
    Texture3D tex;
    SamplerState samplerstate;

    SAMPLING_METHODS(SamplerState, s, float3, float3)
    SAMPLING_METHODS(UnitySamplerState, s.samplerstate, float3, float3)
    float4 Load(int4 texel) { return tex.Load(texel); }
};

struct UnityTextureCube
{
    TextureCube tex;
    SamplerState samplerstate;

    SAMPLING_METHODS(SamplerState, s, float3, float3)
    SAMPLING_METHODS(UnitySamplerState, s.samplerstate, float3, float3)
};

UnitySamplerState UnityBuildSamplerStateStructInternal(SamplerState samplerstate)
{
    UnitySamplerState result;
    result.samplerstate = samplerstate;
    return result;
}

UnityTexture2D UnityBuildTexture2DStructInternal(Texture2D tex, SamplerState samplerstate, float4 texelSize, float4 scaleTranslate)
{
    UnityTexture2D result;
    result.tex = tex;
    result.samplerstate = samplerstate;
    result.texelSize = texelSize;
    result.scaleTranslate = scaleTranslate;
    return result;
}

#define DEFINE_TEXTURE_BUILDER(Type)                                                  \
    Unity##Type UnityBuild##Type##StructInternal(Type tex, SamplerState samplerstate) \
    {                                                                                 \
        Unity##Type result;                                                           \
        result.tex = tex;                                                             \
        result.samplerstate = samplerstate;                                           \
        return result;                                                                \
    }

DEFINE_TEXTURE_BUILDER(Texture2DArray)
DEFINE_TEXTURE_BUILDER(Texture3D)
DEFINE_TEXTURE_BUILDER(TextureCube)

#define UnityBuildSamplerStateStruct(name) UnityBuildSamplerStateStructInternal(name)
#define UnityBuildTexture2DStruct(name) UnityBuildTexture2DStructInternal(name, sampler##name, name##_TexelSize, name##_ST)
#define UnityBuildTexture2DStructNoScale(name) UnityBuildTexture2DStructInternal(name, sampler##name, name##_TexelSize, float4(1, 1, 0, 0))
#define UnityBuildTexture2DArrayStruct(name) UnityBuildTexture2DArrayStructInternal(name, sampler##name)
#define UnityBuildTexture3DStruct(name) UnityBuildTexture3DStructInternal(name, sampler##name)
#define UnityBuildTextureCubeStruct(name) UnityBuildTextureCubeStructInternal(name, sampler##name)

// Functions, not macros, so that these names still serve a sampler2D and its kin.
float4 tex2D(UnityTexture2D map, float2 uv) { return map.tex.Sample(map.samplerstate, uv); }
float4 tex2Dlod(UnityTexture2D map, float4 uv) { return map.tex.SampleLevel(map.samplerstate, uv.xy, uv.w); }
float4 tex2Dbias(UnityTexture2D map, float4 uv) { return map.tex.SampleBias(map.samplerstate, uv.xy, uv.w); }
float4 tex2Dproj(UnityTexture2D map, float4 uv) { return map.tex.Sample(map.samplerstate, uv.xy / uv.w); }
float4 tex2Dgrad(UnityTexture2D map, float2 uv, float2 dx, float2 dy) { return map.tex.SampleGrad(map.samplerstate, uv, dx, dy); }
float4 tex3D(UnityTexture3D map, float3 uvw) { return map.tex.Sample(map.samplerstate, uvw); }
float4 tex3Dlod(UnityTexture3D map, float4 uvw) { return map.tex.SampleLevel(map.samplerstate, uvw.xyz, uvw.w); }
float4 texCUBE(UnityTextureCube map, float3 direction) { return map.tex.Sample(map.samplerstate, direction); }
float4 texCUBElod(UnityTextureCube map, float4 direction) { return map.tex.SampleLevel(map.samplerstate, direction.xyz, direction.w); }
float4 texCUBEbias(UnityTextureCube map, float4 direction) { return map.tex.SampleBias(map.samplerstate, direction.xyz, direction.w); }

#endif
