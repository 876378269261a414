// Blurs the collected shadows along one axis, but not from one surface onto another.
#pragma fragment BlurFragment

#include "scene_buffers.hlsl"
#include "scene_depth.hlsl"

cbuffer UnityPerMaterial
{
    float2 _Step;  // in pixels
    int _Radius;
};

float EyeDepth(float depth)
{
    float4 position = mul(UNITY_MATRIX_I_P, float4(0, 0, depth, 1));
    return -position.z / position.w;
}

float4 BlurFragment(float4 pixel : SV_Position) : SV_Target
{
    const float sameSurface = 0.01;  // of the distance from the eye

    // Stored depth is linear across a flat surface. The gentler side is the one that lies on this surface.
    float2 uv = GetNormalizedScreenSpaceUV(pixel);
    float2 stride = _Step / _ScreenParams.xy;
    float depth = SampleSceneDepth(uv);
    float ahead = SampleSceneDepth(uv + stride) - depth;
    float behind = depth - SampleSceneDepth(uv - stride);
    float slope = abs(ahead) < abs(behind) ? ahead : behind;

    float sum = SampleBlitSource(uv).r * (_Radius + 1);
    float weights = _Radius + 1;
    for (int i = -_Radius; i <= _Radius; ++i)
    {
        float found = EyeDepth(SampleSceneDepth(uv + stride * i));
        bool counts = i != 0 && abs(found - EyeDepth(depth + slope * i)) < sameSurface * found;
        float weight = counts ? _Radius + 1 - abs(i) : 0;
        sum += weight * SampleBlitSource(uv + stride * i).r;
        weights += weight;
    }
    return sum / weights;
}
