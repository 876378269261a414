// The camera, the clock and the samplers that the library shares.
#ifndef SHADETRIM_UNIFORMS_CAMERA_HLSL
#define SHADETRIM_UNIFORMS_CAMERA_HLSL

[[vk::binding(0, 0)]] cbuffer UnityPerCamera
{
    float4x4 unity_MatrixV;
    float4x4 unity_MatrixInvV;
    float4x4 unity_MatrixP;
    float4x4 unity_MatrixInvP;
    float4x4 unity_MatrixVP;
    float4x4 unity_MatrixInvVP;
    float3 _WorldSpaceCameraPos;
    float4 _ProjectionParams;  // 1, near, far, 1 / far
    float4 _ScreenParams;      // width, height, 1 + 1 / width, 1 + 1 / height
    float4 _ZBufferParams;     // 1 / (z * stored depth + w) is the eye depth; x and y are z and w times far
    float4 unity_OrthoParams;  // half width, half height, 0, 1 if orthographic
    float4 _PixelToScreenUV;   // scale and offset from SV_Position to a UV with its origin at the bottom left
    float4 _Time;              // t / 20, t, 2t, 3t
    float4 _SinTime;           // of t / 8, t / 4, t / 2, t
    float4 _CosTime;
    float4 unity_DeltaTime;    // dt, 1 / dt, and both again, smoothed
    float4 _TimeParameters;    // t, sin t, cos t, 0
};

[[vk::binding(16, 0)]] SamplerState sampler_PointClamp;
[[vk::binding(17, 0)]] SamplerState sampler_LinearClamp;
[[vk::binding(18, 0)]] SamplerState sampler_TrilinearClamp;
[[vk::binding(19, 0)]] SamplerState sampler_PointRepeat;
[[vk::binding(20, 0)]] SamplerState sampler_LinearRepeat;
// URP declares this one everywhere too. It has no binding here, so it joins the material's where it is used.
extern SamplerState sampler_TrilinearRepeat;

#endif
