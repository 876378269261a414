// The stored depth of the opaque scene.
#ifndef SHADETRIM_SCENE_DEPTH_HLSL
#define SHADETRIM_SCENE_DEPTH_HLSL

#include "view.hlsl"

[[vk::binding(36, 0)]] Texture2D _CameraDepthTexture;

float SampleSceneDepth(float2 screenUV)
{
    return _CameraDepthTexture.SampleLevel(sampler_PointClamp, screenUV, 0).r;
}

#endif
