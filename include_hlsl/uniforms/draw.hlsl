// The object that is being drawn.
#ifndef SHADETRIM_UNIFORMS_DRAW_HLSL
#define SHADETRIM_UNIFORMS_DRAW_HLSL

[[vk::binding(0, 2)]] cbuffer UnityPerDraw
{
    float4x4 unity_ObjectToWorld;
    float4x4 unity_WorldToObject;
    float4 unity_LODFade;               // x: 0 to 1, negative for the level that fades out
    float4 unity_WorldTransformParams;  // w: -1 if the transform mirrors, else 1
    uint4 unity_RenderingLayer;         // x: its layers
    float4 unity_LightData;             // y: its additional lights; z: 1 if the main light reaches it
    float4 unity_LightIndices[2];       // the slots of those lights
    float4 unity_ProbesOcclusion;       // the shadow mask of an object without a lightmap
    float4 unity_LightmapST;

    float4 unity_SHAr;                  // by colour channel, the factors of x, y, z, 1
    float4 unity_SHAg;
    float4 unity_SHAb;
    float4 unity_SHBr;                  // of xy, yz, zz, zx
    float4 unity_SHBg;
    float4 unity_SHBb;
    float4 unity_SHC;                   // of xx - yy

    float4 unity_SpecCube0_HDR;
    float4 unity_SpecCube0_BoxMax;         // w: blend distance
    float4 unity_SpecCube0_BoxMin;
    float4 unity_SpecCube0_ProbePosition;  // w > 0: box projection
    float4 unity_SpecCube1_HDR;
    float4 unity_SpecCube1_BoxMax;
    float4 unity_SpecCube1_BoxMin;         // w: positive if probe 0 is the more important, negative if probe 1 is
    float4 unity_SpecCube1_ProbePosition;

    float4 unity_RendererBounds_Min;
    float4 unity_RendererBounds_Max;
    float4 unity_SpriteColor;
};

// Both are sized to fit a phone's 16 KB.
#define MAX_INSTANCES 128
#define MAX_BONES 256

[[vk::binding(1, 2)]] cbuffer UnityInstances
{
    float4x4 unity_ObjectToWorldArray[MAX_INSTANCES];
    float4x4 unity_WorldToObjectArray[MAX_INSTANCES];
};

[[vk::binding(2, 2)]] cbuffer UnityBones
{
    float4 unity_BoneRows[MAX_BONES * 3];  // the first three rows of each bone's matrix
};

[[vk::binding(3, 2)]] TextureCube unity_SpecCube0;
[[vk::binding(4, 2)]] TextureCube unity_SpecCube1;
[[vk::binding(5, 2)]] Texture2D unity_Lightmap;
[[vk::binding(6, 2)]] Texture2D unity_LightmapInd;
[[vk::binding(7, 2)]] Texture2D unity_ShadowMask;

#endif
