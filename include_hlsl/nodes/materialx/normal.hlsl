// Normal maps as MaterialX has them: all three channels encoded in 0 to 1, green up.
#ifndef SHADETRIM_NODES_MATERIALX_NORMAL_HLSL
#define SHADETRIM_NODES_MATERIALX_NORMAL_HLSL

#include "../../math.hlsl"

// Black, which an image node without a file gives, counts as flat.
float3 MxNormalMap(float3 encoded, float2 scale, float3 tangent, float3 bitangent, float3 normal)
{
    float3 n = dot(encoded, encoded) == 0 ? float3(0, 0, 1) : encoded * 2 - 1;
    return SafeNormalize(tangent * (n.x * scale.x) + bitangent * (n.y * scale.y) + normal * n.z);
}

// A height of 1 is a sixteenth of the unit square's side.
float3 MxHeightToNormal(float height, float scale, float2 uv)
{
    float2 dx = ddx(uv);
    float2 dy = ddy(uv);
    float area = dx.x * dy.y - dx.y * dy.x;
    float2 rise = ddx(height) * float2(dy.y, -dy.x) - ddy(height) * float2(dx.y, -dx.x);
    float2 slope = area == 0 ? float2(0, 0) : rise / area;
    return normalize(float3(slope * (-scale / 16), 1)) * 0.5 + 0.5;
}

#endif
