// What the mesh gives the vertex stage, and what that hands on. The graph says what it needs by VARYINGS_NEED_...,
// and the pass by PASS_NEEDS_..., before it includes this file.
#ifndef SHADETRIM_GRAPH_VARYINGS_HLSL
#define SHADETRIM_GRAPH_VARYINGS_HLSL

#include "description.hlsl"

#ifndef VARYINGS_NEED_POSITION
#define VARYINGS_NEED_POSITION 0
#endif
#ifndef VARYINGS_NEED_NORMAL
#define VARYINGS_NEED_NORMAL 0
#endif
#ifndef VARYINGS_NEED_TANGENT
#define VARYINGS_NEED_TANGENT 0
#endif
#ifndef PASS_NEEDS_POSITION
#define PASS_NEEDS_POSITION 0
#endif
#ifndef PASS_NEEDS_NORMAL
#define PASS_NEEDS_NORMAL 0
#endif
#ifndef SURFACE_NORMAL_TS
#define SURFACE_NORMAL_TS 0
#endif
#ifndef SURFACE_NORMAL_OS
#define SURFACE_NORMAL_OS 0
#endif
#ifndef SURFACE_NORMAL_WS
#define SURFACE_NORMAL_WS 0
#endif

#define DECLARE_INTERPOLATOR_VARYING(type, name, semantic) type name : semantic;

struct Attributes
{
    float3 positionOS : POSITION;
    float3 normalOS : NORMAL;
    float4 tangentOS : TANGENT;
    float4 color : COLOR;
    float4 uv0 : TEXCOORD0;
    float4 uv1 : TEXCOORD1;
    float4 uv2 : TEXCOORD2;
    float4 uv3 : TEXCOORD3;
    float4 uv4 : TEXCOORD4;
    float4 uv5 : TEXCOORD5;
    float4 uv6 : TEXCOORD6;
    float4 uv7 : TEXCOORD7;
    float4 boneWeights : BLENDWEIGHTS;
    uint4 bones : BLENDINDICES;
    uint vertexID : SV_VertexID;
    uint instanceID : SV_InstanceID;
};

// A member that a variant leaves unset is no varying of that variant.
struct Varyings
{
    float4 positionCS : SV_Position;
    float3 positionWS : WORLD_POSITION;
    float3 normalWS : WORLD_NORMAL;
    float4 tangentWS : WORLD_TANGENT;
    nointerpolation uint instanceID : INSTANCE;
#ifdef VARYINGS_NEED_UV0
    float4 uv0 : TEXCOORD0;
#endif
#ifdef VARYINGS_NEED_UV1
    float4 uv1 : TEXCOORD1;
#endif
#ifdef VARYINGS_NEED_UV2
    float4 uv2 : TEXCOORD2;
#endif
#ifdef VARYINGS_NEED_UV3
    float4 uv3 : TEXCOORD3;
#endif
#ifdef VARYINGS_NEED_UV4
    float4 uv4 : TEXCOORD4;
#endif
#ifdef VARYINGS_NEED_UV5
    float4 uv5 : TEXCOORD5;
#endif
#ifdef VARYINGS_NEED_UV6
    float4 uv6 : TEXCOORD6;
#endif
#ifdef VARYINGS_NEED_UV7
    float4 uv7 : TEXCOORD7;
#endif
#ifdef VARYINGS_NEED_COLOR
    float4 color : COLOR;
#endif
#ifdef VARYINGS_NEED_VERTEX_ID
    nointerpolation uint vertexID : VERTEX;
#endif
    CUSTOM_INTERPOLATORS(DECLARE_INTERPOLATOR_VARYING)
};

#endif
