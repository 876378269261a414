// The vertex stage of every pass that draws the mesh: instancing, skinning, then the graph.
#ifndef SHADETRIM_GRAPH_VERTEX_STAGE_HLSL
#define SHADETRIM_GRAPH_VERTEX_STAGE_HLSL

#pragma multi_compile_instancing
#pragma multi_compile_vertex _ _SKINNING

#include "../skinning.hlsl"
#include "geometry.hlsl"
#include "varyings.hlsl"

#define WRITE_INTERPOLATOR(type, name, semantic) output.name = vertex.name;

struct WorldVertex
{
    float3 positionWS;
    float3 normalWS;
};

GeometryInputs DescribeAttributes(Attributes input)
{
    float handedness = (input.tangentOS.w > 0 ? 1.0 : -1.0) * GetOddNegativeScale();
    float3 bitangentOS = normalize(cross(input.normalOS, input.tangentOS.xyz)) * handedness;
    GeometryInputs IN = DescribeGeometry(TransformObjectToWorld(input.positionOS), TransformObjectToWorldNormal(input.normalOS),
                                         TransformObjectToWorldDir(input.tangentOS.xyz), TransformObjectToWorldDir(bitangentOS));
    IN.ObjectSpacePosition = input.positionOS;
    IN.ObjectSpaceNormal = input.normalOS;
    IN.ObjectSpaceTangent = input.tangentOS.xyz;
    IN.ObjectSpaceBiTangent = bitangentOS;
    IN.uv0 = input.uv0;
    IN.uv1 = input.uv1;
    IN.uv2 = input.uv2;
    IN.uv3 = input.uv3;
    IN.uv4 = input.uv4;
    IN.uv5 = input.uv5;
    IN.uv6 = input.uv6;
    IN.uv7 = input.uv7;
    IN.VertexColor = input.color;
    IN.NDCPosition = IN.ScreenPosition.xy / IN.ScreenPosition.w;
    IN.PixelPosition = IN.NDCPosition * _ScreenParams.xy;
    IN.VertexID = input.vertexID;
    return IN;
}

WorldVertex ProcessVertex(Attributes input, out Varyings output)
{
    if (INSTANCING_ON)
    {
        unity_InstanceID = min(input.instanceID, MAX_INSTANCES - 1u);
        output.instanceID = unity_InstanceID;
    }
    if (_SKINNING)
        SkinVertex(input.boneWeights, input.bones, input.positionOS, input.normalOS, input.tangentOS);
    VertexDescription vertex = DescribeVertex(DescribeAttributes(input));

    WorldVertex world;
    world.positionWS = TransformObjectToWorld(vertex.Position);
    world.normalWS = TransformObjectToWorldNormal(vertex.Normal);

    output.positionCS = TransformWorldToHClip(world.positionWS);
    if (PASS_NEEDS_POSITION || VARYINGS_NEED_POSITION)
        output.positionWS = world.positionWS;
    if (PASS_NEEDS_NORMAL || VARYINGS_NEED_NORMAL || VARYINGS_NEED_TANGENT)
        output.normalWS = world.normalWS;
    if ((PASS_NEEDS_NORMAL && SURFACE_NORMAL_TS) || VARYINGS_NEED_TANGENT)
        output.tangentWS = float4(TransformObjectToWorldDir(vertex.Tangent), input.tangentOS.w * GetOddNegativeScale());
#ifdef VARYINGS_NEED_UV0
    output.uv0 = input.uv0;
#endif
#ifdef VARYINGS_NEED_UV1
    output.uv1 = input.uv1;
#endif
#ifdef VARYINGS_NEED_UV2
    output.uv2 = input.uv2;
#endif
#ifdef VARYINGS_NEED_UV3
    output.uv3 = input.uv3;
#endif
#ifdef VARYINGS_NEED_UV4
    output.uv4 = input.uv4;
#endif
#ifdef VARYINGS_NEED_UV5
    output.uv5 = input.uv5;
#endif
#ifdef VARYINGS_NEED_UV6
    output.uv6 = input.uv6;
#endif
#ifdef VARYINGS_NEED_UV7
    output.uv7 = input.uv7;
#endif
#ifdef VARYINGS_NEED_COLOR
    output.color = input.color;
#endif
#ifdef VARYINGS_NEED_VERTEX_ID
    output.vertexID = input.vertexID;
#endif
    CUSTOM_INTERPOLATORS(WRITE_INTERPOLATOR)
    return world;
}

// The whole stage, for passes that add nothing.
void MeshVertex(Attributes input, out Varyings output)
{
    ProcessVertex(input, output);
}

#endif
