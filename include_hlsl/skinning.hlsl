// Linear blend skinning with four bones a vertex.
#ifndef SHADETRIM_SKINNING_HLSL
#define SHADETRIM_SKINNING_HLSL

#include "uniforms/draw.hlsl"

float3x4 LoadBone(uint bone)
{
    return float3x4(unity_BoneRows[bone * 3], unity_BoneRows[bone * 3 + 1], unity_BoneRows[bone * 3 + 2]);
}

// Normals take the same matrix as positions, which is right while bones scale evenly.
void SkinVertex(float4 weights, uint4 bones, inout float3 positionOS, inout float3 normalOS, inout float4 tangentOS)
{
    bones = min(bones, MAX_BONES - 1u);
    float3x4 pose = weights.x * LoadBone(bones.x) + weights.y * LoadBone(bones.y) +
                    weights.z * LoadBone(bones.z) + weights.w * LoadBone(bones.w);
    positionOS = mul(pose, float4(positionOS, 1));
    normalOS = mul(pose, float4(normalOS, 0));
    tangentOS.xyz = mul(pose, float4(tangentOS.xyz, 0));
}

#endif
