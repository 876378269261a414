// What the scene nodes read.
#ifndef SHADETRIM_NODES_SCENE_HLSL
#define SHADETRIM_NODES_SCENE_HLSL

#include "../scene_depth.hlsl"
#include "vector.hlsl"

// Along the view axis, under either kind of projection.
float NodeSceneEyeDepth(float2 screenUV)
{
    float stored = SampleSceneDepth(screenUV);
    float orthographic = lerp(_ProjectionParams.y, _ProjectionParams.z, UNITY_REVERSED_Z ? 1 - stored : stored);
    return IsPerspectiveProjection() ? LinearEyeDepth(stored, _ZBufferParams) : orthographic;
}

#endif
