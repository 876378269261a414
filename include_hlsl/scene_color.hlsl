// The picture after the opaque queue.
#ifndef SHADETRIM_SCENE_COLOR_HLSL
#define SHADETRIM_SCENE_COLOR_HLSL

#include "uniforms/camera.hlsl"

[[vk::binding(37, 0)]] Texture2D _CameraOpaqueTexture;
#define sampler_CameraOpaqueTexture sampler_LinearClamp

float3 SampleSceneColor(float2 screenUV)
{
    return _CameraOpaqueTexture.SampleLevel(sampler_CameraOpaqueTexture, screenUV, 0).rgb;
}

#endif
