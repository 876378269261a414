// The start of the fragment stage of every pass that draws the mesh: the graph, then what may discard the pixel.
#ifndef SHADETRIM_GRAPH_FRAGMENT_STAGE_HLSL
#define SHADETRIM_GRAPH_FRAGMENT_STAGE_HLSL

#include "../lod_fade.hlsl"
#include "geometry.hlsl"
#include "varyings.hlsl"

#define READ_INTERPOLATOR(type, name, semantic) IN.name = input.name;

GeometryInputs DescribeVaryings(Varyings input, bool isFrontFace)
{
    if (INSTANCING_ON)
        unity_InstanceID = input.instanceID;

    // Normal maps are baked against a frame that is scaled as a whole, not made orthonormal.
    // Mikkelsen, "Simulation of Wrinkled Surfaces Revisited", 2008.
    float scale = rsqrt(max(dot(input.normalWS, input.normalWS), FLT_MIN));
    float3 bitangentWS = cross(input.normalWS, input.tangentWS.xyz) * (input.tangentWS.w > 0 ? 1.0 : -1.0);
    GeometryInputs IN = DescribeGeometry(input.positionWS, input.normalWS * scale, input.tangentWS.xyz * scale, bitangentWS * scale);
    IN.NDCPosition = GetNormalizedScreenSpaceUV(input.positionCS.xy);
    IN.PixelPosition = IN.NDCPosition * _ScreenParams.xy;
    IN.FaceSign = isFrontFace ? 1.0 : 0.0;
#ifdef VARYINGS_NEED_UV0
    IN.uv0 = input.uv0;
#endif
#ifdef VARYINGS_NEED_UV1
    IN.uv1 = input.uv1;
#endif
#ifdef VARYINGS_NEED_UV2
    IN.uv2 = input.uv2;
#endif
#ifdef VARYINGS_NEED_UV3
    IN.uv3 = input.uv3;
#endif
#ifdef VARYINGS_NEED_UV4
    IN.uv4 = input.uv4;
#endif
#ifdef VARYINGS_NEED_UV5
    IN.uv5 = input.uv5;
#endif
#ifdef VARYINGS_NEED_UV6
    IN.uv6 = input.uv6;
#endif
#ifdef VARYINGS_NEED_UV7
    IN.uv7 = input.uv7;
#endif
#ifdef VARYINGS_NEED_COLOR
    IN.VertexColor = input.color;
#endif
#ifdef VARYINGS_NEED_VERTEX_ID
    IN.VertexID = input.vertexID;
#endif
    CUSTOM_INTERPOLATORS(READ_INTERPOLATOR)
    return IN;
}

SurfaceDescription ProcessFragment(GeometryInputs IN, float4 positionCS)
{
#ifdef SHADETRIM_URP_LIGHT_LOOP_HLSL
    SetLightLoopPixel(IN.NDCPosition, IN.WorldSpacePosition);
#endif
    SurfaceDescription surface = DescribeSurface(IN);
    if (_ALPHATEST_ON)
        clip(surface.Alpha - surface.AlphaClipThreshold);
    if (LOD_FADE_CROSSFADE)
        LODFadeCrossFade(positionCS);
    // Under multiply blending, white is what leaves the picture alone.
    if (_ALPHAMODULATE_ON)
        surface.BaseColor = lerp(float3(1, 1, 1), surface.BaseColor, surface.Alpha);
    return surface;
}

float3 SurfaceNormalWS(GeometryInputs IN, SurfaceDescription surface)
{
    float3 normalWS = IN.WorldSpaceNormal;
    if (SURFACE_NORMAL_TS)
        normalWS = TransformTangentToWorld(surface.NormalTS, float3x3(IN.WorldSpaceTangent, IN.WorldSpaceBiTangent, IN.WorldSpaceNormal), true);
    else if (SURFACE_NORMAL_OS)
        normalWS = TransformObjectToWorldNormal(surface.NormalOS);
    else if (SURFACE_NORMAL_WS)
        normalWS = SafeNormalize(surface.NormalWS);
    return normalWS;
}

#endif
