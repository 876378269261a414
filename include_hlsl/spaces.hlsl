// Between object, world, view, clip and tangent space.
#ifndef SHADETRIM_SPACES_HLSL
#define SHADETRIM_SPACES_HLSL

#include "math.hlsl"
#include "uniforms/camera.hlsl"
#include "uniforms/draw.hlsl"

// Each stage sets this first, under INSTANCING_ON.
static uint unity_InstanceID = 0;

float4x4 GetObjectToWorldMatrix()
{
    float4x4 objectToWorld = unity_ObjectToWorld;
    if (INSTANCING_ON)
        objectToWorld = unity_ObjectToWorldArray[unity_InstanceID];
    return objectToWorld;
}

float4x4 GetWorldToObjectMatrix()
{
    float4x4 worldToObject = unity_WorldToObject;
    if (INSTANCING_ON)
        worldToObject = unity_WorldToObjectArray[unity_InstanceID];
    return worldToObject;
}

#define UNITY_MATRIX_M GetObjectToWorldMatrix()
#define UNITY_MATRIX_I_M GetWorldToObjectMatrix()
#define UNITY_MATRIX_V unity_MatrixV
#define UNITY_MATRIX_I_V unity_MatrixInvV
#define UNITY_MATRIX_P unity_MatrixP
#define UNITY_MATRIX_I_P unity_MatrixInvP
#define UNITY_MATRIX_VP unity_MatrixVP
#define UNITY_MATRIX_I_VP unity_MatrixInvVP

float GetOddNegativeScale()
{
    return unity_WorldTransformParams.w < 0 ? -1.0 : 1.0;
}

float3 TransformObjectToWorld(float3 positionOS)
{
    return mul(UNITY_MATRIX_M, float4(positionOS, 1)).xyz;
}

float3 TransformWorldToObject(float3 positionWS)
{
    return mul(UNITY_MATRIX_I_M, float4(positionWS, 1)).xyz;
}

float3 TransformWorldToView(float3 positionWS)
{
    return mul(UNITY_MATRIX_V, float4(positionWS, 1)).xyz;
}

float3 TransformViewToWorld(float3 positionVS)
{
    return mul(UNITY_MATRIX_I_V, float4(positionVS, 1)).xyz;
}

float4 TransformWorldToHClip(float3 positionWS)
{
    return mul(UNITY_MATRIX_VP, float4(positionWS, 1));
}

float4 TransformObjectToHClip(float3 positionOS)
{
    return TransformWorldToHClip(TransformObjectToWorld(positionOS));
}

float3 NormalizeIf(bool condition, float3 v)
{
    return condition ? SafeNormalize(v) : v;
}

float3 TransformObjectToWorldDir(float3 directionOS, bool doNormalize = true)
{
    return NormalizeIf(doNormalize, mul((float3x3)UNITY_MATRIX_M, directionOS));
}

float3 TransformWorldToObjectDir(float3 directionWS, bool doNormalize = true)
{
    return NormalizeIf(doNormalize, mul((float3x3)UNITY_MATRIX_I_M, directionWS));
}

float3 TransformWorldToViewDir(float3 directionWS, bool doNormalize = false)
{
    return NormalizeIf(doNormalize, mul((float3x3)UNITY_MATRIX_V, directionWS));
}

float3 TransformViewToWorldDir(float3 directionVS, bool doNormalize = false)
{
    return NormalizeIf(doNormalize, mul((float3x3)UNITY_MATRIX_I_V, directionVS));
}

// A normal takes the inverse transpose, which is the inverse with the operands swapped.
float3 TransformObjectToWorldNormal(float3 normalOS, bool doNormalize = true)
{
    return NormalizeIf(doNormalize, mul(normalOS, (float3x3)UNITY_MATRIX_I_M));
}

float3 TransformWorldToObjectNormal(float3 normalWS, bool doNormalize = true)
{
    return NormalizeIf(doNormalize, mul(normalWS, (float3x3)UNITY_MATRIX_M));
}

float3 TransformWorldToViewNormal(float3 normalWS, bool doNormalize = false)
{
    return NormalizeIf(doNormalize, mul(normalWS, (float3x3)UNITY_MATRIX_I_V));
}

float3 TransformViewToWorldNormal(float3 normalVS, bool doNormalize = false)
{
    return NormalizeIf(doNormalize, mul(normalVS, (float3x3)UNITY_MATRIX_V));
}

// The rows of tangentToWorld are the tangent, the bitangent and the normal.
float3 TransformTangentToWorld(float3 normalTS, float3x3 tangentToWorld, bool doNormalize = false)
{
    return NormalizeIf(doNormalize, mul(normalTS, tangentToWorld));
}

#endif
