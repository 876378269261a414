// The stored depth of the opaque scene.
#ifndef SHADETRIM_SCENE_DEPTH_HLSL
#define SHADETRIM_SCENE_DEPTH_HLSL

#include "view.hlsl"

[[vk::binding(36, 0)]] Texture2D _CameraDepthTexture;
#define sampler_CameraDepthTexture sampler_PointClamp

float SampleSceneDepth(float2 screenUV)
{
    return _CameraDepthTexture.SampleLevel(sampler_CameraDepthTexture, screenUV, 0).r;
}

#endif
