// What URP's Core.hlsl gives beyond our core.hlsl.
#ifndef SHADETRIM_URP_CORE_HLSL
#define SHADETRIM_URP_CORE_HLSL

#define UNIVERSAL_PIPELINE_CORE_INCLUDED

#include "../core.hlsl"
#include "../fog.hlsl"
#include "../input_data.hlsl"
#include "keyword_names.hlsl"
#include "math.hlsl"
#include "packing.hlsl"
#include "platform.hlsl"
#include "texture_macros.hlsl"

#define UNITY_MATRIX_MV mul(UNITY_MATRIX_V, UNITY_MATRIX_M)
#define UNITY_MATRIX_MVP mul(UNITY_MATRIX_VP, UNITY_MATRIX_M)
#define UNITY_MATRIX_T_MV transpose(UNITY_MATRIX_MV)
#define UNITY_MATRIX_IT_MV transpose(mul(UNITY_MATRIX_I_M, UNITY_MATRIX_I_V))
#define glstate_matrix_projection unity_MatrixP
#define unity_CameraProjection OpenGLProjection()
#define unity_CameraInvProjection InverseOpenGLProjection()
#define unity_WorldToCamera mul(unity_MirrorZ, unity_MatrixV)
#define unity_CameraToWorld mul(unity_MatrixInvV, unity_MirrorZ)
#define _ScreenSize float4(_ScreenParams.xy, 1 / _ScreenParams.xy)
#define _GlobalMipBias float2(0, 1)
#define UNITY_Z_0_FAR_FROM_CLIPSPACE(z) max(UNITY_REVERSED_Z ? (1 - (z) / _ProjectionParams.y) * _ProjectionParams.z : (z), 0.0)

// A camera's own space looks down +z, and view space down -z.
static const float4x4 unity_MirrorZ = float4x4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1);

// Unity's camera matrices keep OpenGL's depth range on every platform.
float4x4 OpenGLProjection()
{
    float4x4 projection = unity_MatrixP;
    projection[2] = (2 * projection[2] - projection[3]) * (UNITY_REVERSED_Z ? -1.0 : 1.0);
    return projection;
}

float4x4 InverseOpenGLProjection()
{
    return mul(unity_MatrixInvP, float4x4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, UNITY_REVERSED_Z ? -0.5 : 0.5, 0.5, 0, 0, 0, 1));
}

float4x4 GetWorldToViewMatrix() { return UNITY_MATRIX_V; }
float4x4 GetViewToWorldMatrix() { return UNITY_MATRIX_I_V; }
float4x4 GetWorldToHClipMatrix() { return UNITY_MATRIX_VP; }
float4x4 GetViewToHClipMatrix() { return UNITY_MATRIX_P; }
float4 GetScaledScreenParams() { return _ScreenParams; }
float3 GetCurrentViewPosition() { return _WorldSpaceCameraPos; }
float3 GetAbsolutePositionWS(float3 positionWS) { return positionWS; }
float3 GetCameraRelativePositionWS(float3 positionWS) { return positionWS; }
float4 TransformWViewToHClip(float3 positionVS) { return mul(UNITY_MATRIX_P, float4(positionVS, 1)); }
float3 NormalizeNormalPerVertex(float3 normalWS) { return normalize(normalWS); }
float3 NormalizeNormalPerPixel(float3 normalWS) { return SafeNormalize(normalWS); }
half3 UnpackNormalRGBNoScale(half4 packedNormal) { return UnpackNormalRGB(packedNormal); }

float3 TransformWorldToHClipDir(float3 directionWS, bool doNormalize = false)
{
    return NormalizeIf(doNormalize, mul((float3x3)UNITY_MATRIX_VP, directionWS));
}

float3 GetObjectSpaceNormalizeViewDir(float3 positionOS)
{
    return TransformWorldToObjectDir(GetWorldSpaceViewDir(TransformObjectToWorld(positionOS)));
}

float3x3 CreateTangentToWorld(float3 normal, float3 tangent, float flipSign)
{
    return float3x3(tangent, cross(normal, tangent) * (flipSign * GetOddNegativeScale()), normal);
}

// The true inverse, up to scale, since an interpolated frame is not orthonormal.
float3 TransformWorldToTangent(float3 normalWS, float3x3 frame, bool doNormalize = true)
{
    float3x3 cofactors = float3x3(cross(frame[1], frame[2]), cross(frame[2], frame[0]), cross(frame[0], frame[1]));
    return NormalizeIf(doNormalize, mul(cofactors, normalWS) * FastSign(dot(frame[0], cofactors[0])));
}

float3 TransformWorldToTangentDir(float3 directionWS, float3x3 frame, bool doNormalize = false)
{
    return NormalizeIf(doNormalize, mul(frame, directionWS));
}

float3 TransformTangentToObject(float3 normalTS, float3x3 frame)
{
    return TransformWorldToObjectNormal(TransformTangentToWorld(normalTS, frame));
}

float3 TransformObjectToTangent(float3 normalOS, float3x3 frame)
{
    return TransformWorldToTangent(TransformObjectToWorldNormal(normalOS, false), frame);
}

float4 ComputeClipSpacePosition(float2 screenUV, float depth)
{
    return float4(screenUV * 2 - 1, depth, 1);
}

// Its z is positive in front of the camera.
float3 ComputeViewSpacePosition(float2 screenUV, float depth, float4x4 inverseProjection)
{
    return ComputeWorldSpacePosition(screenUV, depth, inverseProjection) * float3(1, 1, -1);
}

float3 ComputeNormalizedDeviceCoordinatesWithZ(float3 position, float4x4 toClip)
{
    float4 screen = ComputeScreenPos(mul(toClip, float4(position, 1)));
    return screen.xyz / screen.w;
}

float2 ComputeNormalizedDeviceCoordinates(float3 position, float4x4 toClip)
{
    return ComputeNormalizedDeviceCoordinatesWithZ(position, toClip).xy;
}

// For an orthographic camera.
float LinearDepthToEyeDepth(float depth)
{
    return lerp(_ProjectionParams.y, _ProjectionParams.z, UNITY_REVERSED_Z ? 1 - depth : depth);
}

float2 GetFullScreenTriangleTexCoord(uint vertexID)
{
    return float2(vertexID & 2, (vertexID << 1) & 2);
}

float4 GetFullScreenTriangleVertexPosition(uint vertexID, float z = UNITY_REVERSED_Z)
{
    return ComputeClipSpacePosition(GetFullScreenTriangleTexCoord(vertexID), z);
}

struct VertexPositionInputs
{
    float3 positionWS;
    float3 positionVS;
    float4 positionCS;
    float4 positionNDC;
};

struct VertexNormalInputs
{
    real3 tangentWS;
    real3 bitangentWS;
    float3 normalWS;
};

VertexPositionInputs GetVertexPositionInputs(float3 positionOS)
{
    VertexPositionInputs inputs;
    inputs.positionWS = TransformObjectToWorld(positionOS);
    inputs.positionVS = TransformWorldToView(inputs.positionWS);
    inputs.positionCS = TransformWorldToHClip(inputs.positionWS);
    inputs.positionNDC = ComputeScreenPos(inputs.positionCS);
    return inputs;
}

VertexNormalInputs GetVertexNormalInputs(float3 normalOS)
{
    VertexNormalInputs inputs;
    inputs.tangentWS = float3(1, 0, 0);
    inputs.bitangentWS = float3(0, 1, 0);
    inputs.normalWS = TransformObjectToWorldNormal(normalOS);
    return inputs;
}

VertexNormalInputs GetVertexNormalInputs(float3 normalOS, float4 tangentOS)
{
    VertexNormalInputs inputs = GetVertexNormalInputs(normalOS);
    inputs.tangentWS = TransformObjectToWorldDir(tangentOS.xyz);
    inputs.bitangentWS = CreateTangentToWorld(inputs.normalWS, inputs.tangentWS, tangentOS.w)[1];
    return inputs;
}

// Fog is worked out for each pixel, so the vertex's factor is not needed.
float InitializeInputDataFog(float4 positionWS, float vertexFogFactor)
{
    return ComputeFogFactorAt(positionWS.xyz);
}

half AlphaDiscard(half alpha, half cutoff, half offset = 0.0)
{
    if (_ALPHATEST_ON)
        clip(alpha - cutoff + offset);
    return alpha;
}

bool IsSurfaceTypeTransparent(half surfaceType) { return surfaceType >= 0.5; }
bool IsSurfaceTypeOpaque(half surfaceType) { return surfaceType < 0.5; }
half OutputAlpha(half alpha, bool isTransparent) { return isTransparent ? alpha : 1.0; }
half3 AlphaModulate(half3 albedo, half alpha) { return _ALPHAMODULATE_ON ? LerpWhiteTo(albedo, alpha) : albedo; }
half3 AlphaPremultiply(half3 albedo, half alpha) { return _ALPHAPREMULTIPLY_ON ? albedo * alpha : albedo; }

#endif
