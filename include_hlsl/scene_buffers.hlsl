// What full-screen passes work on.
#ifndef SHADETRIM_SCENE_BUFFERS_HLSL
#define SHADETRIM_SCENE_BUFFERS_HLSL

#include "uniforms/camera.hlsl"

[[vk::binding(39, 0)]] Texture2D _BlitTexture;
[[vk::binding(40, 0)]] Texture2D _MotionVectorTexture;

float4 SampleBlitSource(float2 screenUV)
{
    return _BlitTexture.SampleLevel(sampler_PointClamp, screenUV, 0);
}

float2 SampleMotionVectors(float2 screenUV)
{
    return _MotionVectorTexture.SampleLevel(sampler_PointClamp, screenUV, 0).xy;
}

#endif
