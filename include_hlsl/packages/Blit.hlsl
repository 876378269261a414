// The vertex stage of a hand-written full-screen pass.
#ifndef SHADETRIM_PACKAGES_BLIT_HLSL
#define SHADETRIM_PACKAGES_BLIT_HLSL

#include "../scene_buffers.hlsl"
#include "../urp/color.hlsl"
#include "../urp/core.hlsl"

#define _BlitTexture_TexelSize _ScreenSize.zwxy
#define _BlitMipLevel 0

struct Attributes
{
    uint vertexID : SV_VertexID;
};

struct Varyings
{
    float4 positionCS : SV_Position;
    float2 texcoord : TEXCOORD0;
};

Varyings Vert(Attributes input)
{
    Varyings output;
    output.positionCS = GetFullScreenTriangleVertexPosition(input.vertexID);
    output.texcoord = GetFullScreenTriangleTexCoord(input.vertexID);
    return output;
}

#endif
