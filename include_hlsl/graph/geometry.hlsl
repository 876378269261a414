// A point of a surface in every space that a graph can ask for.
#ifndef SHADETRIM_GRAPH_GEOMETRY_HLSL
#define SHADETRIM_GRAPH_GEOMETRY_HLSL

#include "description.hlsl"

GeometryInputs DescribeGeometry(float3 positionWS, float3 normalWS, float3 tangentWS, float3 bitangentWS)
{
    // An orthographic camera has no one position, so only the part of the way along its axis counts.
    float3 toCamera = GetCameraPositionWS() - positionWS;
    float3 forward = GetViewForwardDir();
    float3 viewVector = IsPerspectiveProjection() ? toCamera : forward * dot(toCamera, forward);
    float3 viewDirection = GetWorldSpaceNormalizeViewDir(positionWS);
    float3x3 toObject = (float3x3)UNITY_MATRIX_I_M;
    float3x3 toView = (float3x3)UNITY_MATRIX_V;
    float3x3 toTangent = float3x3(tangentWS, bitangentWS, normalWS);

    GeometryInputs IN = (GeometryInputs)0;
    IN.WorldSpacePosition = positionWS;
    IN.WorldSpaceNormal = normalWS;
    IN.WorldSpaceTangent = tangentWS;
    IN.WorldSpaceBiTangent = bitangentWS;
    IN.WorldSpaceViewDirection = viewDirection;
    IN.WorldSpaceViewVector = viewVector;
    IN.AbsoluteWorldSpacePosition = positionWS;

    IN.ObjectSpacePosition = TransformWorldToObject(positionWS);
    IN.ObjectSpaceNormal = normalize(mul(normalWS, (float3x3)UNITY_MATRIX_M));
    IN.ObjectSpaceTangent = normalize(mul(toObject, tangentWS));
    IN.ObjectSpaceBiTangent = normalize(mul(toObject, bitangentWS));
    IN.ObjectSpaceViewDirection = normalize(mul(toObject, viewDirection));
    IN.ObjectSpaceViewVector = mul(toObject, viewVector);

    IN.ViewSpacePosition = TransformWorldToView(positionWS);
    IN.ViewSpaceNormal = mul(toView, normalWS);
    IN.ViewSpaceTangent = mul(toView, tangentWS);
    IN.ViewSpaceBiTangent = mul(toView, bitangentWS);
    IN.ViewSpaceViewDirection = mul(toView, viewDirection);
    IN.ViewSpaceViewVector = mul(toView, viewVector);

    IN.TangentSpaceNormal = float3(0, 0, 1);
    IN.TangentSpaceTangent = float3(1, 0, 0);
    IN.TangentSpaceBiTangent = float3(0, 1, 0);
    IN.TangentSpaceViewDirection = mul(toTangent, viewDirection);
    IN.TangentSpaceViewVector = mul(toTangent, viewVector);

    IN.ScreenPosition = ComputeScreenPos(TransformWorldToHClip(positionWS));
    IN.FaceSign = 1;
    if (INSTANCING_ON)
        IN.InstanceID = unity_InstanceID;
    return IN;
}

#endif
