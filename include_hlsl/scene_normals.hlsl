// The world normals that the DepthNormals pass wrote.
#ifndef SHADETRIM_SCENE_NORMALS_HLSL
#define SHADETRIM_SCENE_NORMALS_HLSL

#include "uniforms/camera.hlsl"

[[vk::binding(38, 0)]] Texture2D _CameraNormalsTexture;
#define sampler_CameraNormalsTexture sampler_PointClamp

float3 SampleSceneNormals(float2 screenUV)
{
    return _CameraNormalsTexture.SampleLevel(sampler_CameraNormalsTexture, screenUV, 0).xyz;
}

#endif
