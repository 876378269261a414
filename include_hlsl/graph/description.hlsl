// What a graph reads and what it gives. Its generated code comes after this file, and a pass after that.
#ifndef SHADETRIM_GRAPH_DESCRIPTION_HLSL
#define SHADETRIM_GRAPH_DESCRIPTION_HLSL

#include "../core.hlsl"

// Generated code lists them as X(type, name, semantic).
#ifndef CUSTOM_INTERPOLATORS
#define CUSTOM_INTERPOLATORS(X)
#endif
#define DECLARE_INTERPOLATOR_FIELD(type, name, semantic) type name;

// The compiler drops the fields that a graph does not read.
struct GeometryInputs
{
    float3 ObjectSpacePosition;
    float3 ObjectSpaceNormal;
    float3 ObjectSpaceTangent;
    float3 ObjectSpaceBiTangent;
    float3 ObjectSpaceViewDirection;
    float3 ObjectSpaceViewVector;

    float3 WorldSpacePosition;
    float3 WorldSpaceNormal;
    float3 WorldSpaceTangent;
    float3 WorldSpaceBiTangent;
    float3 WorldSpaceViewDirection;
    float3 WorldSpaceViewVector;
    float3 AbsoluteWorldSpacePosition;

    float3 ViewSpacePosition;
    float3 ViewSpaceNormal;
    float3 ViewSpaceTangent;
    float3 ViewSpaceBiTangent;
    float3 ViewSpaceViewDirection;
    float3 ViewSpaceViewVector;

    float3 TangentSpacePosition;
    float3 TangentSpaceNormal;
    float3 TangentSpaceTangent;
    float3 TangentSpaceBiTangent;
    float3 TangentSpaceViewDirection;
    float3 TangentSpaceViewVector;

    float4 uv0;
    float4 uv1;
    float4 uv2;
    float4 uv3;
    float4 uv4;
    float4 uv5;
    float4 uv6;
    float4 uv7;
    float4 VertexColor;
    float4 ScreenPosition;
    float2 NDCPosition;
    float2 PixelPosition;
    float FaceSign;
    uint VertexID;
    uint InstanceID;
    CUSTOM_INTERPOLATORS(DECLARE_INTERPOLATOR_FIELD)
};

struct VertexDescription
{
    float3 Position;
    float3 Normal;
    float3 Tangent;
    float3 MotionVector;
    CUSTOM_INTERPOLATORS(DECLARE_INTERPOLATOR_FIELD)
};

struct SurfaceDescription
{
    float3 BaseColor;
    float Alpha;
    float AlphaClipThreshold;
    float3 NormalTS;
    float3 NormalOS;
    float3 NormalWS;
    float Metallic;
    float3 Specular;
    float Smoothness;
    float Occlusion;
    float3 Emission;
    float CoatMask;
    float CoatSmoothness;
    float4 SpriteMask;
    float4 LightStyles;
    float NormalAlpha;
    float MAOSAlpha;
    float FullscreenEyeDepth;
    float FullscreenLinear01Depth;
    float FullscreenRawDepth;
};

VertexDescription DefaultVertex(GeometryInputs IN)
{
    VertexDescription vertex = (VertexDescription)0;
    vertex.Position = IN.ObjectSpacePosition;
    vertex.Normal = IN.ObjectSpaceNormal;
    vertex.Tangent = IN.ObjectSpaceTangent;
    return vertex;
}

SurfaceDescription DefaultSurface(GeometryInputs IN)
{
    const float middleGrey = 0.21404114;  // 0.5 in sRGB
    SurfaceDescription surface;
    surface.BaseColor = middleGrey;
    surface.Alpha = 1;
    surface.AlphaClipThreshold = 0.5;
    surface.NormalTS = float3(0, 0, 1);
    surface.NormalOS = IN.ObjectSpaceNormal;
    surface.NormalWS = IN.WorldSpaceNormal;
    surface.Metallic = 0;
    surface.Specular = middleGrey;
    surface.Smoothness = 0.5;
    surface.Occlusion = 1;
    surface.Emission = 0;
    surface.CoatMask = 0;
    surface.CoatSmoothness = 1;
    surface.SpriteMask = 1;
    surface.LightStyles = 1;
    surface.NormalAlpha = 1;
    surface.MAOSAlpha = 1;
    surface.FullscreenEyeDepth = 0;
    surface.FullscreenLinear01Depth = 0;
    surface.FullscreenRawDepth = 0;
    return surface;
}

#endif
