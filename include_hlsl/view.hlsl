// What the camera sees: view directions, screen positions and depth.
#ifndef SHADETRIM_VIEW_HLSL
#define SHADETRIM_VIEW_HLSL

#include "spaces.hlsl"

#define _ScaledScreenParams _ScreenParams
#define UNITY_NEAR_CLIP_VALUE (UNITY_REVERSED_Z ? 1.0 : 0.0)
#define UNITY_RAW_FAR_CLIP_VALUE (UNITY_REVERSED_Z ? 0.0 : 1.0)

bool IsPerspectiveProjection()
{
    return unity_OrthoParams.w == 0;
}

float3 GetCameraPositionWS()
{
    return _WorldSpaceCameraPos;
}

float3 GetViewForwardDir()
{
    return -UNITY_MATRIX_V[2].xyz;
}

// Toward the camera, and not normalized.
float3 GetWorldSpaceViewDir(float3 positionWS)
{
    return IsPerspectiveProjection() ? GetCameraPositionWS() - positionWS : -GetViewForwardDir();
}

float3 GetWorldSpaceNormalizeViewDir(float3 positionWS)
{
    return normalize(GetWorldSpaceViewDir(positionWS));
}

// xy / w is the screen UV.
float4 ComputeScreenPos(float4 positionCS)
{
    return float4((positionCS.xy + positionCS.w) * 0.5, positionCS.zw);
}

// From SV_Position, whose y runs either way, to a UV with its origin at the bottom left.
float2 GetNormalizedScreenSpaceUV(float2 pixel)
{
    return pixel * _PixelToScreenUV.xy + _PixelToScreenUV.zw;
}

float2 GetNormalizedScreenSpaceUV(float4 positionCS)
{
    return GetNormalizedScreenSpaceUV(positionCS.xy);
}

// These two undo a perspective projection only.
float LinearEyeDepth(float depth, float4 zBufferParams)
{
    return 1 / (zBufferParams.z * depth + zBufferParams.w);
}

float Linear01Depth(float depth, float4 zBufferParams)
{
    return 1 / (zBufferParams.x * depth + zBufferParams.y);
}

float LinearEyeDepth(float3 positionWS, float4x4 viewMatrix)
{
    return abs(mul(viewMatrix, float4(positionWS, 1)).z);
}

float3 ComputeWorldSpacePosition(float2 screenUV, float depth, float4x4 inverseViewProjection)
{
    float4 position = mul(inverseViewProjection, float4(screenUV * 2 - 1, depth, 1));
    return position.xyz / position.w;
}

#endif
